// The walls of the box, at which a mesh is cut. Wall k lies across axis k / 2, and the even ones are below.
#pragma once

#include "core/vec3.h"

#include <stdbool.h>

enum { WALLS = 6 };

typedef struct wall_set {
    bool is_any;
    double at[WALLS];
    double slack[WALLS]; // a point that is beyond a wall by no more than this is on it but for rounding
} wall_set;

// Negative on the inner side, and NaN at a hole.
static inline double wall_excess(const wall_set *walls, int wall, vec3 point) {
    const double above = point.at[wall / 2] - walls->at[wall];
    return wall % 2 ? above : -above;
}

// A bit for each wall that the point lies beyond. A hole has none.
static inline unsigned walls_passed(const wall_set *walls, vec3 point) {
    unsigned passed = 0;
    for (int wall = 0; wall < WALLS && walls->is_any; wall++)
        passed |= (unsigned)(wall_excess(walls, wall, point) > walls->slack[wall]) << wall;
    return passed;
}
