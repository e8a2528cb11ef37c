#include "mesh/sheet.h"

#include "scene/surface/data.h"

#include <float.h>
#include <stdlib.h>

// Fewer are not worth a thread.
enum { WORKER_POINTS = 1 << 14 };

static wall_set choose_walls(const shape *shape) {
    wall_set walls = {.is_any = shape->is_cut};
    const double rounding = 4 * (shape->kernel ? FLT_EPSILON : DBL_EPSILON);
    const box kept = shape_kept_box(shape);
    for (int wall = 0; wall < WALLS; wall++) {
        walls.at[wall] = (wall % 2 ? shape->cut.upper : shape->cut.lower).at[wall / 2];
        walls.slack[wall] = rounding * fmax(fabs(walls.at[wall]), box_size(&kept).at[wall / 2]);
    }
    return walls;
}

// What a float cannot hold becomes a hole.
static void drop_huge(vec3 *points, size_t count) {
    for (vec3 *point = points; point < points + count; point++)
        if (!(fabs(point->x) <= FLT_MAX && fabs(point->y) <= FLT_MAX && fabs(point->z) <= FLT_MAX))
            *point = vec3_hole();
}

static wg_status read_kernel_rows(void *user, uint32_t first, uint32_t count, vec3 *points, wg_error *error) {
    const sheet *self = user;
    const size_t total = (size_t)count * self->grid.side;
    float(*floats)[3] = calloc(total, sizeof *floats);
    const wg_status status =
        floats ? self->kernel.read(self->kernel.user, first, count, *floats, error) : fail_memory(error);
    for (size_t k = 0; status == WG_OK && k < total; k++)
        points[k] = vec3_of(floats[k][0], floats[k][1], floats[k][2]);
    drop_huge(points, total);
    free(floats);
    return status;
}

static wg_status read_data_rows(void *user, uint32_t first, uint32_t count, vec3 *points, wg_error *error) {
    (void)error;
    const sheet *self = user;
    const uint32_t side = self->grid.side;
    for (uint32_t j = 0; j < count; j++)
        for (uint32_t i = 0; i < side; i++)
            points[(size_t)j * side + i] = surface_data_point(self->surface, i, first + j);
    drop_huge(points, (size_t)count * side);
    return WG_OK;
}

static void evaluate(const sheet *self, uint32_t worker, const double *u, double v, size_t count,
                     vec3 *points) {
    surface_evaluate_row(&self->workers[worker].moment, u, v, count, (double *)points);
    drop_huge(points, count);
}

typedef struct band {
    const sheet *sheet;
    uint32_t first;
    vec3 *points;
} band;

static bool evaluate_row(void *user, uint32_t worker, size_t row) {
    const band *rows = user;
    const point_grid *grid = &rows->sheet->grid;
    evaluate(rows->sheet, worker, grid->u, grid->v[rows->first + row], grid->side,
             rows->points + row * grid->side);
    return true;
}

static wg_status read_formula_rows(void *user, uint32_t first, uint32_t count, vec3 *points,
                                   wg_error *error) {
    (void)error;
    const sheet *self = user;
    parallel_for(count, self->worker_count, evaluate_row, &(band){self, first, points});
    return WG_OK;
}

static vec3 point_at(void *user, uv place) {
    vec3 point;
    evaluate(user, 0, &place.u, place.v, 1, &point);
    return point;
}

static void color_at(void *user, uv place, vec3 point, uint8_t rgb[3]) {
    painter_color(&((const sheet *)user)->painter, place.u, place.v, point, rgb);
}

static wg_status add_worker(sheet *sheet, const surface *surface, double time, wg_error *error) {
    sheet_worker *worker = &sheet->workers[sheet->worker_count++];
    worker->surface = *surface;
    surface_part *parts = worker->surface.parts;
    for (size_t k = 0; k < surface->part_count; k++)
        parts[k].evaluator = NULL;
    for (size_t k = 0; k < surface->part_count; k++)
        TRY(formula_evaluator_create(parts[k].formula, &parts[k].evaluator, error));
    worker->moment = surface_at(&worker->surface, time);
    return formula_evaluator_check(parts[0].evaluator, error);
}

wg_status sheet_open(sheet *sheet, const model *model, const shape *shape, const paint *paint,
                     kernel_rows kernel, wg_error *error) {
    const surface *surface = &shape->surface;
    const uint32_t side = MAX(surface_side(surface, 0), surface_side(surface, 1));
    const bool has_formula = surface->part_count > 0;
    *sheet = (struct sheet){.surface = surface,
                            .padding = (uint64_t)side * side -
                                       (uint64_t)surface_side(surface, 0) * surface_side(surface, 1),
                            .kernel = kernel,
                            .samples = calloc((size_t)2 * side, sizeof(double))};
    if (!sheet->samples)
        return fail_memory(error);
    for (uint32_t k = 0; k < 2 * side; k++)
        sheet->samples[k] = surface_coordinate(surface, k / side, k % side);
    sheet->grid = (point_grid){.side = side,
                               .u = sheet->samples,
                               .v = sheet->samples + side,
                               .lower = shape_kept_box(shape).lower,
                               .upper = shape_kept_box(shape).upper,
                               .up_axis = !surface_is_height_field(surface) ? model->up_axis
                                                                            : surface_height_axis(surface),
                               .is_graph = surface_is_height_field(surface),
                               .has_no_poles = surface->data || shape->sim,
                               .walls = choose_walls(shape),
                               .read_rows = has_formula     ? read_formula_rows
                                            : surface->data ? read_data_rows
                                                            : read_kernel_rows,
                               .point = has_formula ? point_at : NULL,
                               .color = color_at,
                               .user = sheet};
    const uint32_t processors = parallel_workers();
    while (has_formula && sheet->worker_count < MIN(processors, divide_up(side * side, WORKER_POINTS)))
        TRY(add_worker(sheet, surface, paint->time, error));
    return painter_create(&sheet->painter, paint, error);
}

void sheet_close(sheet *sheet) {
    for (const sheet_worker *worker = sheet->workers; worker < sheet->workers + sheet->worker_count; worker++)
        for (size_t k = 0; k < worker->surface.part_count; k++)
            formula_evaluator_destroy(worker->surface.parts[k].evaluator);
    painter_destroy(&sheet->painter);
    free(sheet->samples);
}
