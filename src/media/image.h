// A picture in memory.
#pragma once

#include "core/error.h"

// The stored values as 8-bit R, G, B and straight alpha, in rows from the top. Colour profiles are ignored.
typedef struct image {
    uint8_t *pixels;
    uint32_t width, height;
    bool is_wide; // its samples have 16 bits instead, with the high byte first
} image;

static inline size_t image_pixel_bytes(const image *picture) {
    return picture->is_wide ? 8 : 4;
}

// Four to a pixel.
static inline unsigned image_sample(const image *picture, size_t index) {
    const uint8_t *bytes = picture->pixels;
    return picture->is_wide ? (unsigned)bytes[2 * index] << 8 | bytes[2 * index + 1] : bytes[index];
}

// Refuses a size past the limit.
wg_status image_allocate(image *out, uint32_t width, uint32_t height, bool is_wide, wg_error *error);
