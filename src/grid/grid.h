// The compute pass that evaluates a surface into a storage buffer.
#pragma once

#include "gpu/pipeline_cache.h"
#include "grid/uniforms.h"

enum { POINT_BYTES = 3 * sizeof(float) };

// Points of the grid, stored row by row.
typedef struct grid_tile {
    uint32_t first_column, first_row;
    uint32_t columns, rows;
    uint32_t stride; // 1 takes every point
} grid_tile;

typedef struct grid {
    gpu *gpu;
    gpu_pipeline wave;        // shaders/wave.comp
    pipeline_cache pipelines; // shaders/runtime/evaluate.comp around each formula, and whatever draws
    formula_buffer uniforms;

    // For reading points back.
    gpu_commands commands;
    gpu_buffer scratch, readback;
} grid;

// A failure leaves it fit to destroy.
wg_status grid_init(grid *grid, gpu *gpu, wg_error *error);
void grid_destroy(grid *grid);

// Gives the pipeline for such tiles of this surface, and builds it if need be.
wg_status grid_prepare(grid *grid, const surface *surface, const grid_tile *tile,
                       const gpu_pipeline **pipeline, wg_error *error);

// Records the pass, after all earlier work. The caller adds the barrier from GPU_COMPUTE that follows it.
void grid_record(grid *grid, gpu_commands *commands, const gpu_pipeline *pipeline, const surface *surface,
                 double time, const grid_tile *tile, const gpu_buffer *points);

static inline grid_tile grid_rows(const surface *surface, uint32_t first_row, uint32_t rows) {
    return (grid_tile){.first_row = first_row, .columns = surface->resolution, .rows = rows, .stride = 1};
}

static inline size_t grid_tile_bytes(const grid_tile *tile) {
    return (size_t)tile->columns * tile->rows * POINT_BYTES;
}
