// Roots of an implicit formula along a line, in doubles. The evaluator must be set to a time.
#pragma once

#include "formula/formula.h"
#include "scene/box.h"

// NaN at a hole.
double implicit_value(formula_evaluator *evaluator, vec3 point);

formula_bounds implicit_bounds(formula_evaluator *evaluator, const box *within);

// Whether these bounds rule out the surface, or for a solid all of its inside too.
static inline bool bounds_are_clear(formula_bounds bounds, bool is_solid) {
    return bounds.low > bounds.high || bounds.low > 0 || (bounds.high < 0 && !is_solid);
}

// Where f is at most `size`, tells a root from a jump or a pole: only toward a root does |f| fall. The points
// `aside` from `point`, both ways, are much farther off than the place is in doubt.
bool is_dip(formula_evaluator *evaluator, double size, vec3 point, vec3 aside);

// Halves the way from a point where f is below zero to one where it is not, and gives the place where the
// sign changes. False if that is a pole, a jump or a hole.
bool implicit_crossing(formula_evaluator *evaluator, vec3 inside, vec3 outside, vec3 *root);

typedef enum root_search { ROOT_NONE, ROOT_FOUND, ROOT_UNDECIDED } root_search;

// The first point of the surface or solid from `start` to `start + way`, as a share of the way. It searches
// with plain intervals, and so shares no arithmetic with the GPU's search.
root_search implicit_first_root(formula_evaluator *evaluator, bool is_solid, vec3 start, vec3 way,
                                double *share);
