// Where the surface crosses a short line, such as an edge of a cell.
#pragma once

#include "mesh/implicit/lattice.h"

typedef struct line_end {
    vec3 place;
    double value; // NaN at a hole
} line_end;

typedef enum root_kind {
    NO_ROOT,
    ROOT,
    LEAP // f changes its sign at a pole or a jump. That bounds a solid, but is no part of an equation's
         // surface
} root_kind;

typedef struct root {
    root_kind kind;
    double share;     // of the way from the first end
    bool is_entering; // f is below zero just after it
} root;

static inline line_end line_end_at(const probe *probe, vec3 place) {
    return (line_end){place, probe_value(probe, place)};
}

static inline vec3 line_place(line_end from, line_end to, double share) {
    return vec3_add(from.place, vec3_scale(vec3_sub(to.place, from.place), share));
}

// By bisection. Where one end is a hole, f may still change its sign before its domain ends.
root line_find_root(const probe *probe, line_end from, line_end to);

static inline bool root_is_surface(const probe *probe, root found) {
    return found.kind == ROOT || (found.kind == LEAP && probe->lattice->is_solid);
}
