// What lies behind a wg_surface.
#pragma once

#include "api/context.h"
#include "grid/framing.h"
#include "kernel/surface_kernel.h"

struct wg_surface {
    surface base;
    surface_kernel *kernel;
    uint64_t kernel_id;
    double start_time;
    bool is_framed;
    framing framing;
};

// Measures the surface, unless that is done already. Only a kernel needs the context.
wg_status surface_frame(wg_context *context, wg_surface *surface, wg_error *error);

// The surface kernel last used on a device.
typedef struct kernel_slot {
    surface_runner *runner;
    uint64_t kernel_id;
    uint32_t resolution;
    bool has_run, has_spoken;
    double time; // of the points in the runner's buffer
} kernel_slot;

// Makes the slot hold this surface's kernel. A failure leaves it as it was.
wg_status kernel_slot_fill(kernel_slot *slot, gpu *gpu, const wg_surface *surface, double time, bool quietly,
                           wg_error *error);
void kernel_slot_clear(kernel_slot *slot, gpu *gpu);

// wg_evaluate for a kernel.
wg_status kernel_read_rows(wg_context *context, const wg_surface *surface, const wg_evaluate_desc *desc,
                           bool quietly, float *points, wg_error *error);
wg_status kernel_frame(wg_context *context, wg_surface *surface, wg_error *error);

wg_status check_evaluation(const wg_surface *surface, wg_evaluation evaluation, double time, wg_error *error);
