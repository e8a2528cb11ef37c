#include "media/mesh/cells.h"

#include <stdlib.h>
#include <string.h>

// The samples that an edge from k to k + 1 is judged by run from k - BEHIND to k + AHEAD.
enum { AHEAD = ASYMPTOTE_SAMPLES / 2, BEHIND = AHEAD - 1 };

wg_status mesh_cells_create(mesh_cells *cells, const mesh_grid *grid, bool closed, wg_error *error) {
    *cells = (mesh_cells){.grid = grid,
                          .closed = closed,
                          .rows = calloc((size_t)ASYMPTOTE_SAMPLES * grid->side * 3, sizeof(float)),
                          .broken_above = calloc(grid->side, sizeof(bool)),
                          .broken = calloc(grid->side, sizeof(bool))};
    return cells->rows && cells->broken_above && cells->broken ? WG_OK : fail_memory(error);
}

void mesh_cells_destroy(mesh_cells *cells) {
    free(cells->rows);
    free(cells->broken_above);
    free(cells->broken);
    *cells = (mesh_cells){0};
}

float *mesh_cells_row(const mesh_cells *cells, int64_t row) {
    const uint32_t side = cells->grid->side;
    return row >= 0 && row < side ? cells->rows + row % ASYMPTOTE_SAMPLES * side * 3 : NULL;
}

static wg_status load_row(const mesh_cells *cells, uint32_t row, wg_error *error) {
    const mesh_grid *grid = cells->grid;
    float *slot = mesh_cells_row(cells, row);
    if (!slot)
        return WG_OK;
    const float *points = NULL;
    TRY(grid->read_row(grid->user, row, &points, error));
    memcpy(slot, points, grid->side * sizeof(float[3]));
    return WG_OK;
}

static void judge_edges_along(const mesh_cells *cells, uint32_t row) {
    const float *points = mesh_cells_row(cells, row);
    const int64_t side = cells->grid->side;
    for (int64_t i = 0; i + 1 < side; i++) {
        const float *line[ASYMPTOTE_SAMPLES];
        for (int64_t k = 0, at = i - BEHIND; k < ASYMPTOTE_SAMPLES; k++, at++)
            line[k] = at >= 0 && at < side ? points + 3 * at : NULL;
        cells->broken_above[i] = crosses_asymptote(cells->grid, cells->closed, line);
        cells->broken[i] |= cells->broken_above[i];
    }
}

static void judge_edges_across(const mesh_cells *cells, uint32_t strip) {
    const float *line[ASYMPTOTE_SAMPLES];
    for (int64_t k = 0; k < ASYMPTOTE_SAMPLES; k++)
        line[k] = mesh_cells_row(cells, (int64_t)strip - BEHIND + k);
    for (uint32_t i = 0; i < cells->grid->side; i++) {
        if (crosses_asymptote(cells->grid, cells->closed, line))
            cells->broken[i] = cells->broken[i > 0 ? i - 1 : 0] = true;
        for (size_t k = 0; k < ASYMPTOTE_SAMPLES; k++)
            line[k] = line[k] ? line[k] + 3 : NULL;
    }
}

wg_status mesh_cells_advance(mesh_cells *cells, uint32_t strip, wg_error *error) {
    for (uint32_t row = strip == 0 ? 0 : strip + AHEAD; row <= strip + AHEAD; row++)
        TRY(load_row(cells, row, error));
    if (strip == 0)
        judge_edges_along(cells, 0);
    memcpy(cells->broken, cells->broken_above, cells->grid->side * sizeof(bool));
    judge_edges_along(cells, strip + 1);
    judge_edges_across(cells, strip);
    return WG_OK;
}
