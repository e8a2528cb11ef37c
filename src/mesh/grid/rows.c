#include "mesh/grid/rows.h"

#include "core/number.h"

#include <stdlib.h>

enum { BAND_POINTS = 1 << 20, KEPT_POINTS = 1 << 22 };

grid_rows rows_start(const point_grid *grid, size_t *spare_bytes) {
    const size_t points = (size_t)grid->side * grid->side;
    if (points > KEPT_POINTS || points * sizeof(vec3) > *spare_bytes)
        return (grid_rows){.grid = grid, .capacity = MIN(BAND_POINTS / grid->side, grid->side)};
    *spare_bytes -= points * sizeof(vec3);
    return (grid_rows){.grid = grid, .capacity = grid->side, .is_kept = true};
}

wg_status rows_reach(grid_rows *rows, uint32_t row, wg_error *error) {
    const point_grid *grid = rows->grid;
    const size_t side = grid->side;
    const uint32_t first = row - MIN(row, ROWS_BEHIND);
    const uint32_t end = rows->first + rows->count;
    if (first >= rows->first && MIN(row + ROWS_AHEAD + 1, side) <= end)
        return WG_OK;
    if (!rows->points)
        rows->points = calloc(rows->capacity * side, sizeof(vec3));
    if (!rows->points)
        return fail_memory(error);
    const uint32_t kept = first >= rows->first && first < end ? end - first : 0;
    if (kept > 0)
        memmove(rows->points, rows_at(rows, first), kept * side * sizeof(vec3));
    rows->first = first;
    rows->count = MIN(rows->capacity, grid->side - first);
    return grid->read_rows(grid->user, first + kept, rows->count - kept, rows->points + kept * side, error);
}

void rows_rest(grid_rows *rows) {
    if (!rows->is_kept)
        rows_free(rows);
}

void rows_free(grid_rows *rows) {
    free(rows->points);
    rows->points = NULL;
    rows->first = rows->count = 0;
}
