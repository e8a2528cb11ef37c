// Reading PNG and JPEG files.
#pragma once

#include "media/image.h"

// Tells the format by content, and turns the picture upright as its EXIF data says. WG_BAD_INPUT for a file
// that is damaged or too large. Free `pixels` even after a failure.
wg_status image_read(const char *path, const wg_notes *notes, image *out, wg_error *error);

// The same, but a PNG of 16 bits keeps them.
wg_status image_read_wide(const char *path, const wg_notes *notes, image *out, wg_error *error);
