#include "mesh/grid/asymptote.h"

#include <math.h>

// Toward the pole of 1/x, each step is at least three times the one before.
#define LEAST_GROWTH 1.5

enum { MIDDLE = ASYMPTOTE_SAMPLES / 2 - 1 };

// NaN at a hole, or beyond the grid.
static double step(const vec3 *const points[ASYMPTOTE_SAMPLES], int from, int axis) {
    return points[from] && points[from + 1] ? points[from + 1]->at[axis] - points[from]->at[axis] : NAN;
}

static bool is_outside_box(const point_grid *grid, const vec3 *point, int axis) {
    const double margin = (grid->upper.at[axis] - grid->lower.at[axis]) / 4;
    return point->at[axis] < grid->lower.at[axis] - margin || point->at[axis] > grid->upper.at[axis] + margin;
}

// The steps grow as they near the place from either side, and the one across it is larger still and goes the
// other way. No sampled sine wave does that, however coarsely sampled, and nor does a plain jump.
static bool crosses_on_axis(const point_grid *grid, bool doubtful,
                            const vec3 *const points[ASYMPTOTE_SAMPLES], int axis) {
    const double across = step(points, MIDDLE, axis);
    double beside = 0;
    for (int way = -1; way <= 1; way += 2) {
        const double near = step(points, MIDDLE + way, axis);
        if (near * across >= 0)
            return false;
        const double far = step(points, MIDDLE + 2 * way, axis);
        if (far * across >= 0 || fabs(near) < LEAST_GROWTH * fabs(far))
            return false;
        beside += isnan(near) ? 0 : fabs(near);
        doubtful |= isnan(near + far); // with samples missing, the pattern is too little to go by
    }
    if (beside == 0 || !(fabs(across) > beside))
        return false;
    return !doubtful || is_outside_box(grid, points[MIDDLE], axis) ||
           is_outside_box(grid, points[MIDDLE + 1], axis);
}

bool crosses_asymptote(const point_grid *grid, bool doubtful, const vec3 *const points[ASYMPTOTE_SAMPLES]) {
    return crosses_on_axis(grid, doubtful, points, 0) || crosses_on_axis(grid, doubtful, points, 1) ||
           crosses_on_axis(grid, doubtful, points, 2);
}
