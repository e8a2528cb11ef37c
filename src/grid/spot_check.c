#include "grid/spot_check.h"

#include "core/number.h"
#include "grid/readback.h"
#include "scene/surface/deviation.h"

// Up to this resolution doubles cost so little that any flaw is worth them.
enum { LARGEST_SMALL_GRID = 2048 };

// The host works out a step of a formula for this many points in the time that a driver takes to compile it.
enum { POINTS_PER_COMPILE = 1 << 18 };

// A surface that moves is checked again after this many seconds, which fall in step with no period.
static const double later = 7.787;

// In shares of the picture, an error that no shading shows.
#define LEAST_GRAIN 2e-5

typedef struct findings {
    const field_of_view *field;
    grid_tile tile;
    const float *found; // the device's points; NULL if it has no part

    uint64_t points, holes;
    uint64_t visible; // out by more than VISIBLE_SHARE
    uint64_t grainy;  // out by a share of a cell that would roughen the shading
    uint64_t probed, beyond_doubles;
} findings;

static bool is_within(vec3 a, vec3 b, vec3 lengths, double share) {
    return fabs(a.x - b.x) <= share * lengths.x && fabs(a.y - b.y) <= share * lengths.y &&
           fabs(a.z - b.z) <= share * lengths.z;
}

static void compare_point(findings *seen, const surface_moment *moment, const uint32_t index[2], vec3 found,
                          vec3 exact) {
    if (is_within(found, exact, seen->field->lengths, LEAST_GRAIN))
        return; // as nearly all are
    const double share = deviation(moment->surface, seen->field, found, exact);
    if (share > VISIBLE_SHARE && lies_nearby(moment, seen->field, index, found))
        return;
    const double grain = fmin(fmax(0.01 / moment->surface->resolution, LEAST_GRAIN), VISIBLE_SHARE);
    seen->grainy += share > grain;
    seen->visible += share > VISIBLE_SHARE;
}

static void examine_row(void *user, const surface_moment *moment, uint32_t row, const double *points) {
    findings *seen = user;
    const vec3 origin = moment->surface->placement.origin;
    const vec3 unit = placement_unit(&moment->surface->placement);
    for (uint32_t column = 0; column < seen->tile.columns; column++, seen->points++) {
        const uint32_t index[2] = {column * seen->tile.stride, row * seen->tile.stride};
        const vec3 exact = vec3_load(points + (size_t)3 * column);
        seen->holes += isnan(exact.x) != 0;
        if (seen->found) {
            const float *found = seen->found + 3 * ((size_t)row * seen->tile.columns + column);
            const vec3 placed = vec3_load_floats(found);
            compare_point(seen, moment, index, vec3_add(origin, vec3_mul(placed, unit)), exact);
        }
        if (seen->points % 97 == 0 && !isnan(exact.x)) { // bounds are slow
            seen->probed++;
            seen->beyond_doubles += is_beyond_doubles(moment, seen->field, index);
        }
    }
}

static wg_status examine(grid *grid, const surface *surface, const spot_check *check, double time,
                         findings *seen, wg_error *error) {
    // It runs whenever a slider moves, so a costly formula gets a smaller sample.
    const uint32_t stride = divide_up(surface->resolution, surface_cost(surface) < 300 ? 200 : 50);
    const uint32_t side = divide_up(surface->resolution, stride);
    *seen = (findings){.field = &check->field, .tile = {0, 0, side, side, stride}};
    if (check->evaluation != WG_EVALUATE_CPU)
        TRY(grid_read_tile(grid, surface, time, &seen->tile, &seen->found, &(size_t){0}, error));
    return reference_visit(surface, time, &seen->tile, examine_row, seen, error);
}

static bool is_flawed(const findings *seen, uint32_t resolution) {
    if (resolution > LARGEST_SMALL_GRID)
        return seen->visible > seen->points / 1000;
    return seen->visible > 0 || seen->grainy > (seen->points - seen->holes) / 4;
}

static bool is_new(uint64_t *remark_id, uint64_t id) {
    const bool differs = *remark_id != id;
    *remark_id = id;
    return differs;
}

bool device_has_doubles(const gpu *gpu, const surface *surface) {
    bool has_all = gpu->has_float64;
    for (size_t k = 0; k < surface->part_count; k++)
        has_all = has_all && formula_has_doubles(surface->parts[k].formula);
    return has_all;
}

// The device's doubles must pass the test that its floats failed.
static wg_status try_doubles(grid *grid, surface surface, const spot_check *check, double time,
                             precision *needed, wg_error *error) {
    *needed = NEEDS_HOST_DOUBLES;
    if (!device_has_doubles(grid->gpu, &surface))
        return WG_OK;
    surface.in_doubles = true;
    surface.placement.origin = check->field.middle;
    for (size_t axis = 0; axis < 3; axis++)
        surface.placement.exponents[axis] = ilogb(check->field.lengths.at[axis]);
    findings seen;
    TRY(examine(grid, &surface, check, time, &seen, error));
    *needed = is_flawed(&seen, surface.resolution) ? NEEDS_HOST_DOUBLES : NEEDS_DOUBLES;
    return WG_OK;
}

