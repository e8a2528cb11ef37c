#include "grid/validate.h"

#include "core/number.h"
#include "grid/readback.h"
#include "scene/surface/deviation.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_SIDE = 256, TILES_ACROSS = 8 };

typedef struct comparison {
    grid *grid;
    const surface *surface;
    const field_of_view *field;
    const wg_validate_desc *desc;
    wg_validation *result;

    // The tile in hand
    const grid_tile *tile;
    const float *gpu_points;
} comparison;

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool is_hole(const double point[3]) {
    return !isfinite(point[0]) || !isfinite(point[1]) || !isfinite(point[2]);
}

static double point_error(const double gpu[3], const double cpu[3]) {
    if (is_hole(gpu) || is_hole(cpu))
        return is_hole(gpu) == is_hole(cpu) ? 0 : INFINITY;
    double error = 0;
    for (size_t axis = 0; axis < 3; axis++)
        error = MAX(error, fabs(gpu[axis] - cpu[axis]) / MAX(1, fabs(cpu[axis])));
    return error;
}

// Rounding excuses a miss only where the formula magnifies it far beyond a float's usual error. Otherwise no
// tolerance could be too tight to pass.
static bool rounding_explains(const formula_allowance *allowance, const double gpu[3], const double cpu[3],
                              double tolerance) {
    if (is_hole(gpu) || is_hole(cpu))
        return allowance->may_flip;
    for (size_t axis = 0; axis < 3; axis++) {
        const double size = MAX(1, fabs(cpu[axis]));
        const double excused = allowance->output[axis] > 1e-5 * size ? allowance->output[axis] : 0;
        if (fabs(gpu[axis] - cpu[axis]) > MAX(tolerance * size, excused))
            return false;
    }
    return true;
}

void validation_compare(wg_validation *result, const point_check *check) {
    const float *stored = check->stored;
    const double *cpu = check->exact;
    const double gpu[3] = {stored[0], stored[1], stored[2]};
    const bool unwritten = bits_of(stored[0]) == POISON_BITS || bits_of(stored[1]) == POISON_BITS ||
                           bits_of(stored[2]) == POISON_BITS;
    const double error = unwritten ? INFINITY : point_error(gpu, cpu);
    if (unwritten) {
        result->unwritten++;
    } else if (error > result->tolerance) {
        const formula_allowance allowance = check->allowance(check->user);
        if (rounding_explains(&allowance, gpu, cpu, result->tolerance)) {
            result->ill_conditioned++;
            return;
        }
        result->wrong++;
    } else if (is_hole(cpu)) {
        result->holes++;
        return;
    }
    if (error > result->max_error || !result->has_worst) {
        result->has_worst = true;
        result->max_error = error;
        memcpy(result->worst_index, check->index, sizeof result->worst_index);
        memcpy(result->worst_gpu, gpu, sizeof gpu);
        memcpy(result->worst_cpu, cpu, sizeof gpu);
    }
}

// The tolerance is relative to 1, so it can pass an error that is as large as a small surface.
static void judge_visibility(const comparison *compared, const surface_moment *moment,
                             const uint32_t index[2], const float stored[3], const double cpu[3]) {
    const vec3 gpu = vec3_load_floats(stored);
    const double share = deviation(moment->surface, compared->field, gpu, vec3_load(cpu));
    double *largest = &compared->result->visible_error;
    if (share > MAX(VISIBLE_SHARE, *largest) && !lies_nearby(moment, compared->field, index, gpu))
        *largest = share;
}

typedef struct grid_place {
    const surface_moment *moment;
    const uint32_t *index;
} grid_place;

static formula_allowance allowance_at(const void *user) {
    const grid_place *at = user;
    const surface *surface = at->moment->surface;
    return surface_allowance(at->moment, surface_coordinate(surface, 0, at->index[0]),
                             surface_coordinate(surface, 1, at->index[1]));
}

static void compare_row(void *user, const surface_moment *moment, uint32_t row, const double *points) {
    const comparison *compared = user;
    const grid_tile *tile = compared->tile;
    const float *stored = compared->gpu_points + (size_t)3 * row * tile->columns;
    for (uint32_t column = 0; column < tile->columns; column++, stored += 3, points += 3) {
        const uint32_t index[2] = {tile->first_column + column * tile->stride,
                                   tile->first_row + row * tile->stride};
        validation_compare(
            compared->result,
            &(point_check){{index[0], index[1]}, stored, points, allowance_at, &(grid_place){moment, index}});
        // Pictures place the CPU's points before they round them.
        if (compared->desc->evaluation != WG_EVALUATE_CPU)
            judge_visibility(compared, moment, index, stored, points);
    }
    compared->result->points += tile->columns;
}

