#include "render/draw/implicit/implicit.h"

#include "grid/tiles.h"
#include "render/draw/implicit/instances.h"
#include "render/draw/implicit/rays.h"

typedef struct implicit_drawable {
    drawable base;
    lattice lattice;
    tiles tiles;
    rays rays;
    instances instances;
    bool has_unused_options;
} implicit_drawable;

static implicit_drawable *own(drawable *self) {
    return (implicit_drawable *)self;
}

// The fused source compiles any formula whole.
static bool is_to_be_pruned(const shape *shape) {
    return shape->object.source != WG_SOURCE_FUSED && formula_suits_tape(shape->implicit.formula);
}

// The renderer says how cubes are drawn. The true surface has only one way.
static wg_status plan(const shape *shape, const picture_size *size, draw_plan *plan, wg_error *error) {
    (void)size;
    const object *object = &shape->object;
    const uint32_t resolution = shape->surface.resolution;
    const bool is_small = resolution <= MOST_INSTANCED_CELLS;
    // A ray can stop between its steps, whereas a block of cells is one thread's work.
    const bool has_loops = formula_get_work(shape->implicit.evaluator).trips > 0 || is_to_be_pruned(shape);
    plan->method = object->method           ? object->method
                   : is_small && !has_loops ? WG_METHOD_INSTANCED
                                            : WG_METHOD_COMPUTE;
    plan->method = shape_is_sheet(shape) ? WG_METHOD_COMPUTE : plan->method;
    plan->source = plan->method == WG_METHOD_COMPUTE ? WG_SOURCE_DESCENT : WG_SOURCE_STORED;
    plan->cubes = 0; // only the device ever knows
    if (plan->method != WG_METHOD_COMPUTE && !is_small)
        return fail_input(
            error,
            "resolution %u is past the limit of 256 for an implicit surface's cubes as instances. The "
            "compute renderer goes to 1,048,576.",
            resolution);
    return WG_OK;
}

static wg_status request(drawable *self, canvas *canvas, wg_error *error) {
    lattice *lattice = &own(self)->lattice;
    lattice->implicit = &self->shape.implicit;
    lattice->coloring = &self->shape.coloring;
    const cube_layout cubes = {lattice->implicit->resolution,
                               vec3_mul(implicit_cell(lattice->implicit), canvas->shot.box.scale), false,
                               false};
    self->blocks = blocks_of(canvas, &self->shape, &(placement){0}, &cubes);
    // Bounds take in a block around its middle, or a cell around a ray.
    const double margin = drawable_is_rasterised(self)   ? 0.5 * BLOCK_SIDE
                          : shape_is_sheet(&self->shape) ? 0
                                                         : 1;
    tape_release(&lattice->tape);
    if (is_to_be_pruned(&self->shape))
        TRY(tiles_request(&own(self)->tiles, lattice, &canvas->grid, canvas->shot.time, margin, error));
    return drawable_is_rasterised(self)
               ? instances_request(&own(self)->instances, lattice, self, canvas, error)
               : rays_request(&own(self)->rays, lattice, self, canvas, error);
}

static void note_unused_options(drawable *self, const gpu *gpu) {
    const object *object = &self->shape.object;
    const bool is_on_host =
        object->evaluation == WG_EVALUATE_CPU || object->evaluation == WG_EVALUATE_READBACK;
    const bool stops_pruning =
        object->source == WG_SOURCE_FUSED && formula_suits_tape(self->shape.implicit.formula);
    const bool has_other_source =
        object->source != WG_SOURCE_AUTO && object->source != self->plan.source && !stops_pruning;
    shape_notes relay;
    if ((is_on_host || has_other_source) && !own(self)->has_unused_options)
        note(shape_notes_open(&relay, &self->shape, &gpu->notes),
             "an implicit surface is always searched on the GPU, in floats, so its %s has no effect on "
             "pictures",
             is_on_host ? "evaluation" : "source");
    own(self)->has_unused_options = is_on_host || has_other_source;
}

// That a thread may have to make without stopping: for a block, for a walk through cells, or for a root and
// its normal.
static size_t evaluations_on_end(const drawable *self) {
    const bool may_break = formula_may_have(self->shape.implicit.formula) != 0;
    if (drawable_is_rasterised(self))
        return may_break ? 4000 : 127;
    if (!shape_is_sheet(&self->shape))
        return may_break ? 300 : 64;
    return may_break ? 38 : 9;
}

static wg_status prepare(drawable *self, canvas *canvas, wg_error *error) {
    note_unused_options(self, canvas->gpu);
    TRY(lattice_check_loops(&own(self)->lattice, canvas->gpu, evaluations_on_end(self), error));
    TRY(tiles_prepare(&own(self)->tiles, &own(self)->lattice, canvas->gpu, error));
    if (drawable_is_rasterised(self)) {
        rays_destroy(&own(self)->rays, canvas->gpu);
        return instances_prepare(&own(self)->instances, canvas, error);
    }
    instances_destroy(&own(self)->instances, canvas->gpu);
    return rays_prepare(&own(self)->rays, canvas, error);
}

static void upload(drawable *self, canvas *canvas, gpu_commands *commands) {
    tiles_upload(&own(self)->tiles, &own(self)->lattice, commands, canvas->shot.time);
    if (!drawable_is_rasterised(self))
        rays_clear_report(&own(self)->rays, commands);
}

// Pruning comes before all else in a picture.
static step record(drawable *self, canvas *canvas, gpu_commands *commands, const turn *turn) {
    const lattice *lattice = &own(self)->lattice;
    struct turn rest = *turn;
    if (turn->kind == DRAW_EVALUATE) {
        const uint32_t pieces = tiles_pieces(lattice, canvas->gpu);
        if (turn->steps < pieces)
            return (step){.name = "prune",
                          .load = tiles_record(&own(self)->tiles, lattice, commands, turn->steps)};
        rest.steps -= pieces;
    }
    if (!drawable_is_rasterised(self))
        return rays_record(&own(self)->rays, self, canvas, commands, &rest);
    step made = instances_record(&own(self)->instances, self, canvas, commands, &rest);
    made.needs_review = made.name && turn->kind == DRAW_EVALUATE && tiles_need_review(lattice, canvas->gpu);
    return made;
}

static void record_report(drawable *self, gpu_commands *commands) {
    tiles_record_report(&own(self)->tiles, &own(self)->lattice, commands);
    if (!drawable_is_rasterised(self))
        rays_record_report(&own(self)->rays, commands);
}

static wg_status review(drawable *self, canvas *canvas, uint64_t *groups, bool *start_again,
                        wg_error *error) {
    (void)groups;
    TRY(tiles_review(&own(self)->tiles, &own(self)->lattice, canvas->gpu, error));
    return drawable_is_rasterised(self) ? WG_OK
                                        : rays_review(&own(self)->rays, self, canvas, start_again, error);
}

static void destroy(drawable *self, gpu *gpu) {
    lattice_destroy(&own(self)->lattice, gpu);
    tiles_destroy(&own(self)->tiles, gpu);
    rays_destroy(&own(self)->rays, gpu);
    instances_destroy(&own(self)->instances, gpu);
}

const drawable_type implicit_drawable_type = {
    sizeof(implicit_drawable), plan, request, prepare, upload, record, record_report, review, destroy};
