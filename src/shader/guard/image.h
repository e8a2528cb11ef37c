// The checks on storage images, and their format.
#pragma once

#include "shader/guard/builder.h"

// Emits what counts and marks the pixel that this OpImageWrite is about to write.
void guard_count_pixel(guard *g, const spirv_instruction *write);

// Declares every storage image as RGBA8, and gives each texel that is written four channels.
wg_status guard_make_images_rgba8(const spirv *module, spirv *changed, wg_error *error);
