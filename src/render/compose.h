// What goes under and over the surface, and how samples add up to the picture.
#pragma once

#include "render/canvas.h"

// Gives a new picture its layout and its background.
void compose_blank_picture(const canvas *canvas, gpu_commands *commands);

// Readies an image for a sample. With axes on, it gets the background and the lines that lie behind the
// surface. Without, the pass that draws the surface fills in the background, which is quicker.
void compose_backdrop(const canvas *canvas, gpu_commands *commands, const gpu_image *image);

VkClearColorValue compose_background(const canvas *canvas);

// Adds the sample just drawn to the others. If `show` is set, the picture becomes their mean, with labels.
void compose_sample(const canvas *canvas, gpu_commands *commands, uint32_t sample, bool show);
