// The checks on storage images, and their format.
#pragma once

#include "shader/guard/builder.h"

// Emits what counts and marks the pixel that this OpImageWrite is about to write.
void guard_count_pixel(guard *g, const spirv_instruction *write);

// Declares each storage image with the format at its place among the interface's resources, and gives each
// texel that is written as many channels.
wg_status guard_set_image_formats(const spirv *module, const shader_interface *interface,
                                  const image_form *forms, spirv *changed, wg_error *error);

// Declares every storage image as RGBA8, and gives each texel that is written four channels.
wg_status guard_make_images_rgba8(const spirv *module, spirv *changed, wg_error *error);
