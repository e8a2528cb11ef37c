// The coordinates in which an object reaches the device. Floats have 24 bits and a narrow range, so an object
// that is far from the origin, tiny or huge is first moved and scaled, in doubles, to be an ordinary one.
#pragma once

#include "scene/box.h"

// A placed point is (point - origin) / 2^exponent on each axis. All zeros leave points as they are.
typedef struct placement {
    vec3 origin;
    int exponents[3];
} placement;

// The part of space that a picture of an object shows. An error counts as a share of these lengths.
typedef struct field_of_view {
    vec3 middle, lengths;
} field_of_view;

// For an object with the box `own`, in a scene with the box `whole`.
field_of_view field_of_view_of(const box *own, const box *whole);

// Only an axis that is `exact`, and so has not been rounded to a float already, gains by a new origin.
placement placement_choose(const field_of_view *field, const box *whole, const bool exact[3]);

bool placement_is_none(const placement *placement);

// Folds it into a running hash.
uint64_t placement_id(const placement *placement, uint64_t hash);

static inline vec3 placement_unit(const placement *placement) {
    const int *exponents = placement->exponents;
    return vec3_of(ldexp(1, exponents[0]), ldexp(1, exponents[1]), ldexp(1, exponents[2]));
}

static inline vec3 place_point(const placement *placement, vec3 point) {
    return vec3_div(vec3_sub(point, placement->origin), placement_unit(placement));
}

// Its scale changes too, so that it keeps its size in pictures.
box place_box(const placement *placement, const box *box);
