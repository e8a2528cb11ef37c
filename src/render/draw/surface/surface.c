#include "render/draw/surface/surface.h"

#include "core/number.h"
#include "render/draw/surface/coarse_shadow.h"
#include "render/draw/surface/compute.h"
#include "render/draw/surface/raster.h"

enum { LARGEST_INSTANCED = 256, LARGEST_CHEAPLY_STORED = 4096 };

typedef struct surface_drawable {
    drawable base;
    surface_points points;
    raster raster;
    compute compute;
} surface_drawable;

static surface_drawable *own(drawable *self) {
    return (surface_drawable *)self;
}

// Visiting every cube is quickest until there are many of them to a pixel. Up to a million or so, it also
// takes less time than compiling a descent.
static bool has_many_cubes(const shape *shape, const picture_size *size, double to_a_pixel) {
    const double cubes = (double)shape->surface.resolution * surface_side(&shape->surface, 1);
    return cubes * (shape_is_sheet(shape) ? 4 : 1) >
           fmax(to_a_pixel * size->width * size->height, 14 * 65536);
}

// NULL if the drawing shaders can evaluate the formula themselves.
static const char *needs_stored_points(const object *object, wg_method method) {
    const bool uses_host =
        object->evaluation == WG_EVALUATE_READBACK || object->evaluation == WG_EVALUATE_CPU;
    return method == WG_METHOD_INSTANCED        ? "the instanced renderer"
           : method == WG_METHOD_PLAIN          ? "the plain renderer"
           : object->kernel                     ? "a kernel's surface"
           : object->data                       ? "data"
           : uses_host                          ? "evaluating by way of the host"
           : object->source == WG_SOURCE_STORED ? "the stored source"
                                                : NULL;
}

// A sum or a long formula is best worked out just once for each point, and has the fewest copies to compile.
static wg_status fit_source_to_formula(const shape *shape, draw_plan *plan, wg_error *error) {
    const surface *surface = &shape->surface;
    if (plan->source == WG_SOURCE_STORED || surface->part_count != 1)
        return WG_OK;
    const formula *parsed = surface->parts[0].formula;
    const bool descends = plan->source == WG_SOURCE_DESCENT;
    const size_t limit = descends ? FORMULA_MAX_BOUNDED_SIZE : FORMULA_MAX_DRAWN_SIZE;
    const bool is_costly = !descends &&
                           (formula_has_loops(parsed) || formula_cost(parsed) > LONG_FORMULA_COST) &&
                           surface->resolution <= LARGEST_CHEAPLY_STORED;
    if (shape->object.source == WG_SOURCE_AUTO && surface->resolution <= WG_MAX_STORED_RESOLUTION &&
        (is_costly || formula_size(parsed) > limit)) {
        plan->source = WG_SOURCE_STORED;
        return WG_OK;
    }
    return formula_check_size(parsed, limit, descends ? "the descent" : "the fused source",
                              "Use the stored source, at a resolution of at most 8,192.", error);
}

static wg_status plan(const shape *shape, const picture_size *size, draw_plan *plan, wg_error *error) {
    const object *object = &shape->object;
    const uint32_t resolution = MAX(shape->surface.resolution, shape->surface.rows);
    const bool is_small = resolution <= LARGEST_INSTANCED && object->source == WG_SOURCE_AUTO;
    plan->method = object->method ? object->method : is_small ? WG_METHOD_INSTANCED : WG_METHOD_COMPUTE;
    plan->cubes = (uint64_t)shape->surface.resolution * surface_side(&shape->surface, 1);
    const char *stored_for = needs_stored_points(object, plan->method);
    if (stored_for && object->source > WG_SOURCE_STORED)
        return fail_input(error, "%s needs stored points, so the source cannot be fused or descent",
                          stored_for);
    if (stored_for && resolution > WG_MAX_STORED_RESOLUTION)
        return fail_input(error,
                          "resolution %u is past the limit of 8,192 for %s. The compute renderer goes to "
                          "1,048,576 when it evaluates a formula itself.",
                          resolution, stored_for);
    // With stored points the shaders that draw serve every formula, so a new one is plotted sooner.
    plan->source = stored_for || (is_small && shape->is_plotted) ? WG_SOURCE_STORED
                   : object->source                              ? object->source
                   : has_many_cubes(shape, size, 14)             ? WG_SOURCE_DESCENT
                                                                 : WG_SOURCE_FUSED;
    plan->cubes = shape->sim ? shape->shown.count : plan->cubes;
    return fit_source_to_formula(shape, plan, error);
}

// A plan knows no device. On a software one the descent wins sooner, most of all if it ends at flat patches.
// But such a device limits the trips round loops, of which a descent takes more.
static bool descends_after_all(const shape *shape, const canvas *canvas) {
    const surface *surface = &shape->surface;
    if (!gpu_is_software(canvas->gpu) || shape->object.source != WG_SOURCE_AUTO ||
        surface_trips(surface) > 0 || formula_size(surface->parts[0].formula) > FORMULA_MAX_BOUNDED_SIZE)
        return false;
    const look *look = &canvas->shot.look;
    const bool has_flats = shape_is_sheet(shape) && search_allows_flats(shape, look);
    return has_many_cubes(shape, &look->size, has_flats ? 1.5 : 4.5);
}

