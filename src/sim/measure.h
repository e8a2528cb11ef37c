// Framing a simulation: where it is at the scene's start, and over the next moments.
#pragma once

#include "scene/surface/extent.h"
#include "sim/state.h"
#include "sim/view.h"

// Those that are drawn, which of an append buffer are as many as it holds.
wg_status view_count_elements(sim_state *state, const sim_view *view, size_t *count, wg_error *error);

// It runs a state of its own. How far it looks ahead depends on the passes alone, not on the device's speed.
wg_status view_measure(gpu *gpu, const sim_view *view, const extent_desc *desc, extent *extent,
                       wg_error *error);
