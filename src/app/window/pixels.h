// Moving pixels between the host and an image.
#pragma once

#include "gpu/commands.h"

// Fails now if the --screenshot file could not be written at the end. `path` may be NULL.
wg_status pixels_check_screenshot(const char *path, wg_error *error);

// Makes an image that holds `size` bytes of packed rows. Destroy it even on failure.
wg_status pixels_upload(gpu_commands *commands, const gpu_image_desc *desc, const void *bytes, size_t size,
                        gpu_image *image, wg_error *error);

// Copies an RGBA8 image into a new mapped buffer, after all the work submitted so far.
wg_status pixels_download(gpu_commands *commands, const gpu_image *picture, gpu_buffer *pixels,
                          wg_error *error);
