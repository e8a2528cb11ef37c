#include "app/output/mesh_part.h"

#include "app/output/export_solids.h"
#include "media/room.h"
#include "mesh/grid/walk.h"
#include "mesh/implicit/mesher.h"
#include "scene/marks/shape.h"
#include "scene/options/table.h"

#include <float.h>

enum { QUICK_GRID_POINTS = 1 << 22 };

bool shape_has_chosen_color(const shape *shape) {
    if (shape->shown.paint == PAINT_COLORS)
        return true;
    return shape->coloring.kind != COLOR_BY_POSITION &&
           (shape->is_plotted || shape->has_stored_colors ||
            shape->object.authors[scene_option_index("color")] == BY_USER || shape->object.color_by ||
            shape->object.color_range.given);
}

// ---- Surfaces ----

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

static wg_status mesh_sheet(mesh_part *part, const mesh_allowance *allowance, wg_error *error) {
    const mesh_export *job = part->whole->job;
    const shape *shape = part->shape;
    part->rows = (export_source){.context = job->context,
                                 .shape = shape,
                                 .side = shape->surface.resolution,
                                 .time = job->time,
                                 .evaluation = shape->kernel ? shape->object.evaluation : WG_EVALUATE_CPU};
    if (!shape->surface.data)
        TRY(refuse_hopeless_size(&part->rows, job->format, part->whole->file, error));
    TRY(sheet_open(&part->sheet, job->model, shape, &part->paint, (kernel_rows){read_kernel, &part->rows},
                   error));
    TRY(mesh_from_grid(&part->mesh, &part->sheet.grid, allowance, error));
    const size_t spare_places =
        shape->sim ? (size_t)shape->surface.resolution * shape->surface.rows - shape->shown.count : 0;
    part->mesh.report.holes -= part->sheet.padding + spare_places;
    return WG_OK;
}

// ---- Curves, points and arrows ----

// A lone formula in one variable or none may be a surface that went wrong, so it needs a sign that a body is
// wanted.
static bool takes_rods(const mesh_export *job, const shape *shape) {
    const bool is_doubtful = shape->is_alone && !shape->is_plotted && !shape->surface.data &&
                             shape->marks.kind != MARKS_ARROWS && shape->object.kind == FORMULA_AS_TYPED;
    const bool is_wanted = job->sizing.thickness > 0 || job->format == MESH_GLB || shape->object.width > 0;
    return shape->shown.kind == FORMULA_AS_POINTS ||
           (shape->marks.kind != MARKS_NONE && (is_wanted || !is_doubtful));
}

static wg_status read_marks(const void *user, size_t first, size_t count, mark *out, wg_error *error) {
    (void)error;
    const mesh_part *part = user;
    marks_get(&part->shape->marks, part->whole->job->time, first, count, out);
    return WG_OK;
}

static wg_status read_particles(const void *user, size_t first, size_t count, mark *out, wg_error *error) {
    (void)error;
    const mesh_part *part = user;
    const surface *surface = &part->shape->surface;
    for (size_t k = first; k < first + count; k++) {
        const float *place = part->shown.places[k];
        const vec3 centre = vec3_load_floats(place);
        *out++ = (mark){centre, centre, surface_coordinate(surface, 0, (uint32_t)(k % surface->resolution)),
                        surface_coordinate(surface, 1, (uint32_t)(k / surface->resolution))};
    }
    return WG_OK;
}

// In the scene's units: the width that a picture of the whole scene gives it.
static double drawn_width(const mesh_export *job, const shape *shape) {
    if (shape->sim)
        return shape_cube_edge(shape, &job->model->box);
    const picture_size *size = &job->look->size;
    // A picture squeezes a side that is far longer than the others, and a file does not.
    const vec3 sides = box_size(&job->model->box);
    const double median = fmax(fmin(sides.x, sides.y), fmin(fmax(sides.x, sides.y), sides.z));
    const double across = fmin(vec3_length(sides), fmax(2 * median, vec3_length(sides) / 4));
    return shape_width(shape, size) / MIN(size->width, size->height) * (across > 0 ? across : 1);
}

static wg_status mesh_marks(mesh_part *part, const wg_progress *progress, wg_error *error) {
    const mesh_export *job = part->whole->job;
    const shape *shape = part->shape;
    const box kept = shape_kept_box(shape);
    const marks_kind kind = shape->sim ? MARKS_POINTS : shape->marks.kind;
    // A ball as thick as the sheet or the curve that it lies on would not show.
    const double thickness = job->sizing.thickness * (kind == MARKS_POINTS ? 2 : 1);
    rods_desc desc = {.kind = kind,
                      .count = shape->sim ? part->shown.count : shape->marks.count,
                      .reader = {shape->sim ? read_particles : read_marks, part},
                      .size = vec3_length(box_size(&kept)),
                      .paint = &part->paint,
                      .width = thickness > 0 ? thickness : drawn_width(job, shape),
                      .scales_width = thickness == 0,
                      .scale = &part->whole->scale,
                      .has_hard_edges = job->format == MESH_GLB,
                      .reach = part->whole->reach};
    for (int axis = 0; axis < 3; axis++) {
        desc.walls.lower.at[axis] = fmax(shape->cut.lower.at[axis], -FLT_MAX / 2);
        desc.walls.upper.at[axis] = fmin(shape->cut.upper.at[axis], FLT_MAX / 2);
    }
    TRY(rods_open(&part->rods, &desc, progress, error));
    part->mesh.report.form = thickness > 0 ? FORM_THICK : FORM_OWN;
    part->mesh.report.lack = part_is_empty(part) ? LACKS_MARKS : LACKS_NOTHING;
    return WG_OK;
}

