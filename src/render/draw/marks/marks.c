#include "render/draw/marks/marks.h"

#include "grid/marks_check.h"
#include "os/clock.h"
#include "render/draw/cubes.h"
#include "render/draw/surface/points.h"
#include "render/meshes.h"

typedef struct marks_drawable {
    drawable base;
    surface_points colors; // what a colour formula needs
    gpu_buffer marks, upload;
    const gpu_pipeline *evaluate; // NULL if the host fills the marks
    const gpu_pipeline *shadow, *picture;

    uint64_t checked_id, uploaded_id;
    bool floats_suffice;
} marks_drawable;

static marks_drawable *own(drawable *self) {
    return (marks_drawable *)self;
}

static wg_status plan(const shape *shape, const picture_size *size, draw_plan *plan, wg_error *error) {
    (void)size, (void)error;
    *plan = (draw_plan){WG_METHOD_INSTANCED, WG_SOURCE_STORED, shape->marks.count};
    return WG_OK;
}

// ---- Getting ready ----

static wg_status request_drawing(drawable *self, canvas *canvas, bool is_shadow, wg_error *error) {
    const pipeline_recipe recipe = {
        .shaders = {"marks.vert", is_shadow ? "marks_shadow.frag" : "marks.frag"},
        .layout = &raster_layout,
        .constants = {shot_has_shadows(&canvas->shot), self->shape.marks.kind == MARKS_ARROWS},
        .graphics = {.color_format = is_shadow ? VK_FORMAT_UNDEFINED : PICTURE_FORMAT, .depth_test = true}};
    const surface_code code = {.color = is_shadow ? NULL : self->shape.coloring.formula};
    return points_request_pipeline(&own(self)->colors, self, canvas, recipe, code,
                                   is_shadow ? &own(self)->shadow : &own(self)->picture, error);
}

// An object that is far from the origin, tiny or huge is placed by the host, in doubles.
static wg_status request(drawable *self, canvas *canvas, wg_error *error) {
    const shape *shape = &self->shape;
    surface_points *colors = &own(self)->colors;
    surface *surface = &colors->surface;
    *surface = shape->marks.surface;
    surface->placement = placement_choose(&shape->field, &canvas->shot.box, (bool[]){true, true, true});
    colors->source = WG_SOURCE_STORED;
    points_choose_color_precision(colors, shape, canvas->gpu);
    self->blocks = blocks_of(canvas, shape, &surface->placement,
                             &(cube_layout){.resolution = surface->resolution, .edges = vec3_of(1, 1, 1)});

    own(self)->evaluate = NULL;
    if (shape->object.evaluation != WG_EVALUATE_CPU && placement_is_none(&surface->placement) &&
        marks_suit_device(canvas->gpu, &shape->marks))
        TRY(marks_request(&canvas->grid, &shape->marks, &own(self)->evaluate, error));
    if (shot_has_shadows(&canvas->shot))
        TRY(request_drawing(self, canvas, true, error));
    return request_drawing(self, canvas, false, error);
}

// The choice rests on the scene's start, so that every frame of a video makes the same one.
static wg_status check_floats(drawable *self, canvas *canvas, wg_error *error) {
    const shape *shape = &self->shape;
    const double time = canvas->shot.start_time;
    const uint64_t id = hash_bytes(marks_id(&shape->marks), &time, sizeof time);
    if (own(self)->checked_id != id)
        TRY(marks_spot_check(&canvas->grid, &shape->marks, &shape->field, time, &own(self)->floats_suffice,
                             error));
    own(self)->checked_id = id;
    return WG_OK;
}

static wg_status fill_from_host(drawable *self, canvas *canvas, wg_error *error) {
    marks_drawable *state = own(self);
    const marks *marks = &self->shape.marks;
    const placement *placement = &state->colors.surface.placement;
    const double time = shape_moves(&self->shape) ? canvas->shot.time : 0;
    const uint64_t id = hash_bytes(placement_id(placement, marks_id(marks)), &time, sizeof time);
    if (state->uploaded_id == id)
        return WG_OK;
    const double start = clock_seconds();
    state->uploaded_id = 0;
    TRY(marks_fill_from_host(&canvas->grid, marks, placement, time, &state->upload, &state->marks, error));
    state->uploaded_id = id;
    self->host_ms = 1e3 * (clock_seconds() - start);
    return WG_OK;
}