static void remark_on_floats(const surface *surface, const spot_check *check, const findings *seen,
                             spot_history *history) {
    const bool is_limited = check->is_for_picture && surface->resolution > WG_MAX_STORED_RESOLUTION;
    if (!is_new(&history->floats_remark_id, hash64(surface->code_id + check->evaluation) + is_limited))
        return;
    const char *limit = is_limited ? ", at resolution 8,192, the limit for doubles" : "";
    char off[NUMBER_TEXT_SIZE];
    char sampled[NUMBER_TEXT_SIZE];
    if (check->evaluation == WG_EVALUATE_AUTO)
        note(check->notes,
             "32-bit floats cannot hold this formula, so it is evaluated in doubles on the %s%s",
             history->precision == NEEDS_DOUBLES ? "GPU" : "CPU", limit);
    else
        note(check->notes,
             "the GPU's 32-bit floats cannot hold this formula: %s of %s sampled points are visibly off. For "
             "the true surface%s, let it switch to doubles.",
             count_format(seen->visible ? seen->visible : seen->grainy, off),
             count_format(seen->points, sampled), limit);
}

static void remark_on_reference(const surface *surface, const spot_check *check, const findings *seen,
                                spot_history *history) {
    // Bounds may be too wide, but what floats can hold, doubles can.
    const bool is_in_doubt = !seen->found || is_flawed(seen, surface->resolution);
    if (is_in_doubt && seen->beyond_doubles > seen->probed / 2 &&
        is_new(&history->doubles_remark_id, surface->code_id))
        note(check->notes, "even doubles cannot hold this formula over these ranges, so its points may show "
                           "rounding in place of its shape");
    char holes[NUMBER_TEXT_SIZE];
    char points[NUMBER_TEXT_SIZE];
    if (check->is_for_picture && seen->holes > 0 && is_new(&history->holes_remark_id, surface->code_id))
        note(check->notes, "%s of %s %spoints are holes (undefined or infinite), and are not drawn",
             count_format(seen->holes, holes), count_format(seen->points, points),
             seen->tile.stride == 1 ? "" : "sampled ");
}

// Where the check decides the points, it must not depend on what was asked before. A warning may.
static uint64_t check_id(const surface *surface, const spot_check *check) {
    const bool decides = check->evaluation == WG_EVALUATE_AUTO;
    const double time = decides && surface_uses_time(surface) ? check->time : 0;
    const uint64_t grid_id = hash64(
        hash64(hash64(surface->shape_id + surface->resolution) + surface->sampling) + check->evaluation);
    return hash_bytes(hash_bytes(grid_id, &time, sizeof time), &check->field, sizeof check->field);
}

// Points that never change are needed just once.
static bool is_quicker_on_host(const surface *surface) {
    if (surface->part_count != 1 || surface_uses_time(surface) || surface->uses_params)
        return false;
    const formula *parsed = surface->parts[0].formula;
    const double work = (double)surface_cost(surface) * surface->resolution * surface->resolution;
    return formula_size(parsed) > FORMULA_MAX_DRAWN_SIZE &&
           work <= (double)formula_cost(parsed) * POINTS_PER_COMPILE;
}

static wg_status check_on_host(const surface *surface, const spot_check *check, spot_history *history,
                               wg_error *error) {
    spot_check alone = *check;
    alone.evaluation = WG_EVALUATE_CPU;
    findings seen;
    TRY(examine(NULL, surface, &alone, check->time, &seen, error));
    remark_on_reference(surface, check, &seen, history);
    if (is_new(&history->floats_remark_id, surface->code_id))
        note(check->notes, "the formula is evaluated on the CPU instead, which is quicker");
    history->checked_id = check_id(surface, check);
    history->precision = QUICKER_ON_HOST;
    return WG_OK;
}

wg_status grid_spot_check(grid *grid, const surface *surface, const spot_check *check, spot_history *history,
                          wg_error *error) {
    if (history->checked_id == check_id(surface, check))
        return WG_OK;
    if (check->evaluation == WG_EVALUATE_AUTO && is_quicker_on_host(surface))
        return check_on_host(surface, check, history, error);
    findings seen = {0};
    double time = check->time;
    if (!surface->is_basic) {
        TRY(examine(grid, surface, check, time, &seen, error));
        remark_on_reference(surface, check, &seen, history);
    }
    if (seen.found && surface_uses_time(surface) && !is_flawed(&seen, surface->resolution)) {
        time += later;
        TRY(examine(grid, surface, check, time, &seen, error));
    }
    precision needed = is_flawed(&seen, surface->resolution) ? NEEDS_DOUBLES : FLOATS_SUFFICE;
    if (needed != FLOATS_SUFFICE && check->evaluation == WG_EVALUATE_AUTO)
        TRY(try_doubles(grid, *surface, check, time, &needed, error));
    history->checked_id = check_id(surface, check);
    history->precision = needed;
    if (needed != FLOATS_SUFFICE)
        remark_on_floats(surface, check, &seen, history);
    return WG_OK;
}

wg_evaluation choose_evaluation(const gpu *gpu, const spot_history *history, wg_evaluation asked,
                                surface *surface) {
    const bool switches =
        asked == WG_EVALUATE_AUTO && history->precision != FLOATS_SUFFICE && surface->part_count > 0;
    surface->in_doubles = switches && history->precision == NEEDS_DOUBLES && device_has_doubles(gpu, surface);
    if (asked != WG_EVALUATE_AUTO)
        return asked;
    return switches && !surface->in_doubles ? WG_EVALUATE_CPU : WG_EVALUATE_GPU;
}
