#include "app/output/export_mesh.h"

#include "app/output/export_notes.h"
#include "app/output/export_points.h"
#include "app/output/export_solids.h"
#include "core/progress.h"
#include "media/room.h"
#include "mesh/gauge.h"
#include "mesh/grid/walk.h"
#include "mesh/implicit/mesher.h"
#include "mesh/sheet.h"
#include "mesh/solid/shell.h"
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
    shell shell;
    mesh_gauge gauge; // its source is what the file gets
    text name;
} part;

typedef struct exporter {
    const mesh_export *job;
    output_file *file;
    part *parts;
    size_t spare_bytes;
    double scale;
    mesh_reach *reach; // with --fit
} exporter;

// One step of the work on one object.
typedef wg_status part_step(exporter *run, const shape *shape, part *made, const wg_progress *progress,
                            wg_error *error);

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

static wg_status mesh_shape(exporter *run, const shape *shape, part *made, const wg_progress *progress,
                            wg_error *error) {
    const mesh_export *job = run->job;
    const mesh_allowance allowance = {&run->spare_bytes, progress};
    made->paint = shape_paint(job->model, shape, job->time);
    if (!shape_is_implicit(shape))
        return mesh_sheet(job, shape, run->file, &allowance, made, error);
    made->lattice = lattice_of(&shape->implicit, job->time);
    return mesh_from_lattice(&made->mesh, &made->lattice, &made->paint, &allowance, error);
}

static bool is_empty(const part *made) {
    return made->mesh.source.triangles == 0;
}

static wg_status make_solid(exporter *run, const shape *shape, part *made, const wg_progress *progress,
                            wg_error *error) {
    const mesh_export *job = run->job;
    const size_t axis = shape_is_implicit(shape) ? NO_AXIS : surface_value_axis(&shape->surface);
    const shell_desc desc = {.sizing = made->lattice.is_solid ? (mesh_sizing){0} : job->sizing,
                             .scale = &run->scale,
                             .up_axis = axis != NO_AXIS ? axis : job->model->up_axis,
                             .has_hard_edges = job->format == MESH_GLB};
    if (is_empty(made))
        return WG_OK;
    TRY(shell_open(&made->shell, &made->mesh.source, &desc, progress, error));
    mesh_report *report = &made->mesh.report;
    report->form = made->shell.form;
    if (report->form != FORM_OWN) {
        report->open_edges = 0;
        report->is_one_sided = false;
    }
    return WG_OK;
}

static wg_status add_reach(exporter *run, const shape *shape, part *made, const wg_progress *progress,
                           wg_error *error) {
    (void)shape;
    return is_empty(made) ? WG_OK : shell_add_reach(&made->shell, run->reach, progress, error);
}

static mesh_material find_material(const mesh_export *job, const shape *shape) {
    const uint32_t rgb = shape->coloring.rgb;
    return (mesh_material){.is_one_color = shape->coloring.kind == COLOR_UNIFORM,
                           .color = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb},
                           .opacity = shape->object.opacity,
                           .is_unlit = !job->look->shading.is_lit};
}

static wg_status read_gauge(exporter *run, const shape *shape, part *made, const wg_progress *progress,
                            wg_error *error) {
    (void)shape;
    (void)progress;
    mesh_report *report = &made->mesh.report;
    report->lower = made->gauge.source.lower;
    report->upper = made->gauge.source.upper;
    report->volume = made->gauge.volume;
    report->folded_share = made->shell.folded_share;
    return is_empty(made) ? WG_OK : check_digits(&run->job->sizing, report, error);
}

// GLB gives each object's bounds ahead of its vertices.
static wg_status describe(exporter *run, const shape *shape, part *made, const wg_progress *progress,
                          wg_error *error) {
    const mesh_export *job = run->job;
    if (is_empty(made))
        return WG_OK;
    const bool is_changed = made->shell.form != FORM_OWN || run->scale != 1;
    gauge_open(&made->gauge, is_changed ? &made->shell.source : &made->mesh.source,
               made->mesh.report.open_edges == 0);
    mesh_source *source = &made->gauge.source;
    TRY(text_decode(&made->name, shape->name, strlen(shape->name), error));
    source->name =
        shape->is_alone && !shape->object.name && job->format != MESH_GLB ? NULL : text_string(&made->name);
    source->material = find_material(job, shape);
    source->is_z_up = job->model->up_axis == 2;
    // Programs that read OBJ expect colours on all vertices or on none.
    FOR_EACH_SHAPE (other, job->model)
        source->needs_colors |= shape_has_chosen_color(other);
    if (job->format != MESH_GLB)
        return WG_OK;
    TRY(gauge_measure(&made->gauge, progress, error));
    return read_gauge(run, shape, made, NULL, error);
}

