// Feeds the mesh writer with rows, which it evaluates a band at a time.
#include "app/output/export.h"
#include "core/number.h"
#include "media/room.h"

#include <stdlib.h>
#include <string.h>

// 48 MiB. A grid that fits is evaluated only once, however often it is read.
enum { BAND_POINTS = 1 << 22 };

typedef struct band {
    const export_source *source;
    uint32_t capacity, first, count; // in rows
    float *points;
} band;

static wg_status read_row(void *user, uint32_t row, const float **points, wg_error *error) {
    band *held = user;
    const uint32_t side = held->source->side;
    if (row < held->first || row >= held->first + held->count) {
        held->first = row;
        held->count = MIN(held->capacity, side - row);
        TRY(export_evaluate(held->source, held->first, held->count, held->points, error));
    }
    *points = held->points + (size_t)(row - held->first) * side * 3;
    return WG_OK;
}

// The writer checks the exact size, but only after two passes, and on a huge grid those take minutes.
static wg_status refuse_hopeless_size(const export_source *source, mesh_format format,
                                      const output_file *file, wg_error *error) {
    const uint64_t points = (uint64_t)source->side * source->side;
    if (points <= BAND_POINTS || output_room(file) >= mesh_file_size(format, points, 2 * points))
        return WG_OK;
    export_estimate estimate;
    TRY(export_estimate_size(source, &estimate, error));
    return output_require_room(
        file, mesh_file_size(format, estimate.defined_points, 2 * estimate.defined_points), error);
}

wg_status export_mesh(const export_source *source, mesh_format format, output_file *file,
                      mesh_summary *summary, wg_error *error) {
    TRY(refuse_hopeless_size(source, format, file, error));
    wg_surface_info info = {.struct_size = sizeof info};
    TRY(wg_surface_describe(source->context, source->surface, &info, error));
    band held = {.source = source, .capacity = MIN(BAND_POINTS / source->side, source->side)};
    held.points = calloc((size_t)held.capacity * source->side * 3, sizeof(float));
    if (!held.points)
        return fail_memory(error);
    mesh_grid grid = {.side = source->side,
                      .read_row = read_row,
                      .user = &held,
                      .up_axis = info.up == WG_UP_Z ? 2 : 1,
                      .progress = source->progress};
    memcpy(grid.lower, info.lower, sizeof grid.lower);
    memcpy(grid.upper, info.upper, sizeof grid.upper);
    const wg_status status = mesh_write(file, format, &grid, summary, error);
    free(held.points);
    return status;
}
