#include "kernel/texel.h"

#include "core/half.h"
#include "core/names.h"
#include "core/scalar.h"
#include "core/strings.h"

#include <spirv.h>

// clang-format off
#define FORMATS(bits, suffix, spirv, vulkan, encoding) \
    {"r" #bits suffix, SpvImageFormatR##spirv, VK_FORMAT_R##bits##_##vulkan, 1, (bits) / 8, encoding}, \
    {"rg" #bits suffix, SpvImageFormatRg##spirv, VK_FORMAT_R##bits##G##bits##_##vulkan, 2, (bits) / 8, encoding}, \
    {"rgba" #bits suffix, SpvImageFormatRgba##spirv, VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##vulkan, 4, (bits) / 8, encoding}

static const texel_format formats[] = {
    FORMATS(32, "f", 32f, SFLOAT, NUMBER_FLOAT),
    FORMATS(32, "i", 32i, SINT, NUMBER_INT),
    FORMATS(32, "ui", 32ui, UINT, NUMBER_UINT),
    FORMATS(16, "f", 16f, SFLOAT, NUMBER_FLOAT),
    FORMATS(16, "", 16, UNORM, NUMBER_UNORM),
    FORMATS(16, "_snorm", 16Snorm, SNORM, NUMBER_SNORM),
    FORMATS(16, "i", 16i, SINT, NUMBER_INT),
    FORMATS(16, "ui", 16ui, UINT, NUMBER_UINT),
    FORMATS(8, "", 8, UNORM, NUMBER_UNORM),
    FORMATS(8, "_snorm", 8Snorm, SNORM, NUMBER_SNORM),
    FORMATS(8, "i", 8i, SINT, NUMBER_INT),
    FORMATS(8, "ui", 8ui, UINT, NUMBER_UINT),
};
// clang-format on

wg_status texel_format_named(const char *name, const texel_format **format, wg_error *error) {
    const char *names[COUNT_OF(formats)];
    for (size_t k = 0; k < COUNT_OF(formats); k++)
        names[k] = formats[k].name;
    size_t index = 0;
    TRY(names_find("format", name, names, COUNT_OF(names), &index, error));
    *format = &formats[index];
    return WG_OK;
}

const texel_format *texel_format_declared(uint32_t spirv) {
    for (size_t k = 0; k < COUNT_OF(formats); k++)
        if (formats[k].spirv == spirv)
            return &formats[k];
    return NULL;
}

const texel_format *texel_format_for(wg_scalar scalar, size_t channels) {
    const texel_format *format = formats;
    while (texel_scalar(format) != scalar || format->channels < MIN(channels, 4))
        format++;
    return format;
}

wg_scalar texel_scalar(const texel_format *format) {
    return format->encoding == NUMBER_INT    ? WG_INT32
           : format->encoding == NUMBER_UINT ? WG_UINT32
                                             : WG_FLOAT32;
}

// ---- Channels of 8 and 16 bits ----

static bool is_signed(const texel_format *format) {
    return format->encoding == NUMBER_SNORM || format->encoding == NUMBER_INT;
}

static double largest_stored(const texel_format *format) {
    return ldexp(1, 8 * (int)format->channel_bytes - is_signed(format)) - 1;
}

static double narrow_decode(const texel_format *format, uint32_t bits) {
    if (format->encoding == NUMBER_FLOAT)
        return half_decode(bits);
    const double most = largest_stored(format);
    const double whole = bits > most ? bits - 2 * (most + 1) : bits;
    return texel_scalar(format) == WG_FLOAT32 ? fmax(whole / most, -1) : whole;
}

static uint32_t narrow_encode(const texel_format *format, double value) {
    if (format->encoding == NUMBER_FLOAT)
        return half_encode(value);
    const double most = largest_stored(format);
    const double whole = texel_scalar(format) == WG_FLOAT32 ? nearbyint(value * most) : value;
    const double least = !is_signed(format) ? 0 : -most - (format->encoding == NUMBER_INT);
    return (uint32_t)(int32_t)fmin(fmax(whole, least), most);
}

void texels_decode(const texel_format *format, const uint8_t *stored, size_t count, uint8_t *scalars) {
    if (format->channel_bytes == 4) {
        memcpy(scalars, stored, 4 * count);
        return;
    }
    for (size_t k = 0; k < count; k++, stored += format->channel_bytes) {
        const uint32_t bits = stored[0] | (format->channel_bytes == 2 ? (uint32_t)stored[1] << 8 : 0);
        (void)scalar_store(texel_scalar(format), narrow_decode(format, bits), scalars + 4 * k, NULL);
    }
}

void texels_encode(const texel_format *format, const uint8_t *scalars, size_t count, uint8_t *stored) {
    if (format->channel_bytes == 4) {
        memcpy(stored, scalars, 4 * count);
        return;
    }
    for (size_t k = 0; k < count; k++) {
        const uint32_t bits = narrow_encode(format, scalar_load(texel_scalar(format), scalars + 4 * k));
        for (uint32_t byte = 0; byte < format->channel_bytes; byte++)
            *stored++ = (uint8_t)(bits >> 8 * byte);
    }
}

wg_status sampler_create(const gpu *gpu, const char *name, VkSampler *sampler, wg_error *error) {
    const VkFilter filter = caseless_contains(name, "point") ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    VkSamplerAddressMode mode = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    if (caseless_contains(name, "repeat"))
        mode = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    if (caseless_contains(name, "mirror"))
        mode = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .addressModeU = mode,
        .addressModeV = mode,
        .addressModeW = mode,
    };
    VkSampler created = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateSampler(gpu->device, &info, NULL, &created), "create a sampler", error));
    *sampler = created;
    return WG_OK;
}
