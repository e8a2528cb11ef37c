// A surface kernel's runner, kept on a device for as long as the kernel and the resolution stay the same.
#pragma once

#include "kernel/surface_kernel.h"

// Start from {0}.
typedef struct kernel_slot {
    surface_runner *runner;
    uint64_t kernel_id;
    uint32_t resolution;
    bool has_run, has_given_notes;
    double time; // of the points in the runner's buffer, once it has run
} kernel_slot;

typedef struct kernel_use {
    const surface_kernel *kernel;
    uint64_t kernel_id;
    uint32_t resolution;
    double time;
    const wg_notes *notes; // NULL leaves what a first run finds for a later use to say
} kernel_use;

// A failure leaves the slot as it was.
wg_status kernel_slot_fill(kernel_slot *slot, gpu *gpu, const kernel_use *use, wg_error *error);
void kernel_slot_clear(kernel_slot *slot, gpu *gpu);
