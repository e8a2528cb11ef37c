// What goes under and over the surface, and how samples add up to the picture.
#pragma once

#include "render/canvas.h"

// Fills an image with the background, and the lines of the axes that lie behind the surface.
void compose_backdrop(const canvas *canvas, gpu_commands *commands, const gpu_image *image);

// Adds the sample just drawn to the others. If `show` is set, the picture becomes their mean, with labels.
void compose_sample(const canvas *canvas, gpu_commands *commands, uint32_t sample, bool show);
