// The rows of a grid near one that moves upward. Memory follows the grid's side and not its area.
#pragma once

#include "mesh/grid/grid.h"

enum { ROWS_BEHIND = 2, ROWS_AHEAD = 3 };

typedef struct grid_rows {
    const point_grid *grid;
    uint32_t capacity, first, count;
    bool is_kept;
    vec3 *points;
} grid_rows;

// A small grid is kept whole, if there are bytes to spare, and is then read only once.
grid_rows rows_start(const point_grid *grid, size_t *spare_bytes);

// Brings in the rows from ROWS_BEHIND before this one to ROWS_AHEAD after it.
wg_status rows_reach(grid_rows *rows, uint32_t row, wg_error *error);

// NULL beyond the grid.
static inline const vec3 *rows_at(const grid_rows *rows, int64_t row) {
    return row >= 0 && row < rows->grid->side ? rows->points + (row - rows->first) * rows->grid->side : NULL;
}

// Frees the memory until the next walk, unless the grid is kept whole.
void rows_rest(grid_rows *rows);
void rows_free(grid_rows *rows);
