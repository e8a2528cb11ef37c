#include "grid/readback.h"

#include "core/number.h"
#include "core/parallel.h"
#include "shaders/shared.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS_WORTH_A_THREAD = 1 << 15 };

static const size_t trip_bytes = (size_t)16 << 20;

// A pass without its bounds check writes to the row after the last, and up to a group past that row's end.
static size_t guard_bytes(uint32_t columns) {
    return ((size_t)MIN(columns, 1024) + GRID_GROUP_SIDE) * POINT_BYTES;
}

uint32_t grid_rows_per_trip(const gpu *gpu, uint32_t columns) {
    const size_t room = MIN(trip_bytes, gpu->limits.maxStorageBufferRange) - guard_bytes(columns);
    return (uint32_t)MAX(room / ((size_t)columns * POINT_BYTES), 1);
}

// These buffers only grow, so that tiles of different sizes do not allocate in turn.
static wg_status reserve_readback(grid *grid, size_t size, wg_error *error) {
    const gpu_buffer_desc desc = {"points read back", MAX(size, grid->readback.size), 0, GPU_MEMORY_READBACK};
    return gpu_buffer_ensure(grid->gpu, &desc, &grid->readback, error);
}

wg_status grid_begin_poisoned(grid *grid, size_t size, wg_error *error) {
    const gpu_buffer_desc scratch = {"points", MAX(size, grid->scratch.size),
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_ensure(grid->gpu, &scratch, &grid->scratch, error));
    TRY(reserve_readback(grid, size, error));
    TRY(gpu_begin(&grid->commands, error));
    gpu_barrier(&grid->commands, GPU_ANY, GPU_COPY);
    vkCmdFillBuffer(grid->commands.handle, grid->scratch.handle, 0, size, POISON_BITS);
    return WG_OK;
}

wg_status grid_finish_trip(grid *grid, const gpu_buffer *from, size_t offset, size_t size, wg_error *error) {
    gpu_barrier(&grid->commands, GPU_ANY, GPU_COPY);
    gpu_copy(&grid->commands, from, offset, &grid->readback, 0, size);
    gpu_barrier(&grid->commands, GPU_COPY, GPU_HOST);
    TRY(gpu_run(&grid->commands, error));
    return gpu_buffer_invalidate(grid->gpu, &grid->readback, error);
}

wg_status grid_read_tile(grid *grid, const surface *surface, double time, const grid_tile *tile,
                         const float **points, size_t *guard_words, wg_error *error) {
    const size_t size = grid_tile_bytes(tile) + guard_bytes(tile->columns);
    const gpu_pipeline *pipeline = NULL;
    TRY(grid_prepare(grid, surface, tile, &pipeline, error));
    TRY(grid_begin_poisoned(grid, size, error));
    grid_record(grid, &grid->commands, pipeline, surface, time, tile, &grid->scratch);
    TRY(grid_finish_trip(grid, &grid->scratch, 0, size, error));
    *points = grid->readback.mapped;
    *guard_words = guard_bytes(tile->columns) / sizeof(float);
    return WG_OK;
}

wg_status grid_read_buffer(grid *grid, const gpu_buffer *from, size_t first_point, size_t count,
                           float *points, wg_error *error) {
    const size_t total = count * POINT_BYTES;
    TRY(reserve_readback(grid, MIN(total, trip_bytes), error));
    for (size_t done = 0; done < total; done += trip_bytes) {
        const size_t size = MIN(total - done, trip_bytes);
        TRY(gpu_begin(&grid->commands, error));
        TRY(grid_finish_trip(grid, from, first_point * POINT_BYTES + done, size, error));
        memcpy((char *)points + done, grid->readback.mapped, size);
    }
    return WG_OK;
}

wg_status grid_upload(grid *grid, const gpu_buffer *from, const gpu_buffer *to, size_t offset, size_t size,
                      wg_error *error) {
    TRY(gpu_buffer_flush(grid->gpu, from, error));
    TRY(gpu_begin(&grid->commands, error));
    gpu_barrier(&grid->commands, GPU_ANY, GPU_COPY);
    gpu_copy(&grid->commands, from, 0, to, offset, size);
    return gpu_run(&grid->commands, error);
}

