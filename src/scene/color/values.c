#include "scene/color/values.h"

#include "scene/surface/survey.h"

#include <stdlib.h>

enum { LATTICE_SIDE = 33, LATTICE_TIMES = 8, MOST_MARKS_SAMPLED = 8192 };

// It is empty while `low` is above `high`.
typedef struct span {
    double low, high;
} span;

static const span empty_span = {INFINITY, -INFINITY};

// A hole changes nothing.
static span widened(span found, double value) {
    return (span){fmin(found.low, value), fmax(found.high, value)};
}

// ---- Measuring a formula's values ----

typedef struct sampler {
    const shape *shape;
    const double *params;
    surface_moment moment;
} sampler;

static double value_at(const shape *shape, double u, double v, vec3 point) {
    double outputs[3] = {NAN};
    if (!isnan(point.x) && (!shape->is_cut || box_holds(&shape->cut, point)))
        formula_evaluate(shape->coloring.evaluator, (const double[]){u, v, point.x, point.y, point.z}, 1,
                         outputs);
    return outputs[0];
}

static double between(const double ends[2], double share) {
    return ends[0] * (1 - share) + ends[1] * share;
}

static wg_status set_time(void *user, double time, wg_error *error) {
    (void)error;
    sampler *at = user;
    at->moment = surface_at(&at->shape->surface, time);
    formula_evaluator_set(at->shape->coloring.evaluator, time, at->params);
    return WG_OK;
}

static vec3 value_as_height(void *user, double s, double t) {
    const sampler *at = user;
    const double u = between(at->shape->surface.range[0], s);
    const double v = between(at->shape->surface.range[1], t);
    vec3 point;
    surface_evaluate_row(&at->moment, &u, v, 1, point.at);
    return vec3_of(s, t, value_at(at->shape, u, v, point));
}

static bool values_move(const shape *shape) {
    return shape_moves(shape) || (shape->coloring.shows_value && formula_uses_time(shape->coloring.formula));
}

// The values are surveyed as the heights of a surface, which finds their peaks and leaves out their poles.
static wg_status survey_grid(const model *model, const shape *shape, span *found, wg_error *error) {
    sampler at = {.shape = shape, .params = model->scope.param_values};
    const point_source source = {set_time, value_as_height, &at, values_move(shape)};
    survey survey = {0};
    const wg_status status =
        survey_take(&shape->surface, &source, survey_start(model->start_time), &survey, error);
    if (survey.found)
        *found = (span){survey.lower.z, survey.is_flat[2] ? survey.lower.z : survey.upper.z};
    free(survey.points);
    return status;
}

static double value_in_space(const model *model, const shape *shape, vec3 point) {
    return shape->coloring.shows_value ? value_at(shape, point.x, point.y, point) : point.at[model->up_axis];
}

static bool is_on_face(const box *box, vec3 point, vec3 step) {
    return vec3_largest(vec3_div(vec3_sub(box->lower, point), step)) > -0.5 ||
           vec3_largest(vec3_div(vec3_sub(point, box->upper), step)) > -0.5;
}

// Where the surface crosses the lattice's edges that lead on from a corner, and a solid's cut faces.
static span add_crossings(span found, const model *model, const shape *shape, vec3 corner, vec3 step) {
    vec3 ends[4] = {corner, corner, corner, corner};
    for (size_t axis = 0; axis < 3; axis++)
        ends[axis].at[axis] = fmin(corner.at[axis] + step.at[axis], shape->extent->box.upper.at[axis]);
    double f[4];
    for (size_t k = 0; k < 4; k++)
        formula_evaluate(shape->implicit.evaluator, ends[k].at, 1, &f[k]);
    for (size_t axis = 0; axis < 3; axis++) {
        if ((f[3] < 0) == (f[axis] < 0))
            continue;
        const vec3 root = vec3_add(corner, vec3_scale(vec3_sub(ends[axis], corner), f[3] / (f[3] - f[axis])));
        found = widened(found, value_in_space(model, shape, root));
    }
    if (shape->implicit.is_solid && f[3] < 0 && is_on_face(&shape->extent->box, corner, step))
        found = widened(found, value_in_space(model, shape, corner));
    return found;
}

