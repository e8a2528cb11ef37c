#include "api/kernel_points.h"

#include "api/shown_points.h"
#include "core/number.h"
#include "grid/readback.h"
#include "sim/health.h"
#include "sim/measure.h"

#include <stdlib.h>

enum { SURVEY_ROWS = 33 };

wg_status kernel_check_resolution(uint32_t resolution, wg_error *error) {
    if (resolution > WG_MAX_STORED_RESOLUTION)
        return fail_input(error, "resolution %u is past the limit of 8,192 for a kernel's surface",
                          resolution);
    return WG_OK;
}

// A kernel fills the whole grid at once, so rows asked for in turn come from one run.
static wg_status make_points(wg_context *context, const shape *shape, double time, const wg_notes *notes,
                             wg_error *error) {
    kernel_slot *slot = &context->kernel;
    TRY(kernel_slot_fill(slot, context->gpu, &(kernel_use){.shape = shape, .time = time, .notes = notes},
                         error));
    if (slot->state)
        TRY(sim_watch(slot->state, &slot->view, notes, error));
    if (slot->has_run)
        return WG_OK;
    TRY(gpu_begin(&context->commands, error));
    kernel_slot_record(slot, &context->commands);
    if (slot->runner)
        surface_runner_record_fetch(slot->runner, &context->commands);
    TRY(gpu_run(&context->commands, error));
    if (slot->runner)
        TRY(surface_runner_check(slot->runner, notes, error));
    slot->has_run = true;
    return WG_OK;
}

// Rows past those of a simulation's grid are holes.
wg_status kernel_read_rows(wg_context *context, const shape *shape, const wg_evaluate_desc *desc,
                           const wg_notes *notes, float *points, wg_error *error) {
    TRY(make_points(context, shape, desc->time, notes, error));
    const size_t columns = shape->surface.resolution, rows = surface_side(&shape->surface, 1);
    const size_t stored = desc->first_row < rows ? MIN(desc->row_count, rows - desc->first_row) : 0;
    for (size_t k = 3 * stored * columns; k < 3 * columns * desc->row_count; k++)
        points[k] = NAN;
    return stored == 0 ? WG_OK
                       : grid_read_buffer(context->grid, kernel_slot_points(&context->kernel),
                                          desc->first_row * columns, stored * columns, points, error);
}

wg_status shown_points_read(wg_context *context, const shape *shape, double time, shown_points *out,
                            wg_error *error) {
    shape_notes relay;
    *out = (shown_points){.count = shape->shown.count};
    TRY(make_points(context, shape, time, shape_notes_open(&relay, shape, &context->gpu->notes), error));
    const gpu_buffer *buffer = kernel_slot_points(&context->kernel);
    out->places = malloc(buffer->size);
    if (!out->places)
        return fail_memory(error);
    TRY(grid_read_buffer(context->grid, buffer, 0, buffer->size / POINT_BYTES, *out->places, error));
    const size_t places = (size_t)shape->surface.resolution * shape->surface.rows;
    out->paint = shape->shown.paint == PAINT_NONE ? NULL : out->places + places;
    while (shape->shown.is_counted && out->count > 0 && isnan(out->places[out->count - 1][0]))
        out->count--;
    return WG_OK;
}

typedef struct kernel_survey {
    wg_context *context;
    const shape *shape;
    float *rows; // SURVEY_ROWS of them, spread over the grid
} kernel_survey;

static size_t nearest_index(double place, size_t count) {
    return (size_t)lround(place * (double)(count - 1));
}

static wg_status read_survey_rows(void *user, double time, wg_error *error) {
    const kernel_survey *survey = user;
    const size_t resolution = survey->shape->surface.resolution;
    for (size_t k = 0; k < SURVEY_ROWS; k++) {
        const wg_evaluate_desc desc = {.time = time,
                                       .first_row =
                                           (uint32_t)nearest_index((double)k / (SURVEY_ROWS - 1), resolution),
                                       .row_count = 1};
        TRY(kernel_read_rows(survey->context, survey->shape, &desc, NULL, survey->rows + 3 * resolution * k,
                             error));
    }
    return WG_OK;
}

static vec3 survey_point(void *user, double s, double t) {
    const kernel_survey *survey = user;
    const size_t resolution = survey->shape->surface.resolution;
    const float *point =
        survey->rows + 3 * (nearest_index(s, resolution) + resolution * nearest_index(t, SURVEY_ROWS));
    return vec3_load_floats(point);
}

wg_status kernel_measure(void *context, const shape *shape, const extent_desc *desc, extent *extent,
                         wg_error *error) {
    if (!context)
        return fail_input(error, "a kernel's surface is measured on a device, but the context is NULL");
    if (shape->sim) {
        const sim_view view = shape_view(shape);
        return view_measure(((wg_context *)context)->gpu, &view, desc, extent, error);
    }
    kernel_survey survey = {context, shape,
                            calloc(shape->surface.resolution, (size_t)SURVEY_ROWS * POINT_BYTES)};
    if (!survey.rows)
        return fail_memory(error);
    const point_source source = {read_survey_rows, survey_point, &survey, shape->kernel_uses_time};
    const wg_status status = extent_measure(&shape->surface, &source, desc, extent, error);
    kernel_slot_clear(&survey.context->kernel, survey.context->gpu);
    free(survey.rows);
    return status;
}
