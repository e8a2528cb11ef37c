// An object that is a grid of points, made ready for the grid's mesher. A formula is evaluated in doubles on
// all processors, since seams and edges are found from it.
#pragma once

#include "core/parallel.h"
#include "mesh/grid/grid.h"
#include "mesh/paint.h"

// Gives rows of a kernel's points, as three floats each.
typedef struct kernel_rows {
    wg_status (*read)(const void *user, uint32_t first, uint32_t count, float *points, wg_error *error);
    const void *user;
} kernel_rows;

// The surface with evaluators of its own.
typedef struct sheet_worker {
    surface surface;
    surface_moment moment;
} sheet_worker;

// `grid` points to the struct, so do not copy it.
typedef struct sheet {
    point_grid grid;
    const surface *surface;
    uint64_t padding; // the holes that make a square of a grid that is none
    kernel_rows kernel;
    painter painter;
    double *samples;
    uint32_t worker_count;
    sheet_worker workers[MAX_WORKERS];
} sheet;

// The model must be framed. The sheet keeps a pointer to `paint`. Close it even if this fails.
wg_status sheet_open(sheet *sheet, const model *model, const shape *shape, const paint *paint,
                     kernel_rows kernel, wg_error *error);

// Safe on a zeroed sheet.
void sheet_close(sheet *sheet);
