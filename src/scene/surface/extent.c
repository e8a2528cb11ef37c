#include "scene/surface/extent.h"

#include <stdlib.h>

static void choose_corners(const surface *surface, const survey *survey, box *box) {
    box->lower = survey->found ? survey->lower : vec3_of(-1, -1, -1);
    box->upper = survey->found ? survey->upper : vec3_of(1, 1, 1);
    for (size_t axis = 0; axis < 3; axis++) {
        double *lower = &box->lower.at[axis];
        double *upper = &box->upper.at[axis];
        const double size = *upper - *lower;
        if (!survey->is_flat[axis]) {
            *lower = -round_up(-*lower, size);
            *upper = round_up(*upper, size);
        } else {
            *upper = *lower = fabs(*lower) > size ? *lower : 0;
        }
    }
    for (size_t variable = 0; variable < 2 && surface_is_height_field(surface); variable++) {
        const double *range = surface->range[variable];
        box->lower.at[surface_variable_axis(surface, variable)] = fmin(range[0], range[1]);
        box->upper.at[surface_variable_axis(surface, variable)] = fmax(range[0], range[1]);
    }
}

static bool is_inside(const box *box, vec3 point) {
    const double margin = 0.01 * vec3_largest(vec3_sub(box->upper, box->lower));
    return vec3_largest(vec3_sub(box->lower, point)) <= margin &&
           vec3_largest(vec3_sub(point, box->upper)) <= margin;
}

static double shown_distance(const box *box, vec3 a, vec3 b) {
    return vec3_length(vec3_mul(vec3_sub(a, b), box->scale));
}

static double measure_radius(const survey *survey, const box *box) {
    const vec3 size = box_shown_size(box);
    double radius = vec3_largest(size) / 2;
    for (size_t k = 0; k < survey->side * survey->side * survey->times; k++)
        if (!isnan(survey->points[k].x) && is_inside(box, survey->points[k]))
            radius = fmax(radius, shown_distance(box, survey->points[k], box_middle(box)));
    return fmin(radius, vec3_length(size) / 2);
}

// The mean distance between neighbours, along whichever variable spreads them more, so that cubes just touch.
static double measure_span(const survey *survey, const box *box) {
    double sum = 0;
    double count = 0;
    for (size_t k = 0; k < survey->side * survey->side * survey->times; k++) {
        if (k % survey->side == 0 || k / survey->side % survey->side == 0)
            continue;
        const vec3 *point = &survey->points[k];
        const double along_u = shown_distance(box, *point, point[-1]);
        const double along_v = shown_distance(box, *point, *(point - survey->side));
        if (along_u + along_v < 2 * box->radius) {
            sum += fmax(along_u, along_v);
            count++;
        }
    }
    const double mean = count > 0 ? sum / count * (double)(survey->side - 1) : 0;
    const double span = fmin(fmax(mean, box->radius), 6 * box->radius);
    return round_up(span, span);
}

