#include "sim/measure.h"

#include "core/scalar.h"
#include "sim/run.h"
#include "sim/transfer.h"

enum { LOOKS_AHEAD = 4, MOST_STEPS_AHEAD = 240, COST_OF_LOOPS = 256 };
static const double seconds_ahead = 2, threads_ahead = 3e7;

// A stray particle may not pull the frame further than this many standard deviations, once the motion has
// begun.
static const double widest_spread = 3.5;

// ---- How far to look ----

static double cost_of(const sim_program *program, size_t first, size_t end) {
    double cost = 0;
    for (size_t k = first; k < end; k += 1 + program->passes.items[k].typed.length) {
        const sim_pass *pass = &program->passes.items[k];
        const double threads = (double)pass->threads[0] * pass->threads[1] * pass->threads[2];
        cost += pass->typed.times * cost_of(program, k + 1, k + 1 + pass->typed.length);
        cost +=
            pass->kernel ? fmax(threads * (pass->kernel->interface.has_loops ? COST_OF_LOOPS : 1), 1e4) : 0;
    }
    return cost;
}

static uint64_t steps_ahead(const sim_program *program) {
    const double affordable =
        threads_ahead / fmax(cost_of(program, program->first_step_pass, program->passes.count), 1);
    return (uint64_t)fmax(1, fmin(fmin(affordable, seconds_ahead / program->dt), MOST_STEPS_AHEAD));
}

// ---- The numbers' ranges ----

typedef struct range {
    double low, high; // it is empty while `low` is above `high`
} range;

// Of one number in each of `count` elements. It leaves out what is not finite.
static void widen(range *found, const uint8_t *first, const sim_resource *resource, wg_scalar type,
                  size_t count, bool drops_strays) {
    double low = INFINITY, high = -INFINITY, mean = 0, squares = 0, seen = 0;
    for (size_t n = 0; n < count; n++) {
        const double value = scalar_load(type, first + n * resource->element_size);
        if (!(fabs(value) < 1e30))
            continue;
        low = MIN(low, value);
        high = MAX(high, value);
        const double off = value - mean;
        mean += off / ++seen;
        squares += off * (value - mean);
    }
    const double reach = drops_strays ? widest_spread * sqrt(squares / fmax(seen, 1)) : INFINITY;
    if (seen > 0)
        *found =
            (range){fmin(found->low, fmax(low, mean - reach)), fmax(found->high, fmin(high, mean + reach))};
}

typedef struct surveyor {
    const sim_view *view;
    sim_state *state;
    range places[3], values;
} surveyor;

wg_status view_count_elements(sim_state *state, const sim_view *view, size_t *count, wg_error *error) {
    uint32_t appended = UINT32_MAX;
    if (view->shown.is_counted)
        TRY(sim_download(state, view->program->resources.items[view->field.resource].counter, &appended,
                         error));
    *count = MIN(view->shown.count, appended);
    return WG_OK;
}

static wg_status look_at(surveyor *survey, const sim_field *field, range *ranges, bool drops_strays,
                         wg_error *error) {
    const sim_resource *resource = &survey->view->program->resources.items[field->resource];
    size_t count = 0;
    TRY(view_count_elements(survey->state, survey->view, &count, error));
    uint8_t *elements = malloc(resource->count * resource->element_size);
    const wg_status status =
        elements ? sim_download(survey->state, field->resource, elements, error) : fail_memory(error);
    for (size_t k = 0; k < field->count && status == WG_OK; k++) {
        const size_t offset = survey->view->first * resource->element_size +
                              resource_packed_offset(resource, field->components[k]);
        widen(&ranges[k], elements + offset, resource, resource->scalars[field->components[k]], count,
              drops_strays);
    }
    free(elements);
    return status;
}

static wg_status take_survey(surveyor *survey, uint64_t start, wg_error *error) {
    const sim_view *view = survey->view;
    const uint64_t ahead = steps_ahead(view->program), looks = MIN(ahead, LOOKS_AHEAD);
    for (uint64_t look = 0; look <= looks; look++) {
        TRY(sim_reach(survey->state, start + ahead * look / looks, NULL, error));
        if (view->shown.kind != FORMULA_AS_IMAGE)
            TRY(look_at(survey, &view->field, survey->places,
                        view->shown.kind == FORMULA_AS_POINTS && look > 0, error));
        if (view->shown.paint == PAINT_VALUES)
            TRY(look_at(survey, &view->paint, &survey->values, false, error));
    }
    return WG_OK;
}

// ---- The extent ----

// What has not varied yet gets some room to do so.
static range rounded(range found, range if_flat) {
    const double size = found.high - found.low;
    if (size > 0)
        return (range){-round_up(-found.low, size), round_up(found.high, size)};
    const double level = size == 0 ? found.low : 0;
    return (range){level + if_flat.low, level + if_flat.high};
}

static box box_of(const surveyor *survey) {
    const shown_state *shown = &survey->view->shown;
    if (shown->kind == FORMULA_AS_POINTS) {
        box made = {0};
        for (size_t axis = 0; axis < survey->view->field.count; axis++) {
            const range side = rounded(survey->places[axis], (range){0, 0});
            made.lower.at[axis] = side.low;
            made.upper.at[axis] = side.high;
        }
        return made;
    }
    const range heights =
        shown->kind == FORMULA_AS_HEIGHTS ? rounded(survey->places[0], (range){-0.25, 0.25}) : (range){0, 0};
    box made = box_of_point(view_grid_point(shown, -0.5, -0.5, heights.low));
    box_include(&made, view_grid_point(shown, shown->size[0] - 0.5, shown->size[1] - 0.5, heights.high));
    return made;
}

// As a share of the box's radius: small enough for there to be room between them.
static double particle_edge(const shown_state *shown) {
    const double count = (double)shown->count;
    return fmin(0.05, shown->is_flat ? 0.5 / sqrt(count) : 0.22 / cbrt(count));
}

static void derive(const surveyor *survey, const extent_desc *desc, extent *extent) {
    const shown_state *shown = &survey->view->shown;
    box box = box_of(survey);
    box_choose_scale(&box, desc->up_axis, shown->kind == FORMULA_AS_HEIGHTS,
                     shown->is_flat ? WG_ASPECT_TRUE : desc->aspect);
    box_fit_radius(&box);
    const range values = rounded(survey->values, (range){0, 1});
    *extent = (struct extent){.box = box,
                              .is_found = shown->kind == FORMULA_AS_IMAGE ||
                                          survey->places[0].low <= survey->places[0].high,
                              .color_lower = box.lower,
                              .color_upper = box.upper,
                              .span = 2,
                              .own_values = {values.low, values.high}};
    if (shown->kind == FORMULA_AS_POINTS)
        extent->span = shown_columns(shown) * box.radius *
                       (shown->cubes_across ? 2.0 / shown->cubes_across : particle_edge(shown));
}

wg_status view_measure(gpu *gpu, const sim_view *view, const extent_desc *desc, extent *extent,
                       wg_error *error) {
    const range empty = {INFINITY, -INFINITY};
    surveyor survey = {.view = view, .places = {empty, empty, empty}, .values = empty};
    uint64_t start = 0;
    TRY(sim_steps_at(view->program, desc->start_time, &start, error));
    if (view->shown.kind != FORMULA_AS_IMAGE || view->shown.paint == PAINT_VALUES) {
        TRY(sim_state_create(gpu, view->program, NULL, &survey.state, error));
        const wg_status status = take_survey(&survey, start, error);
        sim_state_destroy(survey.state);
        TRY(status);
    }
    derive(&survey, desc, extent);
    return WG_OK;
}
