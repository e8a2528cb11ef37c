// A window that shows a filtered image, with a key to flip to the original.
#pragma once

#include "app/settings.h"

// Both images are RGBA8 with packed rows. It opens its own context, and returns once the window is closed
// or has shown settings->frames frames.
wg_status image_window_show(const settings *settings, const uint8_t *original, const uint8_t *result,
                            uint32_t width, uint32_t height, wg_error *error);