static wg_status prepare(drawable *self, canvas *canvas, wg_error *error) {
    marks_drawable *state = own(self);
    const shape *shape = &self->shape;
    const gpu_buffer_desc desc = {"marks", shape->marks.count * sizeof(Mark),
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    state->uploaded_id = state->marks.size == desc.size ? state->uploaded_id : 0;
    TRY(gpu_buffer_ensure(canvas->gpu, &desc, &state->marks, error));
    if (shape->coloring.formula)
        TRY(formula_buffer_fit(canvas->gpu, &state->colors.formula, &state->colors.surface,
                               shape->coloring.formula, error));
    if (state->evaluate && shape->object.evaluation == WG_EVALUATE_AUTO) {
        TRY(check_floats(self, canvas, error));
        state->evaluate = state->floats_suffice ? state->evaluate : NULL;
    }
    if (!state->evaluate)
        return fill_from_host(self, canvas, error);
    state->uploaded_id = 0;
    return WG_OK;
}

static void upload(drawable *self, canvas *canvas, gpu_commands *commands) {
    points_upload(&own(self)->colors, self, canvas, commands);
}

// ---- Recording ----

// A power of two, so that each piece starts where a binding may.
static uint32_t most_in_step(const drawable *self, const gpu *gpu, draw_kind kind) {
    const double cost = kind == DRAW_EVALUATE ? (double)surface_cost(&self->shape.marks.surface) : 0;
    const double most = fmin((double)cubes_most(gpu) / (4 + cost / 50), MOST_MARKS_A_PASS);
    return 1U << MAX(ilogb(most), 6);
}

static void draw(drawable *self, const canvas *canvas, gpu_commands *commands, const turn *turn,
                 uint32_t count, gpu_binding marks) {
    const gpu_pipeline *pipeline = turn->kind == DRAW_SHADOW ? own(self)->shadow : own(self)->picture;
    gpu_binding bindings[BINDING_COUNT];
    const DrawPass pass =
        points_bind(&own(self)->colors, self, canvas, turn, &(region){.columns = count, .rows = 1}, bindings);
    bindings[BINDING_POINTS] = marks;
    target_begin_raster(canvas, commands, turn);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    vkCmdBindIndexBuffer(commands->handle, canvas->meshes.handle, offsetof(meshes, quads),
                         VK_INDEX_TYPE_UINT16);
    gpu_draw_indexed(commands, 6, count, 0, 0, 0);
    vkCmdEndRendering(commands->handle);
}

static step record(drawable *self, canvas *canvas, gpu_commands *commands, const turn *turn) {
    const marks *marks = &self->shape.marks;
    const uint32_t most = most_in_step(self, canvas->gpu, turn->kind);
    const uint32_t first = turn->steps * most;
    if (first >= marks->count)
        return (step){0};
    const mark_run run = {first, MIN(most, (uint32_t)marks->count - first), 1};
    const gpu_binding piece = {
        .buffer = &own(self)->marks, .offset = first * sizeof(Mark), .size = run.count * sizeof(Mark)};
    const double load = (double)run.count / most;
    if (turn->kind != DRAW_EVALUATE) {
        draw(self, canvas, commands, turn, run.count, piece);
        return (step){.name = turn->kind == DRAW_SHADOW ? "shadows" : "draw",
                      .load = load + canvas_pixel_load(canvas),
                      .fraction = (double)(first + run.count) / (double)marks->count,
                      .pieces = turn->steps + 1};
    }
    if (own(self)->evaluate)
        marks_record(&canvas->grid, commands, own(self)->evaluate, marks, canvas->shot.time, run, piece);
    gpu_barrier(commands, GPU_COMPUTE | GPU_COPY, GPU_DRAW);
    return own(self)->evaluate ? (step){.name = "evaluate", .load = load} : (step){0};
}

static void destroy(drawable *self, gpu *gpu) {
    points_destroy(&own(self)->colors, gpu);
    gpu_buffer_destroy(gpu, &own(self)->marks);
    gpu_buffer_destroy(gpu, &own(self)->upload);
}

const drawable_type marks_drawable_type = {.size = sizeof(marks_drawable),
                                           .plan = plan,
                                           .request = request,
                                           .prepare = prepare,
                                           .upload = upload,
                                           .record = record,
                                           .destroy = destroy};