// An implicit surface is sampled where it crosses a lattice, and a kernel's points, which only a device has,
// are taken to be all through their box.
static span sample_box(span found, const model *model, const shape *shape, bool on_surface) {
    const box *box = &shape->extent->box;
    const double last = LATTICE_SIDE - 1;
    const vec3 step = vec3_scale(box_size(box), 1 / last);
    for (int k = 0; k < LATTICE_SIDE * LATTICE_SIDE * LATTICE_SIDE; k++) {
        const int place[3] = {k % LATTICE_SIDE, k / LATTICE_SIDE % LATTICE_SIDE,
                              k / LATTICE_SIDE / LATTICE_SIDE};
        const vec3 point = vec3_add(box->lower, vec3_mul(step, vec3_of(place[0], place[1], place[2])));
        const double u = between(shape->surface.range[0], place[0] / last);
        const double v = between(shape->surface.range[1], place[1] / last);
        found = on_surface ? add_crossings(found, model, shape, point, step)
                           : widened(found, value_at(shape, u, v, point));
    }
    return found;
}

// An arrow has the colour of its middle.
static span sample_marks(span found, const shape *shape, double time) {
    marks_set_time(&shape->marks, time);
    for (size_t k = 0; k < shape->marks.count; k += 1 + shape->marks.count / MOST_MARKS_SAMPLED) {
        const mark mark = marks_at(&shape->marks, k);
        found =
            widened(found, value_at(shape, mark.u, mark.v, vec3_scale(vec3_add(mark.from, mark.to), 0.5)));
    }
    return found;
}

typedef enum sampling { AT_MARKS, AT_ROOTS, ALL_THROUGH } sampling;

static span sample_over_time(const model *model, const shape *shape, sampling where) {
    span found = empty_span;
    for (int k = 0; k < (values_move(shape) ? LATTICE_TIMES : 1); k++) {
        const double time = survey_start(model->start_time) + k * SURVEY_SECONDS / LATTICE_TIMES;
        if (shape->coloring.shows_value)
            formula_evaluator_set(shape->coloring.evaluator, time, model->scope.param_values);
        if (where == AT_ROOTS)
            implicit_set_time(&shape->implicit, time);
        found = where == AT_MARKS ? sample_marks(found, shape, time)
                                  : sample_box(found, model, shape, where == AT_ROOTS);
    }
    return found;
}

static wg_status measure(const model *model, const shape *shape, span *found, wg_error *error) {
    *found = empty_span;
    if (shape_is_implicit(shape))
        *found = sample_over_time(model, shape, AT_ROOTS);
    else if (shape->marks.kind == MARKS_ARROWS || (shape->marks.kind == MARKS_POINTS && !shape->kernel))
        *found = sample_over_time(model, shape, AT_MARKS);
    else if (shape->surface.part_count > 0 || shape->surface.data)
        TRY(survey_grid(model, shape, found, error));
    if (found->low > found->high && shape->coloring.shows_value)
        *found = sample_over_time(model, shape, ALL_THROUGH);
    const double size = found->high - found->low;
    if (size > 0)
        *found = (span){-round_up(-found->low, size), round_up(found->high, size)};
    return WG_OK;
}

static uint64_t span_id(const model *model, const shape *shape) {
    const formula_desc value = scope_describe(&model->scope, shape_value_name(model, shape), NULL);
    uint64_t id = hash64(formula_desc_id(&value) + hash64(shape->surface.shape_id ^ shape->kernel_id));
    id = hash_bytes(id, model->scope.param_values, model->scope.param_count * sizeof(double));
    id = hash_bytes(hash_bytes(id, &shape->cut, sizeof shape->cut), &shape->extent->box, sizeof(box));
    return hash_bytes(id, &model->start_time, sizeof model->start_time);
}

