#include "api/kernel_points.h"

#include "core/number.h"
#include "grid/readback.h"

#include <stdlib.h>

enum { SURVEY_ROWS = 33 };

wg_status kernel_check_resolution(uint32_t resolution, wg_error *error) {
    if (resolution > WG_MAX_STORED_RESOLUTION)
        return fail_input(error, "resolution %u is past the limit of 8,192 for a kernel's surface",
                          resolution);
    return WG_OK;
}

// A kernel fills the whole grid at once, so rows asked for in turn come from one run.
wg_status kernel_read_rows(wg_context *context, const shape *shape, const wg_evaluate_desc *desc,
                           const wg_notes *notes, float *points, wg_error *error) {
    kernel_slot *slot = &context->kernel;
    const kernel_use use = {shape->kernel, shape->kernel_id, shape->surface.resolution, desc->time, notes};
    TRY(kernel_slot_fill(slot, context->gpu, &use, error));
    if (!slot->has_run || slot->time != desc->time) {
        TRY(gpu_begin(&context->commands, error));
        surface_runner_record(slot->runner, &context->commands, desc->time);
        surface_runner_record_fetch(slot->runner, &context->commands);
        slot->has_run = false;
        TRY(gpu_run(&context->commands, error));
        TRY(surface_runner_check(slot->runner, notes, error));
        slot->has_run = true;
        slot->time = desc->time;
    }
    const size_t columns = shape->surface.resolution;
    return grid_read_buffer(context->grid, surface_runner_points(slot->runner), desc->first_row * columns,
                            desc->row_count * columns, points, error);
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
    return vec3_of(point[0], point[1], point[2]);
}

wg_status kernel_measure(void *context, const shape *shape, const extent_desc *desc, extent *extent,
                         wg_error *error) {
    if (!context)
        return fail_input(error, "a kernel's surface is measured on a device, but the context is NULL");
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