// ---- The steps ----

static bool has_rods(const mesh_part *part) {
    return part->rods.source.triangles > 0;
}

wg_status part_make_mesh(mesh_part *part, const wg_progress *progress, wg_error *error) {
    const mesh_export *job = part->whole->job;
    const mesh_allowance allowance = {&part->whole->spare_bytes, progress};
    part->paint = shape_paint(job->model, part->shape, job->time);
    if (part->shape->sim)
        TRY(shown_points_read(job->context, part->shape, job->time, &part->shown, error));
    part->paint.own_words = part->shown.paint;
    if (takes_rods(job, part->shape))
        return mesh_marks(part, progress, error);
    if (!shape_is_implicit(part->shape))
        return mesh_sheet(part, &allowance, error);
    part->lattice = lattice_of(&part->shape->implicit, job->time);
    return mesh_from_lattice(&part->mesh, &part->lattice, &part->paint, &allowance, error);
}

wg_status part_make_solid(mesh_part *part, const wg_progress *progress, wg_error *error) {
    if (has_rods(part))
        return WG_OK;
    const mesh_export *job = part->whole->job;
    const size_t axis = shape_is_implicit(part->shape) ? NO_AXIS : surface_value_axis(&part->shape->surface);
    const shell_desc desc = {.sizing = part->lattice.is_solid ? (mesh_sizing){0} : job->sizing,
                             .scale = &part->whole->scale,
                             .up_axis = axis != NO_AXIS ? axis : job->model->up_axis,
                             .has_hard_edges = job->format == MESH_GLB,
                             .reach = part->whole->reach};
    TRY(shell_open(&part->shell, &part->mesh.source, &desc, progress, error));
    mesh_report *report = &part->mesh.report;
    report->form = part->shell.form;
    if (report->form != FORM_OWN) {
        report->open_edges = 0;
        report->is_one_sided = false;
    }
    return WG_OK;
}

static mesh_material find_material(const mesh_export *job, const shape *shape) {
    const uint32_t rgb = shape->coloring.rgb;
    return (mesh_material){.is_one_color = shape->coloring.kind == COLOR_UNIFORM && !shape->has_stored_colors,
                           .color = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb},
                           .opacity = shape->object.opacity,
                           .is_unlit = !job->look->shading.is_lit};
}

static const mesh_source *final_source(const mesh_part *part) {
    if (has_rods(part))
        return &part->rods.source;
    return part->shell.form != FORM_OWN || part->whole->scale != 1 ? &part->shell.source : &part->mesh.source;
}

// GLB gives each object's bounds ahead of its vertices.
wg_status part_describe(mesh_part *part, const wg_progress *progress, wg_error *error) {
    const mesh_export *job = part->whole->job;
    const shape *shape = part->shape;
    const bool needs_name = job->format == MESH_GLB || !shape->is_alone || shape->object.name;
    gauge_open(&part->gauge, final_source(part), part->mesh.report.open_edges == 0);
    mesh_source *source = &part->gauge.source;
    TRY(text_decode(&part->name, shape->name, strlen(shape->name), error));
    source->name = needs_name ? text_string(&part->name) : NULL;
    source->material = find_material(job, shape);
    source->is_z_up = job->model->up_axis == 2;
    // Programs that read OBJ expect colours on all vertices or on none.
    FOR_EACH_SHAPE (other, job->model)
        source->needs_colors |= shape_has_chosen_color(other);
    if (job->format != MESH_GLB)
        return WG_OK;
    TRY(gauge_measure(&part->gauge, progress, error));
    return part_read_gauge(part, error);
}

wg_status part_read_gauge(mesh_part *part, wg_error *error) {
    mesh_report *report = &part->mesh.report;
    report->scale = part->whole->scale;
    report->lower = part->gauge.source.lower;
    report->upper = part->gauge.source.upper;
    report->volume = part->gauge.volume;
    report->folded_share = has_rods(part) ? part->rods.folded_share : part->shell.folded_share;
    return check_digits(&part->whole->job->sizing, report, error);
}

void part_close(mesh_part *part) {
    text_free(&part->name);
    free(part->shown.places);
    rods_close(&part->rods);
    shell_close(&part->shell);
    mesh_destroy(&part->mesh);
    sheet_close(&part->sheet);
}
