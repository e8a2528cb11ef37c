#include "grid/framing.h"

#include "core/number.h"
#include "grid/survey.h"

#include <stdlib.h>

// Round figures keep the picture the same when the survey falls a little differently.
static double round_up(double value, double size) {
    const double unit = ldexp(1, ilogb(size * 1.01) - 5);
    return ceil(value / unit - 0.01) * unit;
}

// The axes of a height field's two variables, in their order.
static size_t variable_axis(const surface *surface, size_t variable) {
    return variable == 0 ? 0 : formula_get_kind(surface->parts[0].formula) == FORMULA_HEIGHT_Y ? 2 : 1;
}

static void choose_box(const surface *surface, const survey *survey, framing *framing) {
    framing->lower = survey->found ? survey->lower : vec3_of(-1, -1, -1);
    framing->upper = survey->found ? survey->upper : vec3_of(1, 1, 1);
    for (size_t axis = 0; axis < 3; axis++) {
        double *lower = &framing->lower.at[axis];
        double *upper = &framing->upper.at[axis];
        const double size = *upper - *lower;
        if (size > 1e-12 * fmax(fabs(*lower), 1e-18)) {
            *lower = -round_up(-*lower, size);
            *upper = round_up(*upper, size);
        } else {
            *upper = *lower;
        }
    }
    for (size_t variable = 0; variable < 2 && surface_is_height_field(surface); variable++) {
        const double *range = surface->range[variable];
        framing->lower.at[variable_axis(surface, variable)] = fmin(range[0], range[1]);
        framing->upper.at[variable_axis(surface, variable)] = fmax(range[0], range[1]);
    }
}

static void choose_scale(const surface *surface, framing *framing) {
    const vec3 size = vec3_sub(framing->upper, framing->lower);
    const bool is_field = surface_is_height_field(surface);
    const size_t up = is_field ? 3 - variable_axis(surface, 1) : up_axis(surface);
    const double height = size.at[up];
    const double width = fmax(size.x, size.at[3 - up]);
    const double narrow = fmin(size.x, size.at[3 - up]);
    // Below this, a height is more likely rounding, as in sin^2 x + cos^2 x - 1, than a shape.
    const bool is_flat = height < 1e-12 * width && height < 1e-12;
    const bool out_of_scale =
        is_field ? height > 5 * width || (height < width / 100 && !is_flat) || narrow < width / 50
                 : height > 50 * width;
    framing->scale = vec3_of(1, 1, 1);
    if (width == 0 || surface->aspect == WG_ASPECT_TRUE ||
        (surface->aspect == WG_ASPECT_AUTO && !out_of_scale))
        return;
    if (height > 0 && !is_flat)
        framing->scale.at[up] = 0.75 * width / height;
    if (narrow > 0 && (surface->aspect == WG_ASPECT_FIT || (is_field && narrow < width / 50)))
        framing->scale.at[size.x == narrow ? 0 : 3 - up] = width / narrow;
}

static bool is_inside(const framing *framing, vec3 point) {
    const double margin = 0.01 * vec3_largest(vec3_sub(framing->upper, framing->lower));
    return vec3_largest(vec3_sub(framing->lower, point)) <= margin &&
           vec3_largest(vec3_sub(point, framing->upper)) <= margin;
}

static double measure_radius(const survey *survey, const framing *framing) {
    const vec3 size = vec3_mul(vec3_sub(framing->upper, framing->lower), framing->scale);
    double radius = vec3_largest(size) / 2;
    for (size_t k = 0; k < survey->side * survey->side * survey->times; k++)
        if (!isnan(survey->points[k].x) && is_inside(framing, survey->points[k]))
            radius = fmax(radius, vec3_length(vec3_mul(vec3_sub(survey->points[k], framing_middle(framing)),
                                                       framing->scale)));
    radius = fmin(radius, vec3_length(size) / 2);
    // A surface that is one point still needs some size.
    return radius > 0 ? round_up(radius, radius) : fmax(1, 1e-3 * vec3_length(framing->lower));
}

