// Bringing points to the host.
#pragma once

#include "grid/grid.h"

// Every word of the buffer holds this before the pass runs. It is finite, so it cannot pass for a hole.
#define POISON_BITS 0xFE7ADEADU

// The rows of this width that one trip should carry.
uint32_t grid_rows_per_trip(const gpu *gpu, uint32_t columns);

// A trip in two halves. The first starts the grid's commands, with so many bytes of its scratch buffer
// poisoned. The second runs them, and leaves a copy of a buffer's bytes in its readback buffer.
wg_status grid_begin_poisoned(grid *grid, size_t size, wg_error *error);
wg_status grid_finish_trip(grid *grid, const gpu_buffer *from, size_t offset, size_t size, wg_error *error);

// The other way: copies the start of a buffer that the host has written, and waits for that.
wg_status grid_upload(grid *grid, const gpu_buffer *from, const gpu_buffer *to, size_t offset, size_t size,
                      wg_error *error);

// Evaluates a tile of at most that many rows on the GPU, into a poisoned buffer with a guard after its end.
// `*points` lasts until the next trip; the guard's `*guard_words` follow the points there.
wg_status grid_read_tile(grid *grid, const surface *surface, double time, const grid_tile *tile,
                         const float **points, size_t *guard_words, wg_error *error);

// Copies packed points from any buffer that the device has finished with.
wg_status grid_read_buffer(grid *grid, const gpu_buffer *from, size_t first_point, size_t count,
                           float *points, wg_error *error);

// Calls `visit` with the reference's points for each row of a tile, counted from 0.
typedef void row_visitor(void *user, const surface_moment *moment, uint32_t row, const double *points);
wg_status reference_visit(const surface *surface, double time, const grid_tile *tile, row_visitor *visit,
                          void *user, wg_error *error);

// Writes a tile of any size to `points`, with the surface's placement. With WG_EVALUATE_CPU the grid may be
// NULL.
wg_status grid_evaluate(grid *grid, const surface *surface, double time, wg_evaluation evaluation,
                        const grid_tile *tile, float *points, wg_error *error);