wg_status reference_visit(const surface *surface, double time, const grid_tile *tile, row_visitor *visit,
                          void *user, wg_error *error) {
    double *u = calloc(tile->columns, 4 * sizeof *u);
    if (!u)
        return fail_memory(error);
    double *points = u + tile->columns;
    for (uint32_t column = 0; column < tile->columns; column++)
        u[column] = surface_coordinate(surface, 0, tile->first_column + column * tile->stride);
    const surface_moment moment = surface_at(surface, time);
    for (uint32_t row = 0; row < tile->rows; row++) {
        const double v = surface_coordinate(surface, 1, tile->first_row + row * tile->stride);
        surface_evaluate_row(&moment, u, v, tile->columns, points);
        visit(user, &moment, row, points);
    }
    free(u);
    return WG_OK;
}

typedef struct float_rows {
    float *points;
    size_t columns;
} float_rows;

// A point too large for a float becomes a hole, as it does on the GPU.
static void round_row(void *user, const surface_moment *moment, uint32_t row, const double *points) {
    const placement *placement = &moment->surface->placement;
    const vec3 per_unit = vec3_div(vec3_of(1, 1, 1), placement_unit(placement));
    const float_rows *rows = user;
    float *out = rows->points + 3 * rows->columns * row;
    for (size_t k = 0; k < 3 * rows->columns; k += 3) {
        const vec3 placed = vec3_mul(vec3_sub(vec3_load(points + k), placement->origin), per_unit);
        const bool fits = fabs(placed.x) <= FLT_MAX && fabs(placed.y) <= FLT_MAX && fabs(placed.z) <= FLT_MAX;
        for (size_t axis = 0; axis < 3; axis++)
            out[k + axis] = fits ? (float)placed.at[axis] : NAN;
    }
}

// A tile, shared out in as many parts as there are workers.
typedef struct shared_tile {
    const surface *surface;
    double time;
    grid_tile tile;
    float *points;
    uint32_t rows_each;
    bool failed[MAX_WORKERS];
} shared_tile;

static bool evaluate_part(void *user, uint32_t worker, size_t index) {
    (void)worker;
    shared_tile *shared = user;
    const uint32_t done = (uint32_t)index * shared->rows_each;
    grid_tile part = shared->tile;
    part.first_row += done * part.stride;
    part.rows = MIN(shared->rows_each, part.rows - done);
    float_rows rows = {shared->points + (size_t)3 * done * part.columns, part.columns};
    surface own = *shared->surface;
    bool is_done = true;
    for (size_t k = 0; k < own.part_count; k++)
        is_done &= formula_evaluator_create(own.parts[k].formula, &own.parts[k].evaluator, NULL) == WG_OK;
    is_done = is_done && reference_visit(&own, shared->time, &part, round_row, &rows, NULL) == WG_OK;
    for (size_t k = 0; k < own.part_count; k++)
        formula_evaluator_destroy(own.parts[k].evaluator);
    shared->failed[index] = !is_done;
    return is_done;
}

static wg_status evaluate_on_host(const surface *surface, double time, const grid_tile *tile, float *points,
                                  wg_error *error) {
    const size_t worth = (size_t)tile->columns * tile->rows / POINTS_WORTH_A_THREAD;
    const uint32_t workers = (uint32_t)MIN(MAX(worth, 1), parallel_workers());
    shared_tile shared = {surface, time, *tile, points, .rows_each = divide_up(tile->rows, workers)};
    parallel_for(divide_up(tile->rows, shared.rows_each), workers, evaluate_part, &shared);
    return memchr(shared.failed, true, sizeof shared.failed) ? fail_memory(error) : WG_OK;
}

wg_status grid_evaluate(grid *grid, const surface *surface, double time, wg_evaluation evaluation,
                        const grid_tile *tile, float *points, wg_error *error) {
    if (evaluation == WG_EVALUATE_CPU)
        return evaluate_on_host(surface, time, tile, points, error);
    const uint32_t most = grid_rows_per_trip(grid->gpu, tile->columns);
    for (uint32_t done = 0; done < tile->rows; done += most) {
        grid_tile part = *tile;
        part.first_row += done * tile->stride;
        part.rows = MIN(most, tile->rows - done);
        const float *read = NULL;
        size_t guard_words = 0;
        TRY(grid_read_tile(grid, surface, time, &part, &read, &guard_words, error));
        memcpy(points + (size_t)3 * done * tile->columns, read, grid_tile_bytes(&part));
    }
    return WG_OK;
}
