// A shape's points from a user's kernel, kept on a device: a surface kernel's for as long as it and the
// resolution stay the same, and a simulation's with its state.
#pragma once

#include "kernel/surface_kernel.h"
#include "scene/model.h"
#include "sim/gather.h"

// What shape.kernel points to: a surface kernel, or else a simulation.
typedef struct shape_kernel {
    surface_kernel *surface;
    sim_view view;
} shape_kernel;

// Start from {0}.
typedef struct kernel_slot {
    uint64_t kernel_id;
    double time;  // of the last fill
    bool has_run; // the points are those of that time; this is for the owner to set

    surface_runner *runner;
    uint32_t resolution;
    bool has_given_notes;

    sim_state *state;
    sim_view view;
    gatherer gatherer;
} kernel_slot;

typedef struct kernel_use {
    const shape *shape;
    double time;
    const wg_notes *notes; // NULL leaves what a first run finds for a later use to say
    const double *pointer; // four numbers, or NULL
    bool starts_afresh;
} kernel_use;

// For a simulation this runs the steps up to the time, and waits for them.
wg_status kernel_slot_fill(kernel_slot *slot, gpu *gpu, const kernel_use *use, wg_error *error);
void kernel_slot_clear(kernel_slot *slot, gpu *gpu);

// Records what makes the points, after all earlier work. That never advances a simulation.
void kernel_slot_record(kernel_slot *slot, gpu_commands *commands);

// NULL while the slot is empty.
const gpu_buffer *kernel_slot_points(const kernel_slot *slot);

// The shape's view, in its scene's own vertical.
sim_view shape_view(const shape *shape);
