#include "render/draw/surface/points.h"

#include "os/clock.h"
#include "scene/surface/deviation.h"

#include <float.h>

static bool has_generated_code(const surface_points *points, const drawable *self) {
    return points->source != WG_SOURCE_STORED || points->edges || self->shape.coloring.formula;
}

// A kernel's points are floats already, and so are those of a formula in floats, but for a height field's
// grid.
static placement choose_placement(const surface_points *points, const shape *shape, const shot *shot) {
    const surface *surface = &points->surface;
    bool exact[3];
    for (size_t axis = 0; axis < 3; axis++)
        exact[axis] = surface->in_doubles || points->evaluation == WG_EVALUATE_CPU ||
                      (surface_is_height_field(surface) && axis != surface_height_axis(surface));
    return shape->kernel ? (placement){0} : placement_choose(&shape->field, &shot->box, exact);
}

void points_choose_color_precision(surface_points *points, const shape *shape, const gpu *gpu) {
    const formula *color = shape->coloring.formula;
    surface *surface = &points->surface;
    const bool needs_doubles = surface->in_doubles || vec3_length(surface->placement.origin) > 0;
    surface->colors_in_doubles = color && needs_doubles && gpu->has_float64 && formula_has_doubles(color);
}

void points_choose(surface_points *points, const drawable *self, const canvas *canvas) {
    const shape *shape = &self->shape;
    surface *surface = &points->surface;
    *surface = shape_drawn_surface(shape);
    points->evaluation =
        surface->data ? WG_EVALUATE_CPU
                      : choose_evaluation(canvas->gpu, &points->checks, shape->object.evaluation, surface);
    // The edges between the CPU's points are still found on the device.
    if (shape->object.evaluation == WG_EVALUATE_CPU && shape_is_sheet(shape) && surface_may_have(surface))
        surface->in_doubles = device_has_doubles(canvas->gpu, surface);
    if (surface->in_doubles || points->evaluation == WG_EVALUATE_CPU)
        surface->resolution = MIN(surface->resolution, WG_MAX_STORED_RESOLUTION);
    surface->placement = choose_placement(points, shape, &canvas->shot);
    points_choose_color_precision(points, shape, canvas->gpu);
}

// Floats do not if they have failed their check, or lack the origin that the CPU's points have.
bool points_match_shaders(const surface_points *points, const shape *shape) {
    if (points->evaluation != WG_EVALUATE_CPU || points->surface.in_doubles)
        return !shape->kernel;
    return shape->object.evaluation == WG_EVALUATE_CPU && vec3_length(points->surface.placement.origin) == 0;
}

// The choice rests on the scene's start, so that every frame of a video makes the same one.
wg_status points_check(surface_points *points, const drawable *self, canvas *canvas, wg_error *error) {
    const shape *shape = &self->shape;
    const wg_evaluation evaluation = shape->object.evaluation;
    const surface surface = shape_drawn_surface(shape);
    shape_notes relay;
    const spot_check check = {evaluation == WG_EVALUATE_AUTO ? canvas->shot.start_time : canvas->shot.time,
                              evaluation, shape->field, true,
                              shape_notes_open(&relay, shape, &canvas->gpu->notes)};
    return grid_spot_check(&canvas->grid, &surface, &check, &points->checks, error);
}

static void remark_on_colors(surface_points *points, const shape *shape, const wg_notes *notes) {
    const vec3 distance = vec3_div(shape->field.middle, shape->field.lengths);
    if (!shape->coloring.formula || points->surface.colors_in_doubles ||
        FLT_EPSILON * vec3_length(distance) < VISIBLE_SHARE ||
        points->color_remark_id == shape->coloring.code_id)
        return;
    points->color_remark_id = shape->coloring.code_id;
    note(notes, "the colour formula runs in 32-bit floats, which cannot tell these points apart");
}

// 0 unless the host's points never move, and so are sent once. To ask for the CPU is to ask for it every
// frame.
static uint64_t contents_id(const surface_points *points, const shape *shape, const image_paint *paint) {
    const surface *surface = &points->surface;
    const bool is_still = points->evaluation == WG_EVALUATE_CPU &&
                          shape->object.evaluation == WG_EVALUATE_AUTO && !surface_uses_time(surface);
    const uint64_t id = surface->data || is_still
                            ? placement_id(&surface->placement, hash64(surface->shape_id) + surface->sampling)
                            : 0;
    return paint->surface ? hash_bytes(id + (uintptr_t)paint->map, paint->range, sizeof paint->range) : id;
}

static wg_status prepare_bands(surface_points *points, drawable *self, canvas *canvas, wg_error *error) {
    const wg_evaluation evaluation = points->evaluation;
    const surface *surface = &points->surface;
    const image_paint paint = shape_image_paint(&self->shape);
    const uint64_t contents = contents_id(points, &self->shape, &paint);
    if (contents != 0 && contents == points->bands.contents)
        return WG_OK;
    points->bands.contents = 0;
    if (evaluation == WG_EVALUATE_GPU)
        return grid_prepare(&canvas->grid, surface, &points->bands.items[0].stored, &points->evaluate, error);
    const double start = clock_seconds();
    TRY(bands_fill_from_host(&canvas->grid, &points->bands, surface, canvas->shot.time, evaluation, error));
    if (paint.surface)
        TRY(bands_fill_colors(&canvas->grid, &points->bands, &paint, error));
    points->bands.contents = contents;
    self->host_ms = 1e3 * (clock_seconds() - start);
    return WG_OK;
}

