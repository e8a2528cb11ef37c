// Where a surface is and how large, over a stretch of its motion, so that the camera need not move with it.
#pragma once

#include "grid/surface.h"

typedef struct framing {
    vec3 lower, upper;             // holds the surface, but for its poles
    vec3 color_lower, color_upper; // what colouring by position spans
    vec3 scale;                    // stretches each axis in pictures
    double radius;                 // about the box's middle, after that stretch
    double span;                   // a cube's edge times the steps across the grid, likewise
} framing;

// The points of a surface that has no formula. `s` and `t` run from 0 to 1 across the grid.
typedef struct point_source {
    wg_status (*set_time)(void *user, double time, wg_error *error);
    vec3 (*point)(void *user, double s, double t);
    void *user;
    bool animated;
} point_source;

// With a NULL source it measures the surface's formulas.
wg_status framing_measure(const surface *surface, const point_source *source, double start_time,
                          framing *framing, wg_error *error);

double framing_cube_edge(const framing *framing, const surface *surface);

static inline vec3 framing_middle(const framing *framing) {
    return vec3_scale(vec3_add(framing->lower, framing->upper), 0.5);
}

static inline size_t up_axis(const surface *surface) {
    return surface->up == WG_UP_Y ? 1 : 2;
}
