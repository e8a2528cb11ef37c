// Writing PNG files.
#pragma once

#include "core/file.h"

// `rgba` holds rows from the top, in sRGB with straight alpha. An opaque picture is stored without alpha.
wg_status png_write(output_file *file, const uint8_t *rgba, uint32_t width, uint32_t height, wg_error *error);

// The same, as a whole file or none.
wg_status png_save(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height, wg_error *error);
