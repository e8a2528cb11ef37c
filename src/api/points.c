#include "api/points.h"

#include "api/kernel_points.h"
#include "grid/marks_check.h"
#include "grid/readback.h"
#include "grid/validate.h"

wg_status check_evaluation(const shape *shape, wg_evaluation evaluation, double time, wg_error *error) {
    if ((unsigned)evaluation > WG_EVALUATE_AUTO)
        return fail_input(error, "the evaluation is not one that exists");
    if (!isfinite(time))
        return fail_input(error, "the time must be finite");
    if (shape->kernel && evaluation != WG_EVALUATE_GPU && evaluation != WG_EVALUATE_AUTO)
        return fail_input(error, "a kernel runs on the GPU alone: leave the evaluation at its default");
    return shape_check(shape, time, error);
}

// Fills in the default number of rows.
static wg_status check_rows(uint32_t resolution, wg_evaluate_desc *desc, size_t capacity, wg_error *error) {
    if (desc->reserved != 0)
        return fail_input(error, "the reserved field of wg_evaluate_desc must be 0");
    if (desc->first_row >= resolution || desc->row_count > resolution - desc->first_row)
        return fail_input(error, "the rows asked for lie outside the grid's %u", resolution);
    desc->row_count = desc->row_count ? desc->row_count : resolution - desc->first_row;
    if ((uint64_t)3 * resolution * desc->row_count > capacity)
        return fail_input(error, "%u rows of %u points do not fit in %zu floats", desc->row_count, resolution,
                          capacity);
    return WG_OK;
}

wg_status shape_evaluate(wg_context *context, const shape *shape, const wg_evaluate_desc *desc, float *points,
                         size_t capacity, wg_error *error) {
    const surface *surface = &shape->surface;
    wg_evaluate_desc asked = *desc;
    if (shape_is_implicit(shape))
        return fail_input(error, "an implicit surface has no grid of points to evaluate");
    if (shape->marks.kind == MARKS_ARROWS)
        return fail_input(error, "arrows have no grid of points to evaluate");
    TRY(check_evaluation(shape, asked.evaluation, asked.time, error));
    TRY(check_rows(surface->resolution, &asked, capacity, error));
    const grid_tile rows = grid_rows(surface, asked.first_row, asked.row_count);
    if (asked.evaluation == WG_EVALUATE_CPU)
        return grid_evaluate(NULL, surface, asked.time, asked.evaluation, &rows, points, error);
    if (!context)
        return fail_input(error, "evaluating on the GPU needs a context, but it is NULL");
    shape_notes relay;
    const wg_notes *notes = shape_notes_open(&relay, shape, &context->gpu->notes);
    if (shape->kernel)
        return kernel_read_rows(context, shape, &asked, notes, points, error);
    pipelines_trim(&context->grid->pipelines);
    const spot_check check = {asked.time, asked.evaluation, shape->field, .notes = notes};
    TRY(grid_spot_check(context->grid, surface, &check, &context->checks, error));
    struct surface chosen = *surface;
    const wg_evaluation evaluation =
        choose_evaluation(context->gpu, &context->checks, asked.evaluation, &chosen);
    return grid_evaluate(context->grid, &chosen, asked.time, evaluation, &rows, points, error);
}

wg_status shape_validate(wg_context *context, const shape *shape, const wg_validate_desc *desc,
                         wg_validation *result, lattice_validation *lattice, wg_error *error) {
    if (shape->kernel)
        return fail_input(error,
                          "a kernel has no reference to be validated against: compare its results with "
                          "values of your own");
    TRY(check_evaluation(shape, desc->evaluation, desc->time, error));
    if (!(desc->tolerance >= 0))
        return fail_input(error, "the tolerance must not be negative");
    wg_validate_desc asked = *desc;
    asked.tolerance = asked.tolerance > 0 ? asked.tolerance : 1e-5;
    pipelines_trim(&context->grid->pipelines);
    if (shape_is_implicit(shape))
        return lattice_validate(context->grid, &shape->implicit, &asked, result, lattice, error);
    if (shape->marks.kind == MARKS_ARROWS)
        return arrows_validate(context->grid, &shape->marks, &asked, result, error);
    return grid_validate(context->grid, &shape->surface, &shape->field, &asked, result, error);
}
