// The compute pass that works out an object's marks into a storage buffer.
#pragma once

#include "grid/grid.h"
#include "scene/marks/marks.h"

// The most that one dispatch takes. They fit the smallest storage binding.
enum { MOST_MARKS_A_PASS = 1 << 21 };

// Marks in a row, or at every `stride`.
typedef struct mark_run {
    uint32_t first, count, stride;
} mark_run;

// Whether the device can evaluate them at all: they have a formula, and it is not too long.
bool marks_suit_device(const gpu *gpu, const marks *marks);

// Starts to build the pipeline, which must be awaited.
wg_status marks_request(grid *grid, const marks *marks, const gpu_pipeline **pipeline, wg_error *error);

// Records the pass, after all earlier work. The caller adds the barrier from GPU_COMPUTE that follows it.
void marks_record(grid *grid, gpu_commands *commands, const gpu_pipeline *pipeline, const marks *marks,
                  double time, mark_run run, gpu_binding out);

// Runs the pass on a poisoned buffer, and brings its results to the host.
wg_status marks_read(grid *grid, const marks *marks, double time, mark_run run, Mark *out, wg_error *error);

// Fills the buffer with the reference's marks, placed, and waits for that. `upload` is the caller's to keep.
wg_status marks_fill_from_host(grid *grid, const marks *marks, const placement *placement, double time,
                               gpu_buffer *upload, const gpu_buffer *out, wg_error *error);
