// A PNG file's pixels, compressed in bands of rows so that all processors can help. libpng would use one.
#pragma once

#include "core/error.h"

#include <stdint.h>

typedef struct png_pixels {
    const uint8_t *rgba;
    uint32_t width, height;
    uint32_t channels; // to store: 3 or 4
} png_pixels;

// Is given the zlib stream piece by piece, on the calling thread. False ends the work.
typedef bool png_piece_writer(void *user, const void *bytes, size_t count);

// The bytes do not depend on the number of processors. False if `write` was, or if memory ran out.
bool png_compress(const png_pixels *pixels, png_piece_writer *write, void *user);
