#include "api/surface.h"

#include "grid/readback.h"
#include "grid/spot_check.h"
#include "grid/validate.h"

wg_status check_evaluation(const wg_surface *surface, wg_evaluation evaluation, double time,
                           wg_error *error) {
    if ((unsigned)evaluation > WG_EVALUATE_CPU)
        return fail_input(error, "the evaluation is not one that exists");
    if (!isfinite(time))
        return fail_input(error, "the time must be finite");
    if (surface->kernel && evaluation != WG_EVALUATE_GPU)
        return fail_input(error, "a kernel runs on the GPU alone: leave out --evaluate");
    return WG_OK;
}

wg_status wg_evaluate(wg_context *context, wg_surface *surface, const wg_evaluate_desc *desc, float *points,
                      size_t capacity, wg_error *error) {
    wg_evaluate_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    REQUIRE_ARGUMENTS(surface && points);
    if (ours.reserved != 0)
        return fail_input(error, "the reserved field of wg_evaluate_desc must be 0");
    TRY(check_evaluation(surface, ours.evaluation, ours.time, error));
    const uint32_t resolution = surface->base.resolution;
    if (ours.first_row >= resolution || ours.row_count > resolution - ours.first_row)
        return fail_input(error, "the rows asked for lie outside the grid's %u", resolution);
    ours.row_count = ours.row_count ? ours.row_count : resolution - ours.first_row;
    if ((uint64_t)3 * resolution * ours.row_count > capacity)
        return fail_input(error, "%u rows of %u points do not fit in %zu floats", ours.row_count, resolution,
                          capacity);

    const grid_tile rows = grid_rows(&surface->base, ours.first_row, ours.row_count);
    if (ours.evaluation == WG_EVALUATE_CPU)
        return grid_evaluate(NULL, &surface->base, ours.time, ours.evaluation, &rows, points, error);
    REQUIRE_ARGUMENTS(context);
    if (surface->kernel)
        return kernel_read_rows(context, surface, &ours, false, points, error);
    TRY(grid_spot_check(context->grid, &surface->base, &(spot_check){.time = ours.time}, error));
    return grid_evaluate(context->grid, &surface->base, ours.time, ours.evaluation, &rows, points, error);
}

wg_status wg_validate(wg_context *context, wg_surface *surface, const wg_validate_desc *desc,
                      wg_validation *result, wg_error *error) {
    REQUIRE_ARGUMENTS(context && surface);
    wg_validate_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_validation found = {0};
    TRY(WRITE_STRUCT(result, &found, error));
    if (surface->kernel)
        return fail_input(error,
                          "a kernel has no reference to be validated against: compare it with expected "
                          "values by `wavegrid kernel --expect`");
    TRY(check_evaluation(surface, ours.evaluation, ours.time, error));
    if (!(ours.tolerance >= 0))
        return fail_input(error, "the tolerance must not be negative");
    ours.tolerance = ours.tolerance > 0 ? ours.tolerance : 1e-5;
    TRY(grid_validate(context->grid, &surface->base, &ours, &found, error));
    return WRITE_STRUCT(result, &found, error);
}