// The mean distance between neighbours, along whichever variable spreads them more, so that cubes just touch.
static double measure_span(const survey *survey, const framing *framing) {
    double sum = 0;
    double count = 0;
    for (size_t k = 0; k < survey->side * survey->side * survey->times; k++) {
        if (k % survey->side == 0 || k / survey->side % survey->side == 0)
            continue;
        const vec3 *point = &survey->points[k];
        const double along_u = vec3_length(vec3_mul(vec3_sub(*point, point[-1]), framing->scale));
        const double along_v =
            vec3_length(vec3_mul(vec3_sub(*point, *(point - survey->side)), framing->scale));
        if (along_u + along_v < 2 * framing->radius) {
            sum += fmax(along_u, along_v);
            count++;
        }
    }
    const double mean = count > 0 ? sum / count * (double)(survey->side - 1) : 0;
    const double span = fmin(fmax(mean, framing->radius), 6 * framing->radius);
    return round_up(span, span);
}

static void derive(const surface *surface, const survey *survey, framing *framing) {
    choose_box(surface, survey, framing);
    choose_scale(surface, framing);
    framing->radius = measure_radius(survey, framing);

    // On the default ranges, a surface of about unit size keeps the classic look: edge = step, and
    // colour = position / 2 + 1/2.
    const double reach = fmax(vec3_largest(framing->upper), vec3_largest(vec3_scale(framing->lower, -1)));
    const bool is_classic = surface_has_default_ranges(surface) && reach <= 4 && framing->radius >= 0.25;
    framing->color_lower = is_classic ? vec3_of(-1, -1, -1) : framing->lower;
    framing->color_upper = is_classic ? vec3_of(1, 1, 1) : framing->upper;
    const vec3 size = vec3_mul(vec3_sub(framing->upper, framing->lower), framing->scale);
    if (surface_is_height_field(surface))
        framing->span = fmax(size.x, size.at[variable_axis(surface, 1)]);
    else
        framing->span = is_classic ? 2 : measure_span(survey, framing);
}

static bool boxes_differ(const survey *a, const survey *b) {
    if (!a->found || !b->found)
        return b->found;
    for (size_t axis = 0; axis < 3; axis++) {
        const double moved =
            fmax(fabs(a->lower.at[axis] - b->lower.at[axis]), fabs(a->upper.at[axis] - b->upper.at[axis]));
        if (moved > 0.4 * (a->upper.at[axis] - a->lower.at[axis]))
            return true;
    }
    return false;
}

// The survey from time 0 stands unless the surface has left it by the start time. A periodic surface is then
// framed alike whenever a run starts.
wg_status framing_measure(const surface *surface, const point_source *source, double start_time,
                          framing *framing, wg_error *error) {
    survey early = {0};
    survey late = {0};
    const bool animated = source ? source->animated : surface_uses_time(surface);
    wg_status status = survey_take(surface, source, 0, &early, error);
    if (status == WG_OK && animated && !surface->is_basic && (start_time < 0 || start_time > SURVEY_SECONDS))
        status = survey_take(surface, source, start_time, &late, error);
    if (status == WG_OK)
        derive(surface, boxes_differ(&early, &late) ? &late : &early, framing);
    if (status == WG_OK && surface->is_basic && surface->part_count > 1) {
        // A morph outlasts the survey, but all its functions fit the unit cube.
        framing->lower = vec3_of(-1, -1, -1);
        framing->upper = vec3_of(1, 1, 1);
        framing->radius = 1.75;
    }
    free(early.points);
    free(late.points);
    return status;
}

double framing_cube_edge(const framing *framing, const surface *surface) {
    const bool ends = surface->sampling == WG_SAMPLING_ENDS && surface->resolution > 1;
    return framing->span / (surface->resolution - ends);
}