static wg_status find_span(model *model, const shape *shape, span *found, wg_error *error) {
    const span *known = cache_find(&model->cache, span_id(model, shape));
    if (known) {
        *found = *known;
        return WG_OK;
    }
    TRY(measure(model, shape, found, error));
    return cache_add_copy(&model->cache, span_id(model, shape), found, sizeof *found, error);
}

// ---- The range in use ----

static span span_of_heights(const model *model, const shape *shape) {
    const dataset *data = shape->surface.data;
    if (data && data->is_image)
        return (span){data->value_range[0], data->value_range[1]};
    const size_t up = model->up_axis;
    const bool is_walled = shape->is_cut && model->walls[up].given;
    const box *box = is_walled ? &shape->cut : &shape->extent->box;
    return shape->extent->is_found ? (span){box->lower.at[up], box->upper.at[up]} : empty_span;
}

// The box of an implicit object has a margin, so a plot measures its heights.
static bool has_loose_box(const model *model, const shape *shape) {
    return shape->is_plotted && shape_is_implicit(shape) && !model->walls[model->up_axis].given &&
           (shape->coloring.map || shape->contours.count > 0);
}

// Objects that show the same thing through one map share its range, so that one legend is right for them all.
static bool share_range(const shape *a, const shape *b) {
    const char *texts[] = {a->shown.value_name ? a->shown.value_name : a->object.color_by,
                           b->shown.value_name ? b->shown.value_name : b->object.color_by};
    const bool show_alike = texts[0] && texts[1] ? strcmp(texts[0], texts[1]) == 0 : texts[0] == texts[1];
    return a->coloring.map && a->coloring.map == b->coloring.map && show_alike &&
           !b->object.color_range.given;
}

static void choose_range(const model *model, const span *own, shape *chosen) {
    span range = own[chosen - model->shapes];
    for (size_t k = 0; k < model->count; k++)
        if (share_range(chosen, &model->shapes[k]))
            range = (span){fmin(range.low, own[k].low), fmax(range.high, own[k].high)};
    if (range.low > range.high)
        range = (span){-1, 1};
    const color_map *map = chosen->coloring.map;
    if (map && map->kind == MAP_DIVERGING && range.low < 0 && range.high > 0)
        range = (span){fmin(range.low, -range.high), fmax(range.high, -range.low)};
    const optional_range *given = &chosen->object.color_range;
    chosen->value_range[0] = given->given ? given->ends[0] : range.low;
    chosen->value_range[1] = given->given ? given->ends[1] : range.high;
}

static void spread_levels(shape *shape) {
    contour_levels *levels = &shape->contours;
    for (size_t k = 0; k < levels->count && !levels->are_listed; k++)
        levels->values[k] = between(shape->value_range, (double)(k + 1) / (double)(levels->count + 1));
}

wg_status model_span_values(model *model, wg_error *error) {
    span own[WG_MAX_OBJECTS] = {{0}};
    for (size_t k = 0; k < model->count; k++) {
        const shape *shape = &model->shapes[k];
        own[k] = span_of_heights(model, shape);
        if (shape->shown.paint == PAINT_VALUES)
            own[k] = (span){shape->extent->own_values[0], shape->extent->own_values[1]};
        if (shape->object.color_range.given || !(shape->coloring.shows_value || has_loose_box(model, shape)))
            continue;
        span found = empty_span;
        TRY(shape_blame(shape, find_span(model, shape, &found, error), error));
        if (shape->coloring.shows_value || found.low <= found.high)
            own[k] = found;
    }
    FOR_EACH_SHAPE (shape, model) {
        choose_range(model, own, shape);
        spread_levels(shape);
    }
    return WG_OK;
}