static wg_status compare_tile(comparison *compared, const grid_tile *tile, const float *points,
                              wg_error *error) {
    compared->tile = tile;
    compared->gpu_points = points;
    return reference_visit(compared->surface, compared->desc->time, tile, compare_row, compared, error);
}

static wg_status check_cpu_tile(comparison *compared, const grid_tile *tile, wg_error *error) {
    float *points = malloc(grid_tile_bytes(tile));
    if (!points)
        return fail_memory(error);
    wg_status status =
        grid_evaluate(NULL, compared->surface, compared->desc->time, WG_EVALUATE_CPU, tile, points, error);
    if (status == WG_OK)
        status = compare_tile(compared, tile, points, error);
    free(points);
    return status;
}

static wg_status check_tile(comparison *compared, const grid_tile *tile, wg_error *error) {
    if (compared->desc->evaluation == WG_EVALUATE_CPU)
        return check_cpu_tile(compared, tile, error);
    const float *points = NULL;
    size_t guard_words = 0;
    TRY(grid_read_tile(compared->grid, compared->surface, compared->desc->time, tile, &points, &guard_words,
                       error));
    const float *guard = points + grid_tile_bytes(tile) / sizeof(float);
    for (size_t k = 0; k < guard_words; k++)
        compared->result->overruns += bits_of(guard[k]) != POISON_BITS;
    return compare_tile(compared, tile, points, error);
}

static wg_status check_every_point(comparison *compared, wg_error *error) {
    const uint32_t resolution = compared->surface->resolution;
    const uint32_t most = grid_rows_per_trip(compared->grid->gpu, resolution);
    for (uint32_t row = 0; row < resolution; row += most) {
        TRY(progress_report(&compared->desc->progress, (double)row / resolution, error));
        const grid_tile tile = grid_rows(compared->surface, row, MIN(most, resolution - row));
        TRY(check_tile(compared, &tile, error));
    }
    return WG_OK;
}

// One tile lies in each block of the grid, so none overlap. The outer blocks keep theirs at the edge.
static uint32_t tile_start(uint32_t resolution, uint32_t block, uint64_t random) {
    const uint32_t block_side = resolution / TILES_ACROSS;
    if (block == 0 || block == TILES_ACROSS - 1)
        return block == 0 ? 0 : resolution - TILE_SIDE;
    return block * block_side + (uint32_t)(random % (block_side - TILE_SIDE));
}

static wg_status check_seeded_tiles(comparison *compared, wg_error *error) {
    const surface *surface = compared->surface;
    const wg_validate_desc *desc = compared->desc;
    for (uint32_t k = 0; k < TILES_ACROSS * TILES_ACROSS; k++) {
        TRY(progress_report(&desc->progress, (double)k / (TILES_ACROSS * TILES_ACROSS), error));
        const uint64_t random = hash64(hash64(desc->seed) + k);
        const grid_tile tile = {tile_start(surface->resolution, k % TILES_ACROSS, random),
                                tile_start(surface->resolution, k / TILES_ACROSS, random >> 32), TILE_SIDE,
                                TILE_SIDE, 1};
        TRY(check_tile(compared, &tile, error));
    }
    return WG_OK;
}

wg_status grid_validate(grid *grid, const surface *surface, const field_of_view *field,
                        const wg_validate_desc *desc, wg_validation *result, wg_error *error) {
    *result = (wg_validation){.tolerance = desc->tolerance};
    comparison compared = {.grid = grid, .surface = surface, .field = field, .desc = desc, .result = result};
    if (surface->resolution <= WG_MAX_STORED_RESOLUTION)
        TRY(check_every_point(&compared, error));
    else
        TRY(check_seeded_tiles(&compared, error));
    validation_conclude(result, false, false);
    return WG_OK;
}

void validation_conclude(wg_validation *result, bool has_other_fault, bool has_other_doubt) {
    const bool has_fault =
        has_other_fault || result->wrong > 0 || result->unwritten > 0 || result->overruns > 0;
    const bool is_unjudged =
        has_other_doubt || result->ill_conditioned > (result->has_worst ? result->points / 2 : 0);
    result->inconclusive = !has_fault && is_unjudged;
    result->passed = !has_fault && !is_unjudged;
}
