// Drawing with compute shaders: a search for the nearest cube on each sample's ray, then a pass that lights
// it.
#pragma once

#include "render/canvas.h"

// The canvas's control buffer.
typedef struct queue_control {
    QueueCounter counters[QUEUE_COUNTERS];
    uint32_t overflowed; // stays set from piece to piece
} queue_control;

wg_status compute_prepare(canvas *canvas, wg_error *error);

// If this sets `overflowed`, the piece is incomplete. Drawing it again in parts mends that.
void compute_record_search(const canvas *canvas, gpu_commands *commands, const piece *piece);

// Lights the strip that starts at the row `top`, into `image`.
void compute_record_shade(const canvas *canvas, gpu_commands *commands, uint32_t sample, uint32_t top,
                          const gpu_image *image);
