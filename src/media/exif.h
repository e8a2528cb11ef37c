// The one thing that we want from EXIF data: which way up the picture is.
#pragma once

#include <stddef.h>
#include <stdint.h>

// `tiff` starts with "II" or "MM". Gives 1 to 8; and 1, which is upright, where the data has no sound answer.
unsigned exif_orientation(const uint8_t *tiff, size_t size);
