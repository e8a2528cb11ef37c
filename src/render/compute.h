// Drawing with compute shaders: a search for the nearest cube on each sample's ray, then a pass that lights
// it.
#pragma once

#include "render/canvas.h"

wg_status compute_prepare(canvas *canvas, wg_error *error);

// If this sets `overflowed` in the control buffer's report, the piece is incomplete. Drawing it again in
// parts mends that.
void compute_record_search(const canvas *canvas, gpu_commands *commands, const piece *piece);

// Lights the strip that starts at the row `top`, into `image`.
void compute_record_shade(const canvas *canvas, gpu_commands *commands, uint32_t sample, uint32_t top,
                          const gpu_image *image);
