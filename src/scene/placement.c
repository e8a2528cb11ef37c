#include "scene/placement.h"

#include "core/number.h"

#include <stdlib.h>

// Within these an object is left as it is: its distance from the origin in its own lengths, and the exponent
// of those.
enum { PLAIN_DISTANCE = 8, PLAIN_EXPONENT = 16 };

// The longest side that a picture gives the box, in each axis's own units.
static vec3 shown_lengths(const box *box) {
    const double longest = vec3_largest(box_shown_size(box));
    const double side = longest > 0 ? longest : box->radius;
    return vec3_div(vec3_of(side, side, side), box->scale);
}

// One can close in on a small object, and a large scene may still stretch an axis on which the object is
// flat.
field_of_view field_of_view_of(const box *own, const box *whole) {
    field_of_view field = {box_middle(own), shown_lengths(own)};
    for (size_t axis = 0; axis < 3; axis++) {
        field.lengths.at[axis] = fmin(field.lengths.at[axis], shown_lengths(whole).at[axis]);
        // Walls may leave only a slice of the object.
        field.middle.at[axis] =
            fmin(fmax(field.middle.at[axis], whole->lower.at[axis]), whole->upper.at[axis]);
    }
    return field;
}

// Powers of two and round origins keep exact what was exact.
placement placement_choose(const field_of_view *field, const box *whole, const bool exact[3]) {
    placement chosen = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        const double middle = field->middle.at[axis];
        const double length = field->lengths.at[axis];
        const int exponent = ilogb(shown_lengths(whole).at[axis]);
        if (exact[axis] && fabs(middle) > PLAIN_DISTANCE * length)
            chosen.origin.at[axis] = middle - remainder(middle, ldexp(1, ilogb(length)));
        chosen.exponents[axis] = abs(exponent) > PLAIN_EXPONENT ? exponent : 0;
    }
    return chosen;
}

bool placement_is_none(const placement *placement) {
    for (size_t axis = 0; axis < 3; axis++)
        if (placement->origin.at[axis] != 0 || placement->exponents[axis] != 0)
            return false;
    return true;
}

uint64_t placement_id(const placement *placement, uint64_t hash) {
    hash = hash_bytes(hash, placement->origin.at, sizeof placement->origin.at);
    return hash_bytes(hash, placement->exponents, sizeof placement->exponents);
}

box place_box(const placement *placement, const box *box) {
    return (struct box){.lower = place_point(placement, box->lower),
                        .upper = place_point(placement, box->upper),
                        .scale = vec3_mul(box->scale, placement_unit(placement)),
                        .radius = box->radius};
}
