#include "scene/surface/deviation.h"

#include <float.h>

// In lengths of the field of view. Toward a pole, it does not matter where a point is past this.
static const double far_away = 100;

// "Right beside", as a share of a range.
static const double slip = 1e-5;

static bool is_computed(const surface *surface, size_t axis) {
    return !surface_is_height_field(surface) || axis == surface_height_axis(surface);
}

// What is off the picture may be out in proportion to its distance.
static double yardstick(const field_of_view *field, vec3 point, size_t axis) {
    return fmax(field->lengths.at[axis], fabs(point.at[axis] - field->middle.at[axis]));
}

static bool is_hole(vec3 point) {
    return !isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z);
}

static bool is_unseen(const surface *surface, const field_of_view *field, vec3 point) {
    for (size_t axis = 0; axis < 3; axis++)
        if (is_computed(surface, axis) && yardstick(field, point, axis) > far_away * field->lengths.at[axis])
            return true;
    return is_hole(point);
}

double deviation(const surface *surface, const field_of_view *field, vec3 found, vec3 exact) {
    if (is_unseen(surface, field, exact) && is_unseen(surface, field, found))
        return 0;
    if (is_hole(found) || is_hole(exact))
        return INFINITY;
    double share = 0;
    for (size_t axis = 0; axis < 3; axis++)
        if (is_computed(surface, axis))
            share = fmax(share, fabs(found.at[axis] - exact.at[axis]) / yardstick(field, exact, axis));
    return share;
}

// The box of a grid point and eight places around it. False if some are holes and some are not.
static bool enclose_surroundings(const surface_moment *moment, const uint32_t index[2], box *around) {
    const surface *surface = moment->surface;
    double places[2][3];
    for (size_t axis = 0; axis < 2; axis++)
        for (size_t k = 0; k < 3; k++)
            places[axis][k] = surface_coordinate(surface, axis, index[axis]) +
                              ((double)k - 1) * slip * (surface->range[axis][1] - surface->range[axis][0]);
    *around = (box){.lower = vec3_hole(), .upper = vec3_hole()};
    double points[27];
    for (size_t row = 0; row < 3; row++)
        surface_evaluate_row(moment, places[0], places[1][row], 3, points + 9 * row);
    size_t holes = 0;
    for (size_t k = 0; k < 27; k++) {
        around->lower.at[k % 3] = fmin(around->lower.at[k % 3], points[k]);
        around->upper.at[k % 3] = fmax(around->upper.at[k % 3], points[k]);
        holes += isnan(points[k]) && k / 3 != 4;
    }
    return holes == 0 || is_hole(around->lower);
}

bool lies_nearby(const surface_moment *moment, const field_of_view *field, const uint32_t index[2],
                 vec3 found) {
    const surface *surface = moment->surface;
    box around;
    if (!enclose_surroundings(moment, index, &around))
        return true;
    // At a singularity a hole is as good as any value.
    if (is_unseen(surface, field, found))
        return is_unseen(surface, field, around.lower) || is_unseen(surface, field, around.upper) ||
               deviation(surface, field, around.lower, around.upper) > VISIBLE_SHARE;
    vec3 nearest;
    for (size_t axis = 0; axis < 3; axis++)
        nearest.at[axis] = fmin(fmax(found.at[axis], around.lower.at[axis]), around.upper.at[axis]);
    return !is_hole(around.lower) && deviation(surface, field, found, nearest) <= VISIBLE_SHARE;
}

// Bounds allow each step several times its real rounding, so they must be wider than what is just visible.
bool is_beyond_doubles(const surface_moment *moment, const field_of_view *field, const uint32_t index[2]) {
    const surface *surface = moment->surface;
    double place[2];
    for (size_t axis = 0; axis < 2; axis++) {
        // Between the grid's points, since those may all lie on jumps.
        place[axis] = surface_coordinate(surface, axis, index[axis]) + 0.381966 * surface_step(surface, axis);
        const double width = fabs(surface->range[axis][1] - surface->range[axis][0]);
        if (width > 0 && DBL_EPSILON * fabs(place[axis]) > VISIBLE_SHARE * width)
            return true;
    }
    const box rounded = surface_rounding(moment, place[0], place[1]);
    const double share = deviation(surface, field, rounded.lower, rounded.upper);
    return isfinite(share) && share > 20 * VISIBLE_SHARE;
}
