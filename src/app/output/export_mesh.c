#include "app/output/export_mesh.h"

#include "app/output/export_notes.h"
#include "app/output/mesh_part.h"
#include "core/progress.h"

#include <stdlib.h>

// What the meshers may keep from one pass over an object to the next, for all objects together.
enum { SPARE_BYTES = 400 << 20 };

// The parts that are not known to be empty.
typedef struct part_list {
    size_t count;
    mesh_part *items[WG_MAX_OBJECTS];
} part_list;

static wg_status run_step(const part_list *parts, part_step *step, double start, double share,
                          wg_error *error) {
    share /= (double)parts->count;
    for (size_t k = 0; k < parts->count; k++) {
        mesh_part *part = parts->items[k];
        progress_part stretch;
        const wg_progress *progress =
            progress_part_open(&stretch, part->whole->job->progress, start + (double)k * share, share);
        TRY(shape_blame(part->shape, step(part, progress, error), error));
    }
    return WG_OK;
}

static wg_status drop_empty(part_list *parts, wg_error *error) {
    const mesh_part *first = parts->items[0];
    size_t kept = 0;
    for (size_t k = 0; k < parts->count; k++)
        if (!part_is_empty(parts->items[k]))
            parts->items[kept++] = parts->items[k];
    parts->count = kept;
    return kept > 0
               ? WG_OK
               : shape_blame(first->shape, fail_empty_mesh(first->shape, &first->mesh.report, error), error);
}

static wg_status require_solid(const part_list *parts, wg_error *error) {
    for (size_t k = 0; k < parts->count; k++)
        if (parts->items[k]->mesh.report.open_edges == 0)
            return WG_OK;
    return fail_input(error,
                      "--base needs a height field, which has one point above each place of its floor. "
                      "--thickness makes any surface a solid.");
}

static wg_status start_fit(mesh_file *whole, wg_error *error) {
    const mesh_sizing *sizing = &whole->job->sizing;
    // The shape of an arrow's head depends a little on the scale, so it needs a guess.
    const double longest = vec3_largest(box_size(&whole->job->model->box));
    whole->scale = longest > 0 ? sizing->fit / longest : 1;
    whole->reach = reach_create(fmax(2 * sizing->thickness, sizing->base));
    return whole->reach ? WG_OK : fail_memory(error);
}

static wg_status finish_fit(mesh_file *whole, wg_error *error) {
    const mesh_sizing *sizing = &whole->job->sizing;
    whole->scale = reach_find_scale(whole->reach, sizing->fit);
    if (whole->scale == 0)
        return fail_input(error,
                          "no scale makes the longest side %g, since --thickness and --base do not change "
                          "with it. Check --fit.",
                          sizing->fit);
    return WG_OK;
}

static wg_status write_parts(mesh_file *whole, part_list *parts, wg_error *error) {
    const mesh_export *job = whole->job;
    if (job->sizing.fit > 0)
        TRY(start_fit(whole, error));
    TRY(run_step(parts, part_make_mesh, 0, 0.35, error));
    TRY(drop_empty(parts, error));
    TRY(run_step(parts, part_make_solid, 0.35, 0.1, error));
    if (job->sizing.base > 0)
        TRY(require_solid(parts, error));
    if (job->sizing.fit > 0)
        TRY(finish_fit(whole, error));
    TRY(run_step(parts, part_describe, 0.45, 0.05, error));
    mesh_source sources[WG_MAX_OBJECTS];
    for (size_t k = 0; k < parts->count; k++)
        sources[k] = parts->items[k]->gauge.source;
    progress_part half;
    TRY(mesh_write(whole->file, job->format, sources, parts->count,
                   progress_part_open(&half, job->progress, 0.5, 0.5), error));
    for (size_t k = 0; k < parts->count; k++)
        TRY(shape_blame(parts->items[k]->shape, part_read_gauge(parts->items[k], error), error));
    return WG_OK;
}

wg_status export_meshes(const mesh_export *job, output_file *file, mesh_report *reports, wg_error *error) {
    const size_t count = job->model->count;
    mesh_part *all = calloc(count, sizeof *all);
    if (!all)
        return fail_memory(error);
    mesh_file whole = {job, file, SPARE_BYTES, job->sizing.scale > 0 ? job->sizing.scale : 1, NULL};
    part_list parts = {count, {all}};
    for (size_t k = 0; k < count; k++) {
        all[k].whole = &whole;
        all[k].shape = &job->model->shapes[k];
        parts.items[k] = &all[k];
    }
    const wg_status status = write_parts(&whole, &parts, error);
    for (size_t k = 0; k < count; k++) {
        reports[k] = all[k].mesh.report;
        part_close(&all[k]);
    }
    free(whole.reach);
    free(all);
    return status;
}
