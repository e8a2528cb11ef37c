// Reading and measuring the points of a surface that a kernel fills.
#include "api/surface.h"

#include "core/number.h"
#include "grid/readback.h"

#include <stdlib.h>

enum { SURVEY_ROWS = 33 };

wg_status kernel_slot_fill(kernel_slot *slot, gpu *gpu, const wg_surface *surface, double time, bool quietly,
                           wg_error *error) {
    const uint32_t resolution = surface->base.resolution;
    if (slot->runner && slot->kernel_id == surface->kernel_id && slot->resolution == resolution &&
        (slot->has_spoken || quietly))
        return WG_OK;
    surface_runner *runner = NULL;
    TRY(surface_runner_create(gpu, surface->kernel, resolution, time, quietly ? NULL : &gpu->notes, &runner,
                              error));
    kernel_slot_clear(slot, gpu);
    *slot = (kernel_slot){runner, surface->kernel_id, resolution, .has_spoken = !quietly};
    return WG_OK;
}

void kernel_slot_clear(kernel_slot *slot, gpu *gpu) {
    if (slot->runner) {
        gpu_wait_idle(gpu);
        surface_runner_destroy(slot->runner);
    }
    *slot = (kernel_slot){0};
}

// A kernel fills the whole grid at once, so rows asked for in turn come from one run.
wg_status kernel_read_rows(wg_context *context, const wg_surface *surface, const wg_evaluate_desc *desc,
                           bool quietly, float *points, wg_error *error) {
    kernel_slot *slot = context->kernel;
    TRY(kernel_slot_fill(slot, context->gpu, surface, desc->time, quietly, error));
    if (!slot->has_run || slot->time != desc->time) {
        TRY(gpu_begin(&context->commands, error));
        surface_runner_record(slot->runner, &context->commands, desc->time);
        TRY(gpu_run(&context->commands, error));
        slot->has_run = true;
        slot->time = desc->time;
    }
    const size_t columns = surface->base.resolution;
    return grid_read_buffer(context->grid, surface_runner_points(slot->runner), desc->first_row * columns,
                            desc->row_count * columns, points, error);
}

typedef struct kernel_survey {
    wg_context *context;
    const wg_surface *surface;
    float *rows; // SURVEY_ROWS of them, spread over the grid
} kernel_survey;

static size_t nearest_index(double place, size_t count) {
    return (size_t)lround(place * (double)(count - 1));
}

static wg_status read_survey_rows(void *user, double time, wg_error *error) {
    const kernel_survey *survey = user;
    const size_t resolution = survey->surface->base.resolution;
    for (size_t k = 0; k < SURVEY_ROWS; k++) {
        const wg_evaluate_desc desc = {.time = time,
                                       .first_row =
                                           (uint32_t)nearest_index((double)k / (SURVEY_ROWS - 1), resolution),
                                       .row_count = 1};
        TRY(kernel_read_rows(survey->context, survey->surface, &desc, true, survey->rows + 3 * resolution * k,
                             error));
    }
    return WG_OK;
}

static vec3 survey_point(void *user, double s, double t) {
    const kernel_survey *survey = user;
    const size_t resolution = survey->surface->base.resolution;
    const float *point =
        survey->rows + 3 * (nearest_index(s, resolution) + resolution * nearest_index(t, SURVEY_ROWS));
    return vec3_of(point[0], point[1], point[2]);
}

wg_status kernel_frame(wg_context *context, wg_surface *surface, wg_error *error) {
    REQUIRE_ARGUMENTS(context);
    kernel_survey survey = {context, surface,
                            calloc(surface->base.resolution, (size_t)SURVEY_ROWS * POINT_BYTES)};
    if (!survey.rows)
        return fail_memory(error);
    const point_source source = {read_survey_rows, survey_point, &survey,
                                 surface_kernel_uses_time(surface->kernel)};
    const wg_status status =
        framing_measure(&surface->base, &source, surface->start_time, &surface->framing, error);
    kernel_slot_clear(context->kernel, context->gpu);
    free(survey.rows);
    return status;
}
