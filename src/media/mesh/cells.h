// A few rows of the grid at a time, and which of the cells between them an asymptote runs through.
#pragma once

#include "media/mesh/asymptote.h"

// Strip j is the row of cells between rows j and j + 1 of the points.
typedef struct mesh_cells {
    const mesh_grid *grid;
    bool closed;        // coarsely sampled ripples can mimic an asymptote, and must not open a solid
    float *rows;        // a ring of ASYMPTOTE_SAMPLES rows around the present strip
    bool *broken_above; // for each cell of the strip: whether its upper edge crosses an asymptote
    bool *broken;       // whether any of its edges does
} mesh_cells;

// Destroy it even if this fails.
wg_status mesh_cells_create(mesh_cells *cells, const mesh_grid *grid, bool closed, wg_error *error);
void mesh_cells_destroy(mesh_cells *cells);

// Moves to the next strip, or starts again at strip 0.
wg_status mesh_cells_advance(mesh_cells *cells, uint32_t strip, wg_error *error);

// The points of a row near the present strip; NULL beyond the grid.
float *mesh_cells_row(const mesh_cells *cells, int64_t row);
