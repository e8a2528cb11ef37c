// A picture in memory.
#pragma once

#include "core/error.h"

// The stored values as 8-bit R, G, B and straight alpha, in rows from the top. Colour profiles are ignored.
typedef struct image {
    uint8_t *pixels;
    uint32_t width, height;
} image;

// Refuses a size past the limit.
wg_status image_allocate(image *out, uint32_t width, uint32_t height, wg_error *error);
