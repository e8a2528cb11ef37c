// The whole grid's points on the device. One storage binding may be as small as 128 MiB, so a large grid is
// kept as bands of rows, each in a buffer of its own.
#pragma once

#include "grid/grid.h"
#include "scene/surface/data.h"

typedef struct grid_band {
    uint32_t end_row; // it draws from the previous band's end up to here
    grid_tile stored; // those rows, and the few beside them that the smooth sheet looks at
    gpu_buffer points;
} grid_band;

typedef struct grid_bands {
    uint32_t resolution, rows;
    bool has_colors;   // a word for each point follows the points of a band
    uint64_t contents; // for its user: what they hold. It is 0 when they are new
    uint32_t count;
    grid_band *items;
    gpu_buffer upload;
} grid_bands;

// Keeps the buffers if they are for this size already. A resolution of 0 frees them.
wg_status bands_resize(gpu *gpu, grid_bands *bands, uint32_t resolution, uint32_t rows, bool has_colors,
                       wg_error *error);
void bands_destroy(gpu *gpu, grid_bands *bands);

const grid_band *bands_find(const grid_bands *bands, uint32_t row);

// Fills the bands by way of the host, which is the slow way, and waits for that.
wg_status bands_fill_from_host(grid *grid, grid_bands *bands, const surface *surface, double time,
                               wg_evaluation evaluation, wg_error *error);

// Likewise their colours, after the points.
wg_status bands_fill_colors(grid *grid, grid_bands *bands, const image_paint *paint, wg_error *error);