static void derive(const surface *surface, const survey *survey, const extent_desc *desc, extent *extent) {
    box *box = &extent->box;
    const bool is_function = surface_value_axis(surface) != NO_AXIS;
    choose_corners(surface, survey, box);
    box_choose_scale(box, is_function ? surface_value_axis(surface) : desc->up_axis, is_function,
                     desc->aspect);
    box_set_radius(box, measure_radius(survey, box));
    extent->is_found = survey->found;
    extent->is_endless = false;
    extent->domain = (struct box){.lower = survey->lower, .upper = survey->upper};
    extent->has_poles = survey->is_trimmed;

    // On the default ranges, a surface of about unit size keeps the classic look: edge = step, and
    // colour = position / 2 + 1/2.
    const double reach = fmax(vec3_largest(box->upper), vec3_largest(vec3_scale(box->lower, -1)));
    const bool is_classic = surface_has_default_ranges(surface) && reach <= 4 && box->radius >= 0.25;
    extent->color_lower = is_classic ? vec3_of(-1, -1, -1) : box->lower;
    extent->color_upper = is_classic ? vec3_of(1, 1, 1) : box->upper;
    extent->span = is_classic ? 2 : measure_span(survey, box);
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

// A matrix's heights and its indices have different units, so its relief is drawn this high for its width.
static const double relief = 0.3;

static void measure_data(const surface *surface, const extent_desc *desc, extent *extent) {
    const dataset *data = surface->data;
    box box = data->bounds;
    for (size_t axis = 0; axis < 2 && !data->has_coordinates; axis++) {
        box.lower.at[axis] = fmin(surface->range[axis][0], surface->range[axis][1]);
        box.upper.at[axis] = fmax(surface->range[axis][0], surface->range[axis][1]);
    }
    // Measured columns have units of their own, so they are stretched as readily as a function's axes.
    const bool is_open = desc->aspect != WG_ASPECT_TRUE && desc->aspect != WG_ASPECT_FIT;
    const vec3 own = box_size(&box);
    const bool is_sliver = data->has_coordinates && 4 * fmin(own.x, own.y) < fmax(own.x, own.y);
    box_choose_scale(&box, 2, true, is_open && is_sliver ? WG_ASPECT_FIT : desc->aspect);
    const vec3 size = box_shown_size(&box);
    if (!data->has_coordinates && is_open && size.z > 0 && size.x + size.y > 0)
        box.scale.z *= relief * fmax(size.x, size.y) / size.z;
    *extent = extent_of_box(&box);
    // Scattered cubes would otherwise be as large as if they had to cover a sheet.
    extent->span *= data->is_grid ? 1 : fmin(0.25, surface->resolution / 40.0);
}

// The survey from time 0 stands unless the surface has left it by the start time. A periodic surface is then
// framed alike whenever a run starts.
wg_status extent_measure(const surface *surface, const point_source *source, const extent_desc *desc,
                         extent *extent, wg_error *error) {
    if (surface->data) {
        measure_data(surface, desc, extent);
        return WG_OK;
    }
    survey early = {.walls = desc->walls};
    survey late = {.walls = desc->walls};
    const bool animated = source ? source->animated : surface_uses_time(surface);
    const bool starts_late = survey_start(desc->start_time) != 0;
    wg_status status = survey_take(surface, source, 0, &early, error);
    if (status == WG_OK && animated && !surface->is_basic && starts_late)
        status = survey_take(surface, source, desc->start_time, &late, error);
    if (status == WG_OK)
        derive(surface, boxes_differ(&early, &late) ? &late : &early, desc, extent);
    if (status == WG_OK && surface->is_basic && surface->part_count > 1) {
        // A morph outlasts the survey, but all its functions fit the unit cube.
        extent->box.lower = vec3_of(-1, -1, -1);
        extent->box.upper = vec3_of(1, 1, 1);
        extent->box.radius = 1.75;
    }
    free(early.points);
    free(late.points);
    return status;
}

extent extent_of_box(const box *box) {
    extent whole = {.box = *box, .is_found = true, .color_lower = box->lower, .color_upper = box->upper};
    box_fit_radius(&whole.box);
    whole.span = 2 * whole.box.radius;
    return whole;
}

// A height field's cubes take the larger of its two steps.
static double shown_span(const extent *extent, const surface *surface, vec3 scale) {
    const vec3 size = vec3_mul(vec3_sub(extent->box.upper, extent->box.lower), scale);
    const double own_size = vec3_length(box_shown_size(&extent->box));
    const double step_span =
        surface_is_height_field(surface)
            ? fmax(size.at[surface_variable_axis(surface, 0)], size.at[surface_variable_axis(surface, 1)])
            : 0;
    if (step_span > 0)
        return step_span;
    return own_size > 0 ? extent->span * (vec3_length(size) / own_size) : extent->span;
}

double extent_cube_edge(const extent *extent, const surface *surface, vec3 scale) {
    const double steps = fmax(surface_step_count(surface, 0), surface_step_count(surface, 1));
    return shown_span(extent, surface, scale) / steps;
}
