// Feeds the mesh writer with rows, which it evaluates a band at a time.
#include "app/output/export.h"
#include "core/number.h"
#include "core/progress.h"
#include "media/room.h"
#include "mesh/grid/walk.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_GRID_POINTS = 1 << 22, SPARE_BYTES = 384 << 20 };

typedef struct sheet {
    const export_source *source;
    point_grid grid;
} sheet;

static wg_status read_rows(void *user, uint32_t first, uint32_t count, vec3 *points, wg_error *error) {
    const export_source *source = ((const sheet *)user)->source;
    const size_t total = (size_t)count * source->side;
    float(*floats)[3] = calloc(total, sizeof *floats);
    const wg_status status =
        floats ? export_evaluate(source, first, count, *floats, error) : fail_memory(error);
    for (size_t k = 0; status == WG_OK && k < total; k++)
        points[k] = vec3_of(floats[k][0], floats[k][1], floats[k][2]);
    free(floats);
    return status;
}

static void color_by_position(void *user, uv place, vec3 point, uint8_t rgb[3]) {
    (void)place;
    const point_grid *grid = &((const sheet *)user)->grid;
    for (int axis = 0; axis < 3; axis++) {
        const double size = grid->upper.at[axis] - grid->lower.at[axis];
        const double share = size > 0 ? (point.at[axis] - grid->lower.at[axis]) / size : 0.5;
        rgb[axis] = (uint8_t)(255 * MIN(MAX(share, 0), 1) + 0.5);
    }
}

// The writer checks the exact size, but only after two passes, and on a huge grid those take minutes.
static wg_status refuse_hopeless_size(const export_source *source, mesh_format format,
                                      const output_file *file, wg_error *error) {
    const uint64_t points = (uint64_t)source->side * source->side;
    if (points <= SMALL_GRID_POINTS || output_room(file) >= mesh_file_size(format, points, 2 * points))
        return WG_OK;
    export_estimate estimate;
    TRY(export_estimate_size(source, &estimate, error));
    return output_require_room(
        file, mesh_file_size(format, estimate.defined_points, 2 * estimate.defined_points), error);
}

wg_status export_mesh(const export_source *source, mesh_format format, output_file *file,
                      mesh_report *summary, wg_error *error) {
    TRY(refuse_hopeless_size(source, format, file, error));
    TRY(model_measure(source->context, source->model, error));
    const wg_surface_info info = model_describe(source->model, source->shape);
    double *samples = calloc(source->side, sizeof *samples);
    if (!samples)
        return fail_memory(error);
    sheet sheet = {source,
                   {source->side, samples, samples, vec3_load(info.lower), vec3_load(info.upper),
                    info.up == WG_UP_Z ? 2 : 1, read_rows, NULL, color_by_position, &sheet}};
    size_t spare = SPARE_BYTES;
    progress_part half;
    const mesh_allowance allowance = {&spare, progress_part_open(&half, &source->progress, 0, 0.5)};
    mesh made = {0};
    wg_status status = mesh_from_grid(&made, &sheet.grid, &allowance, error);
    if (status == WG_OK && made.source.triangles == 0)
        status = fail_input(error, "the mesh would be empty: no three neighbouring points are defined and "
                                   "make a triangle. Check the formula, its ranges and --resolution.");
    if (status == WG_OK)
        status = mesh_write(file, format, &made.source, 1,
                            progress_part_open(&half, &source->progress, 0.5, 0.5), error);
    *summary = made.report;
    mesh_destroy(&made);
    free(samples);
    return status;
}
