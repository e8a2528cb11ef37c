// Asking the formula what happens between two neighbouring samples.
#pragma once

#include "mesh/grid/grid.h"

// A straight line in u and v. Places on it are shares from 0 to 1.
typedef struct grid_line {
    const point_grid *grid;
    vec3 size; // of the grid's box
    uv from, to;
} grid_line;

typedef enum limit_kind {
    LIMIT_FINITE,
    LIMIT_INFINITE,
    LIMIT_NONE // it neither settles nor goes far
} limit_kind;

// How the surface ends, as one nears a place from one side.
typedef struct limit {
    limit_kind kind;
    vec3 point; // of an infinite limit, the farthest that was seen
    uv place;
} limit;

// Follows the surface from a defined place toward a hole, to the edge of the domain.
limit line_find_rim(const grid_line *line, double defined, double hole);

// Whether a pole or a hole lies between the line's ends, whose points are given. If so, `ends` says how the
// surface ends on either side. A plain jump is neither, and nor is a steep place.
bool line_find_break(const grid_line *line, vec3 first, vec3 last, limit ends[2]);

// Where the line crosses a wall, given the points at its start and at its end, which alone lies beyond that
// wall. Without a formula, or at a jump, the surface is taken to run straight between them.
vec3 line_find_wall(const grid_line *line, int wall, vec3 inner, vec3 outer, double *share);

// Points as near as this, as a share of the box, are one vertex.
#define SAME_POINT 1e-6

// A bend, or second difference, that is less than this share of the box hides nothing worth finding.
#define LEAST_BEND 1e-3
