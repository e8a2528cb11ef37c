// Reading PNG and JPEG files.
#pragma once

#include "core/error.h"

#include <stdio.h>

// The stored values as 8-bit R, G, B and straight alpha, in rows from the top. Colour profiles are ignored.
typedef struct image {
    uint8_t *pixels;
    uint32_t width, height;
} image;

// Tells the format by content, and turns the picture upright as its EXIF data says. WG_BAD_INPUT for a file
// that is damaged or too large. Free `pixels` even after a failure.
wg_status image_read(const char *path, const wg_notes *notes, image *out, wg_error *error);

// For the two decoders, which leave the picture as it is stored.
wg_status image_allocate(image *out, uint32_t width, uint32_t height, wg_error *error);
wg_status image_decode_png(FILE *stream, image *out, unsigned *orientation, wg_error *error);
wg_status image_decode_jpeg(FILE *stream, const wg_notes *notes, image *out, unsigned *orientation,
                            wg_error *error);
