// The formats of a kernel's images.
#pragma once

#include "core/text.h"
#include "gpu/gpu.h"
#include "shaders/kernel/numbers.h"

typedef struct texel_format {
    const char *name; // as GLSL spells it
    uint32_t spirv;   // an SpvImageFormat
    VkFormat vulkan;
    uint32_t channels, channel_bytes;
    uint32_t encoding; // NUMBER_FLOAT and so on
} texel_format;

// The error lists them all.
wg_status texel_format_named(const char *name, const texel_format **format, wg_error *error);

// NULL for no format, or one whose channels are not whole bytes.
const texel_format *texel_format_declared(uint32_t spirv);

// 32 bits a channel. Three channels become four.
const texel_format *texel_format_for(wg_scalar scalar, size_t channels);

// What a shader sees.
wg_scalar texel_scalar(const texel_format *format);

// Between `count` channels as the image holds them, and as 32-bit scalars. What does not fit is clamped.
void texels_decode(const texel_format *format, const uint8_t *stored, size_t count, uint8_t *scalars);
void texels_encode(const texel_format *format, const uint8_t *scalars, size_t count, uint8_t *stored);

// Unity reads a sampler's state from its name, as in sampler_point_repeat. The default is linear and clamped.
wg_status sampler_create(const gpu *gpu, const char *name, VkSampler *sampler, wg_error *error);
