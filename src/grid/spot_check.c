#include "grid/spot_check.h"

#include "core/number.h"
#include "grid/readback.h"
#include "grid/validate.h"

// What could show in a picture.
static const double tolerance = 1e-3;

static uint64_t check_id(const surface *surface, const spot_check *check) {
    return hash64(surface->shape_id + check->evaluation);
}

static void remark_on_floats(spot_history *history, const wg_notes *notes, const surface *surface,
                             const wg_validation *found, uint32_t side) {
    // A few lines of points on jumps or poles are to be expected.
    const bool too_sensitive = found->ill_conditioned > MAX(found->points / 10, (uint64_t)4 * side);
    if ((found->wrong == 0 && !too_sensitive) || history->floats_remark_id == surface->code_id)
        return;
    history->floats_remark_id = surface->code_id;
    char disagreeing[NUMBER_TEXT_SIZE];
    char sampled[NUMBER_TEXT_SIZE];
    note(notes,
         "the GPU's 32-bit floats cannot hold this formula: %s of %s sampled points disagree with the "
         "double-precision reference. For the true surface, to resolution 8,192, evaluate on the CPU.",
         count_format(found->wrong + found->ill_conditioned, disagreeing),
         count_format(found->points, sampled));
}

static void remark_on_holes(spot_history *history, const wg_notes *notes, const surface *surface,
                            const wg_validation *found, bool saw_all) {
    if (found->holes == 0 || history->holes_remark_id == surface->code_id)
        return;
    history->holes_remark_id = surface->code_id;
    char holes[NUMBER_TEXT_SIZE];
    char points[NUMBER_TEXT_SIZE];
    note(notes, "%s of %s %spoints are holes (undefined or infinite), and are not drawn",
         count_format(found->holes, holes), count_format(found->points, points), saw_all ? "" : "sampled ");
}

wg_status grid_spot_check(grid *grid, const surface *surface, const spot_check *check, spot_history *history,
                          wg_error *error) {
    if (surface->is_basic || history->checked_id == check_id(surface, check))
        return WG_OK;
    // It runs whenever a slider moves, so a costly formula gets a smaller sample.
    const uint32_t stride = divide_up(surface->resolution, surface_cost(surface) < 300 ? 200 : 50);
    const uint32_t side = divide_up(surface->resolution, stride);
    const uint32_t most_rows = grid_rows_per_trip(grid->gpu, side);
    const wg_validate_desc desc = {.time = check->time, .evaluation = check->evaluation};
    wg_validation found = {.tolerance = tolerance};
    for (uint32_t row = 0; row < side; row += most_rows) {
        const grid_tile tile = {0, row * stride, side, MIN(most_rows, side - row), stride};
        TRY(grid_check_tile(grid, surface, &desc, &tile, &found, error));
    }
    history->checked_id = check_id(surface, check);
    if (check->evaluation != WG_EVALUATE_CPU)
        remark_on_floats(history, check->notes, surface, &found, side);
    if (check->count_holes)
        remark_on_holes(history, check->notes, surface, &found, stride == 1);
    return WG_OK;
}