// A simulation's steps run here, outside the picture, and count toward its time.
static wg_status prepare_kernel(surface_points *points, drawable *self, const canvas *canvas,
                                const wg_notes *notes, wg_error *error) {
    const kernel_use use = {&self->shape, canvas->shot.time, notes, canvas->shot.pointer,
                            self->starts_afresh};
    self->starts_afresh = false;
    const double start = clock_seconds();
    TRY(kernel_slot_fill(&points->kernel, canvas->gpu, &use, error));
    self->host_ms = self->shape.sim ? 1e3 * (clock_seconds() - start) : 0;
    return WG_OK;
}

wg_status points_prepare(surface_points *points, drawable *self, canvas *canvas, wg_error *error) {
    gpu *gpu = canvas->gpu;
    const shape *shape = &self->shape;
    const surface *surface = &points->surface;
    shape_notes relay;
    const wg_notes *notes = shape_notes_open(&relay, shape, &gpu->notes);
    const bool has_bands = points->source == WG_SOURCE_STORED && !shape->kernel;
    points->evaluate = NULL;
    points->awaits_check = false;
    TRY(bands_resize(gpu, &points->bands, has_bands ? surface->resolution : 0, surface_side(surface, 1),
                     shape->has_stored_colors, error));
    if (has_generated_code(points, self))
        TRY(formula_buffer_fit(gpu, &points->formula, surface, shape->coloring.formula, error));
    if (shape->kernel)
        return prepare_kernel(points, self, canvas, notes, error);
    kernel_slot_clear(&points->kernel, gpu);
    remark_on_colors(points, shape, notes);
    return has_bands ? prepare_bands(points, self, canvas, error) : WG_OK;
}

void points_destroy(surface_points *points, gpu *gpu) {
    kernel_slot_clear(&points->kernel, gpu);
    bands_destroy(gpu, &points->bands);
    formula_buffer_destroy(gpu, &points->formula);
}

void points_upload(surface_points *points, const drawable *self, const canvas *canvas,
                   gpu_commands *commands) {
    if (has_generated_code(points, self))
        formula_buffer_update(&points->formula, commands, &points->surface, self->shape.coloring.evaluator,
                              canvas->shot.time);
}

// One band a step. All but the largest grids have just one.
step points_record(surface_points *points, canvas *canvas, gpu_commands *commands, const turn *turn) {
    const uint32_t steps =
        points->evaluate ? points->bands.count : kernel_slot_points(&points->kernel) != NULL;
    if (turn->steps >= steps)
        return (step){0};
    if (points->evaluate) {
        const grid_band *band = &points->bands.items[turn->steps];
        grid_record(&canvas->grid, commands, points->evaluate, &points->surface, canvas->shot.time,
                    &band->stored, &band->points);
    } else {
        kernel_slot_record(&points->kernel, commands);
        points->awaits_check = points->kernel.runner && surface_runner_needs_check(points->kernel.runner);
        if (points->awaits_check)
            surface_runner_record_fetch(points->kernel.runner, commands);
    }
    // The points stay on the device: this barrier is all that stands between the pass and the draw.
    gpu_barrier(commands, GPU_COMPUTE | GPU_COPY, GPU_DRAW | GPU_COMPUTE);
    const double share = (double)points->surface.resolution / WG_MAX_STORED_RESOLUTION;
    return (step){
        .name = "evaluate", .load = steps > 1 ? 1 : share * share, .needs_review = points->awaits_check};
}

wg_status points_review(surface_points *points, const drawable *self, const canvas *canvas, wg_error *error) {
    if (!points->awaits_check)
        return WG_OK;
    points->awaits_check = false;
    shape_notes relay;
    return surface_runner_check(points->kernel.runner,
                                shape_notes_open(&relay, &self->shape, &canvas->gpu->notes), error);
}

wg_status points_request_pipeline(const surface_points *points, const drawable *self, canvas *canvas,
                                  pipeline_recipe recipe, surface_code code, const gpu_pipeline **pipeline,
                                  wg_error *error) {
    target_specialise(self, &recipe);
    code.surface = &points->surface;
    code.edges = points->edges;
    code.color_id = self->shape.coloring.code_id;
    code.for_software = gpu_is_software(canvas->gpu);
    if (code.points || code.edges || code.color)
        recipe.code = (generated_code){surface_code_id(&code), surface_emit, &code,
                                       sizeof(float) * surface_uniform_floats(code.surface, code.color)};
    return pipelines_request(&canvas->grid.pipelines, &recipe, pipeline, error);
}

DrawPass points_bind(const surface_points *points, const drawable *self, const canvas *canvas,
                     const turn *turn, const region *region, gpu_binding bindings[BINDING_COUNT]) {
    const grid_band *band = points->bands.count ? bands_find(&points->bands, region->first_row) : NULL;
    DrawPass pass = target_bind(self, canvas, turn, bindings);
    bindings[BINDING_FORMULA].buffer = has_generated_code(points, self) ? &points->formula.buffer : NULL;
    bindings[BINDING_POINTS].buffer = band ? &band->points : kernel_slot_points(&points->kernel);
    pass.first_column = region->first_column;
    pass.first_row = region->first_row;
    pass.columns = region->columns;
    pass.rows = region->rows;
    pass.stored_first_row = band ? band->stored.first_row : 0;
    pass.first_color =
        3 * points->surface.resolution * (band ? band->stored.rows : surface_side(&points->surface, 1));
    return pass;
}