// Bounds hold for floats alone, so doubles have no descent. They are slow, so they are best worked out just
// once.
static wg_source choose_source(const surface_points *points, const drawable *self, const canvas *canvas) {
    const wg_source planned = self->plan.source;
    if (planned == WG_SOURCE_STORED || points->evaluation != WG_EVALUATE_GPU)
        return WG_SOURCE_STORED;
    if (!points->surface.in_doubles)
        return descends_after_all(&self->shape, canvas) ? WG_SOURCE_DESCENT : planned;
    const bool is_small = points->surface.resolution <= LARGEST_CHEAPLY_STORED;
    return is_small && self->shape.object.source == WG_SOURCE_AUTO ? WG_SOURCE_STORED : WG_SOURCE_FUSED;
}

// To find a cell's edges, one thread evaluates the formula up to 90 times.
static bool is_too_long_to_search(const surface_points *points, const gpu *gpu) {
    const surface *surface = &points->surface;
    if (!points->is_sheet || surface->part_count != 1)
        return false;
    const bool is_long = formula_size(surface->parts[0].formula) > FORMULA_MAX_DRAWN_SIZE ||
                         (gpu_is_software(gpu) && 100 * surface_trips(surface) > SOFTWARE_TRIPS);
    return is_long && surface_may_have(surface);
}

static wg_status request(drawable *self, canvas *canvas, wg_error *error) {
    surface_points *points = &own(self)->points;
    points_choose(points, self, canvas);
    points->source = choose_source(points, self, canvas);
    points->is_sheet = shape_is_sheet(&self->shape);
    const bool can_search =
        points_match_shaders(points, &self->shape) && !is_too_long_to_search(points, canvas->gpu);
    points->edges = points->is_sheet && can_search ? surface_may_have(&points->surface) : 0;

    const box *box = &canvas->shot.box;
    const double edge = extent_cube_edge(self->shape.extent, &points->surface, box->scale);
    const cube_layout cubes = {points->surface.resolution, vec3_of(edge, edge, edge),
                               !drawable_is_rasterised(self), !can_search && !points->surface.data};
    self->blocks = blocks_of(canvas, &self->shape, &points->surface.placement, &cubes);
    const double cube_texels = edge / box->radius * canvas->light.focal;
    self->has_noisy_shadow = cubes.jitters_shadow && !points->is_sheet && cube_texels < 2;
    // Whether such a cube blocks a texel is a matter of chance, which a few samples do not average out.
    uint32_t *taps = &self->blocks.lights.shadow_taps;
    if (self->has_noisy_shadow)
        *taps = MAX(*taps, divide_up(coarse_shadow_taps(self, canvas), canvas->shot.look.samples));
    return drawable_is_rasterised(self) ? raster_request(&own(self)->raster, points, self, canvas, error)
                                        : compute_request(&own(self)->compute, points, self, canvas, error);
}

// Pipelines for the last choice, at first floats, are being built while the check runs. It seldom overrules
// them.
static wg_status settle_precision(drawable *self, canvas *canvas, wg_error *error) {
    surface_points *points = &own(self)->points;
    const precision expected = points->checks.precision;
    TRY(points_check(points, self, canvas, error));
    if (points->checks.precision != expected)
        TRY(request(self, canvas, error));
    self->plan.source = points->source;
    self->plan.cubes = (uint64_t)points->surface.resolution * points->surface.resolution;
    return WG_OK;
}

static wg_status prepare(drawable *self, canvas *canvas, wg_error *error) {
    if (!self->shape.kernel && !self->shape.surface.data)
        TRY(settle_precision(self, canvas, error));
    TRY(points_prepare(&own(self)->points, self, canvas, error));
    return drawable_is_rasterised(self)
               ? WG_OK
               : compute_prepare(&own(self)->compute, &own(self)->points, canvas, error);
}

static void upload(drawable *self, canvas *canvas, gpu_commands *commands) {
    points_upload(&own(self)->points, self, canvas, commands);
}

static step record(drawable *self, canvas *canvas, gpu_commands *commands, const turn *turn) {
    surface_points *points = &own(self)->points;
    if (turn->kind == DRAW_EVALUATE)
        return points_record(points, canvas, commands, turn);
    if (drawable_is_rasterised(self))
        return raster_record(&own(self)->raster, points, self, canvas, commands, turn);
    return compute_record(&own(self)->compute, points, self, canvas, commands, turn);
}

static bool has_pieces_to_review(drawable *self) {
    return !drawable_is_rasterised(self) && own(self)->compute.search.unreported > 0;
}

static void record_report(drawable *self, gpu_commands *commands) {
    if (has_pieces_to_review(self))
        search_record_report(&own(self)->compute.search, commands);
}

static wg_status review(drawable *self, canvas *canvas, uint64_t *groups, bool *start_again,
                        wg_error *error) {
    TRY(points_review(&own(self)->points, self, canvas, error));
    if (!has_pieces_to_review(self))
        return WG_OK;
    return compute_review(&own(self)->compute, self, canvas, groups, start_again, error);
}

static void destroy(drawable *self, gpu *gpu) {
    points_destroy(&own(self)->points, gpu);
    raster_destroy(&own(self)->raster);
    search_destroy(&own(self)->compute.search, gpu);
}

const drawable_type surface_drawable_type = {
    sizeof(surface_drawable), plan, request, prepare, upload, record, record_report, review, destroy};

const kernel_slot *drawable_simulation(drawable *self) {
    const kernel_slot *slot = self->type == &surface_drawable_type ? &own(self)->points.kernel : NULL;
    return slot && slot->state && slot->state->is_started ? slot : NULL;
}