static wg_status for_each_part(exporter *run, part_step *step, double start, double share, wg_error *error) {
    const model *model = run->job->model;
    share /= (double)model->count;
    for (size_t k = 0; k < model->count; k++) {
        progress_part part;
        const wg_progress *progress =
            progress_part_open(&part, run->job->progress, start + (double)k * share, share);
        TRY(shape_blame(&model->shapes[k], step(run, &model->shapes[k], &run->parts[k], progress, error),
                        error));
    }
    return WG_OK;
}

static wg_status check_parts(const exporter *run, wg_error *error) {
    const mesh_export *job = run->job;
    bool is_any = false;
    bool is_any_closed = false;
    for (const part *each = run->parts; each < run->parts + job->model->count; each++) {
        is_any |= !is_empty(each);
        is_any_closed |= !is_empty(each) && each->mesh.report.open_edges == 0;
    }
    const shape *first = job->model->shapes;
    if (!is_any)
        return shape_blame(first, fail_empty_mesh(first, &run->parts->mesh.report, error), error);
    if (job->sizing.base > 0 && !is_any_closed)
        return fail_input(error,
                          "--base needs a height field, which has one point above each place of its floor. "
                          "--thickness makes any sheet a solid.");
    return WG_OK;
}

static wg_status fit_parts(exporter *run, wg_error *error) {
    const mesh_sizing *sizing = &run->job->sizing;
    run->reach = reach_create(fmax(2 * sizing->thickness, sizing->base));
    if (!run->reach)
        return fail_memory(error);
    TRY(for_each_part(run, add_reach, 0.4, 0.05, error));
    run->scale = reach_find_scale(run->reach, sizing->fit);
    if (run->scale == 0)
        return fail_input(error,
                          "no scale makes the longest side %g, since --thickness and --base do not change "
                          "with it. Check --fit.",
                          sizing->fit);
    return WG_OK;
}

static wg_status write_parts(exporter *run, wg_error *error) {
    const mesh_export *job = run->job;
    TRY(for_each_part(run, mesh_shape, 0, 0.35, error));
    TRY(for_each_part(run, make_solid, 0.35, 0.05, error));
    TRY(check_parts(run, error));
    if (job->sizing.fit > 0)
        TRY(fit_parts(run, error));
    TRY(for_each_part(run, describe, 0.45, 0.05, error));
    mesh_source sources[WG_MAX_OBJECTS];
    size_t count = 0;
    for (size_t k = 0; k < job->model->count; k++)
        if (!is_empty(&run->parts[k]))
            sources[count++] = run->parts[k].gauge.source;
    progress_part progress;
    TRY(mesh_write(run->file, job->format, sources, count,
                   progress_part_open(&progress, job->progress, 0.5, 0.5), error));
    return for_each_part(run, read_gauge, 1, 0, error);
}

wg_status export_meshes(const mesh_export *job, output_file *file, mesh_report *reports, wg_error *error) {
    exporter run = {.job = job,
                    .file = file,
                    .parts = calloc(job->model->count, sizeof(part)),
                    .spare_bytes = SPARE_BYTES,
                    .scale = job->sizing.scale > 0 ? job->sizing.scale : 1};
    if (!run.parts)
        return fail_memory(error);
    const wg_status status = write_parts(&run, error);
    for (size_t k = 0; k < job->model->count; k++) {
        part *made = &run.parts[k];
        reports[k] = made->mesh.report;
        text_free(&made->name);
        shell_close(&made->shell);
        mesh_destroy(&made->mesh);
        sheet_close(&made->sheet);
    }
    free(run.reach);
    free(run.parts);
    return status;
}
