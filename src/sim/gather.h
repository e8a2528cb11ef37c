// The pass that turns what is shown of a simulation into a grid of points, all on the device.
#pragma once

#include "sim/state.h"
#include "sim/view.h"

// Start from {0}.
typedef struct gatherer {
    gpu_pipeline pipeline;
    gpu_buffer copies[2]; // of the shown and the painting image, where those are images
    gpu_buffer points;    // three floats for each place, and then perhaps a word of paint for each
} gatherer;

// Allocates whatever the view needs and the gatherer lacks.
wg_status gatherer_fit(gatherer *gatherer, gpu *gpu, const sim_view *view, wg_error *error);
void gatherer_destroy(gatherer *gatherer, gpu *gpu);

// Ordered after all earlier work. A barrier from GPU_COMPUTE makes the points visible.
void gatherer_record(const gatherer *gatherer, const sim_state *state, const sim_view *view,
                     gpu_commands *commands);
