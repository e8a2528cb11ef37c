// A user's kernel that fills the grid's points.
#pragma once

#include "gpu/commands.h"

// The compiled kernel and its settings. It holds nothing of a device.
typedef struct surface_kernel surface_kernel;

wg_status surface_kernel_load(const wg_surface_kernel_desc *desc, const wg_notes *notes,
                              surface_kernel **kernel, wg_error *error);
void surface_kernel_destroy(surface_kernel *kernel);
bool surface_kernel_uses_time(const surface_kernel *kernel);

// The kernel on one device, at one resolution. It keeps no pointer to the kernel.
typedef struct surface_runner surface_runner;

// Also runs the kernel once, under its time limit, and notes points never written and writes past the end.
wg_status surface_runner_create(gpu *gpu, const surface_kernel *kernel, uint32_t resolution, double time,
                                const wg_notes *notes, surface_runner **runner, wg_error *error);

// The device must be done with it.
void surface_runner_destroy(surface_runner *runner);

// Records the kernel's run, ordered after all earlier work. Behind a barrier from GPU_COMPUTE | GPU_COPY, the
// buffer starts with N x N points of three packed floats, NaN where the kernel wrote none.
void surface_runner_record(surface_runner *runner, gpu_commands *commands, double time);
const gpu_buffer *surface_runner_points(const surface_runner *runner);

// A loop may fail to end on any frame. If this kernel has one that could, record the fetch after each run,
// and check once that is done. WG_TIMED_OUT if the loop was stopped.
bool surface_runner_needs_check(const surface_runner *runner);
void surface_runner_record_fetch(const surface_runner *runner, gpu_commands *commands);
wg_status surface_runner_check(surface_runner *runner, const wg_notes *notes, wg_error *error);
