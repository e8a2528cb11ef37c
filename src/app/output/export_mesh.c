#include "app/output/export_mesh.h"

#include "app/output/export_notes.h"
#include "app/output/export_points.h"
#include "core/progress.h"
#include "media/room.h"
#include "mesh/grid/walk.h"
#include "mesh/implicit/mesher.h"
#include "mesh/sheet.h"
#include "scene/options/table.h"

#include <stdlib.h>

// What the meshers may keep from one pass over an object to the next, for all objects together.
enum { SPARE_BYTES = 400 << 20 };

enum { QUICK_GRID_POINTS = 1 << 22 };

// An object's mesh, with all that it points to.
typedef struct part {
    paint paint;
    export_source rows;
    sheet sheet;
    cell_lattice lattice;
    mesh mesh;
} part;

bool shape_has_chosen_color(const shape *shape) {
    return shape->coloring.kind != COLOR_BY_POSITION &&
           (shape->is_plotted || shape->object.authors[scene_option_index("color")] == BY_USER ||
            shape->object.color_by || shape->object.color_range.given);
}

static wg_status read_kernel(const void *source, uint32_t first, uint32_t count, float *points,
                             wg_error *error) {
    return export_evaluate(source, first, count, points, error);
}

// The writer checks the exact size, but only after two passes, and on a huge grid those take minutes.
static wg_status refuse_hopeless_size(const export_source *source, mesh_format format,
                                      const output_file *file, wg_error *error) {
    const uint64_t points = (uint64_t)source->side * source->side;
    if (points <= QUICK_GRID_POINTS || output_room(file) >= mesh_file_size(format, points, 2 * points))
        return WG_OK;
    export_estimate estimate;
    TRY(export_estimate_size(source, &estimate, error));
    return output_require_room(
        file, mesh_file_size(format, estimate.defined_points, 2 * estimate.defined_points), error);
}

static wg_status mesh_sheet(const mesh_export *job, const shape *shape, const output_file *file,
                            const mesh_allowance *allowance, part *made, wg_error *error) {
    made->rows = (export_source){.context = job->context,
                                 .shape = shape,
                                 .side = shape->surface.resolution,
                                 .time = job->time,
                                 .evaluation = shape->kernel ? shape->object.evaluation : WG_EVALUATE_CPU};
    TRY(refuse_hopeless_size(&made->rows, job->format, file, error));
    TRY(sheet_open(&made->sheet, job->model, shape, &made->paint, (kernel_rows){read_kernel, &made->rows},
                   error));
    return mesh_from_grid(&made->mesh, &made->sheet.grid, allowance, error);
}

static wg_status mesh_shape(const mesh_export *job, const shape *shape, const output_file *file,
                            const mesh_allowance *allowance, part *made, wg_error *error) {
    made->paint = shape_paint(job->model, shape, job->time);
    if (!shape_is_implicit(shape))
        return mesh_sheet(job, shape, file, allowance, made, error);
    made->lattice = lattice_of(&shape->implicit, job->time);
    return mesh_from_lattice(&made->mesh, &made->lattice, &made->paint, allowance, error);
}

static wg_status make_parts(const mesh_export *job, const output_file *file, part *parts, wg_error *error) {
    size_t spare_bytes = SPARE_BYTES;
    const double share = 0.5 / (double)job->model->count;
    for (size_t k = 0; k < job->model->count; k++) {
        const shape *shape = &job->model->shapes[k];
        progress_part progress;
        const mesh_allowance allowance = {
            &spare_bytes, progress_part_open(&progress, job->progress, (double)k * share, share)};
        TRY(shape_blame(shape, mesh_shape(job, shape, file, &allowance, &parts[k], error), error));
        parts[k].mesh.source.name = shape->is_alone && !shape->object.name ? NULL : shape->name;
        parts[k].mesh.source.needs_colors = shape_has_chosen_color(shape);
    }
    return WG_OK;
}

// Programs that read OBJ expect colours on all vertices or on none.
static wg_status write_parts(const mesh_export *job, output_file *file, const part *parts, wg_error *error) {
    mesh_source sources[WG_MAX_OBJECTS];
    size_t count = 0;
    bool needs_colors = false;
    for (size_t k = 0; k < job->model->count; k++) {
        needs_colors |= parts[k].mesh.source.needs_colors;
        if (parts[k].mesh.source.triangles > 0)
            sources[count++] = parts[k].mesh.source;
    }
    if (count == 0)
        return shape_blame(job->model->shapes,
                           fail_empty_mesh(job->model->shapes, &parts->mesh.report, error), error);
    for (size_t k = 0; k < count; k++)
        sources[k].needs_colors = needs_colors;
    progress_part progress;
    return mesh_write(file, job->format, sources, count,
                      progress_part_open(&progress, job->progress, 0.5, 0.5), error);
}

wg_status export_meshes(const mesh_export *job, output_file *file, mesh_report *reports, wg_error *error) {
    part *parts = calloc(job->model->count, sizeof *parts);
    if (!parts)
        return fail_memory(error);
    wg_status status = make_parts(job, file, parts, error);
    if (status == WG_OK)
        status = write_parts(job, file, parts, error);
    for (size_t k = 0; k < job->model->count; k++) {
        reports[k] = parts[k].mesh.report;
        mesh_destroy(&parts[k].mesh);
        sheet_close(&parts[k].sheet);
    }
    free(parts);
    return status;
}
