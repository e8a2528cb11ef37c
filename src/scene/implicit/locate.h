// Looking for an implicit surface in a box, with bounded effort. The evaluator must be set to a time.
#pragma once

#include "scene/implicit/implicit.h"

// From the least to the most that can be said for a surface.
typedef enum presence {
    PRESENCE_NONE,    // proved
    PRESENCE_UNKNOWN, // none was found
    PRESENCE_BREAKS,  // the same, but f leaps over zero at a jump or a pole
    PRESENCE_THREADS, // f is zero, but perhaps only at points or along curves
    PRESENCE_SURFACE
} presence;

typedef struct sighting {
    presence presence;
    vec3 point;       // of the surface, or of its threads
    bool is_crossing; // f changes its sign there
} sighting;

sighting implicit_locate(const implicit *implicit, const box *within);

// A short search, which cuts the box into pieces shaped like `proportions`.
presence implicit_glance(const implicit *implicit, const box *within, vec3 proportions);

static inline bool implicit_is_absent(const implicit *implicit, const box *within, vec3 proportions) {
    return implicit_glance(implicit, within, proportions) == PRESENCE_NONE;
}

// Whether rounding to floats can move much of the surface, or this point of it, by a thousandth of the box.
bool implicit_is_blurred(const implicit *implicit, vec3 point);

// Whether f has both signs at the lattice's corners around a point.
bool implicit_has_cells_near(const implicit *implicit, vec3 point);

// Whether f is seen to underflow in the surface's box, or to change its sign between overflows; and where.
bool implicit_leaves_floats(const implicit *implicit, vec3 *place);

// How far from the middle of a box the surface is seen to reach, with each axis stretched by the box's scale.
double implicit_reach(const implicit *implicit, const box *within);
