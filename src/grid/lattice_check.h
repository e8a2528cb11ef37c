// Checks an implicit surface on the GPU against doubles: f at the lattice's corners, and the first roots of
// rays.
#pragma once

#include "grid/lattice.h"

// Lengths along a ray are shares of the box's side.
typedef struct ray_validation {
    uint64_t count;
    uint64_t hits;            // on both sides
    uint64_t wrong;           // the roots are further apart than the tolerance, or only one side has one
    uint64_t ill_conditioned; // the same, but rounding explains it; these do not fail
    uint64_t undecided;       // a search gave up
    double max_error;
} ray_validation;

// What a wg_validation has no room for.
typedef struct lattice_validation {
    uint32_t worst_corner[3];
    ray_validation rays;
} lattice_validation;

// In `values`, the worst f is the first of its three numbers, and `passed` covers the rays too.
wg_status lattice_validate(grid *grid, const implicit *implicit, const wg_validate_desc *desc,
                           wg_validation *values, lattice_validation *result, wg_error *error);
