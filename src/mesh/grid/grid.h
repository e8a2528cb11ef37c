// A square grid of points, as the mesher sees it.
#pragma once

#include "core/error.h"
#include "mesh/grid/walls.h"

typedef struct uv {
    double u, v;
} uv;

// A hole is three NaNs.
typedef struct point_grid {
    uint32_t side;       // from 2 to 32,768
    const double *u, *v; // of each column and of each row
    vec3 lower, upper;   // a box round the surface, which sets the scale of what counts as near or as large
    size_t up_axis;      // a height field faces along this
    bool is_graph;       // of a function, so no two places give one point
    bool has_no_poles;   // its points are measured or simulated, and their noise could pass for one
    wall_set walls;

    wg_status (*read_rows)(void *user, uint32_t first, uint32_t count, vec3 *points, wg_error *error);
    // Any point between the samples. NULL where there is no formula, and the samples are only floats.
    vec3 (*point)(void *user, uv place);
    void (*color)(void *user, uv place, vec3 point, uint8_t rgb[3]);
    void *user;
} point_grid;

static inline bool is_hole(vec3 point) {
    return isnan(point.x);
}

static inline uv grid_place(const point_grid *grid, uint32_t i, uint32_t j) {
    return (uv){grid->u[i], grid->v[j]};
}

// Exact at `from`, and in a variable that does not change.
static inline uv uv_between(uv from, uv to, double share) {
    return (uv){from.u + (to.u - from.u) * share, from.v + (to.v - from.v) * share};
}

// The sides of the box. One of no length takes the diagonal's.
static inline vec3 grid_size(const point_grid *grid) {
    vec3 size = vec3_sub(grid->upper, grid->lower);
    const double diagonal = vec3_length(size);
    for (int axis = 0; axis < 3; axis++)
        if (!(size.at[axis] > 0))
            size.at[axis] = diagonal > 0 ? diagonal : 1;
    return size;
}

// The border is a loop of 4 (side - 1) points, anticlockwise from (0, 0). Each quarter is one side.
static inline uint32_t border_length(uint32_t side) {
    return 4 * (side - 1);
}

static inline bool is_on_border(uint32_t side, uint32_t i, uint32_t j) {
    return i == 0 || j == 0 || i == side - 1 || j == side - 1;
}

// The place in that loop of a point on the border.
static inline uint32_t border_place(uint32_t side, uint32_t i, uint32_t j) {
    const uint32_t last = side - 1;
    return j == 0 || i == last ? i + j : 4 * last - i - j;
}
