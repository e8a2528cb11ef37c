#include "scene/implicit/roots.h"

#include <float.h>

enum { HALVINGS = 96, MOST_STEPS = 20000 };

// As shares of a line.
static const double finest = 0x1p-30, beside = 0x1p-18;

double implicit_value(formula_evaluator *evaluator, vec3 point) {
    double value = 0;
    formula_evaluate(evaluator, point.at, 1, &value);
    return value;
}

formula_bounds implicit_bounds(formula_evaluator *evaluator, const box *within) {
    formula_bounds bounds;
    formula_bound(evaluator, within->lower.at, within->upper.at, &bounds);
    return bounds;
}

// fmax passes over a hole.
static double size_beside(formula_evaluator *evaluator, vec3 point, vec3 aside) {
    return fmax(fabs(implicit_value(evaluator, vec3_sub(point, aside))),
                fabs(implicit_value(evaluator, vec3_add(point, aside))));
}

bool is_dip(formula_evaluator *evaluator, double size, vec3 point, vec3 aside) {
    return size < 0.5 * size_beside(evaluator, point, aside);
}

bool implicit_crossing(formula_evaluator *evaluator, vec3 inside, vec3 outside, vec3 *root) {
    const vec3 way = vec3_sub(outside, inside);
    for (int k = 0; k < HALVINGS; k++) {
        *root = vec3_scale(vec3_add(inside, outside), 0.5);
        const double value = implicit_value(evaluator, *root);
        if (isnan(value))
            return false;
        *(value < 0 ? &inside : &outside) = *root;
    }
    // Where f is continuous, a change of sign is a root, however little rounding leaves of its dip.
    box gap = box_of_point(inside);
    box_include(&gap, outside);
    if (implicit_bounds(evaluator, &gap).flags == 0)
        return true;
    const double size = fmax(-implicit_value(evaluator, inside), implicit_value(evaluator, outside));
    const double along = fabs(root->x * way.x) + fabs(root->y * way.y) + fabs(root->z * way.z);
    const double doubt = ldexp(1, -HALVINGS) + DBL_EPSILON * along / vec3_dot(way, way);
    return is_dip(evaluator, size, *root, vec3_scale(way, 4096 * doubt));
}

static bool holds_root(formula_evaluator *evaluator, bool is_solid, formula_bounds bounds, vec3 end,
                       vec3 way) {
    if (is_solid && implicit_value(evaluator, end) < 0)
        return true;
    const double size = fmax(-bounds.low, bounds.high);
    // Next to a pole, bounds are so loose that they can take in zero. There |f| peaks.
    if (bounds.flags == 0)
        return size <= 8 * size_beside(evaluator, end, vec3_scale(way, beside));
    return !is_solid && is_dip(evaluator, size, end, vec3_scale(way, beside));
}

root_search implicit_first_root(formula_evaluator *evaluator, bool is_solid, vec3 start, vec3 way,
                                double *share) {
    double length = 1;
    *share = 0;
    for (int step = 0; step < MOST_STEPS && *share < 1; step++) {
        const double far = fmin(*share + length, 1);
        const vec3 end = vec3_add(start, vec3_scale(way, far));
        box piece = box_of_point(end);
        box_include(&piece, vec3_add(start, vec3_scale(way, *share)));
        const formula_bounds bounds = implicit_bounds(evaluator, &piece);
        const bool is_clear = bounds_are_clear(bounds, is_solid);
        if (!is_clear && length > finest) {
            length /= 2;
            continue;
        }
        if (!is_clear && holds_root(evaluator, is_solid, bounds, end, way))
            return ROOT_FOUND;
        *share = far;
        length *= 1.5;
    }
    return *share < 1 ? ROOT_UNDECIDED : ROOT_NONE;
}
