#include "render/draw/implicit/rays.h"

#include "shaders/implicit/shared.h"

enum { BINDING_WORK = BINDING_POINTS, BINDING_KEPT = BINDING_VISIBILITY };
enum { MOST_BAND_PIXELS = 1 << 24, MOST_KEPT_PIXELS = 1 << 20, RESUMPTIONS_THAT_MEAN_SLOW = 4 };

wg_status rays_request(rays *rays, const lattice *lattice, const drawable *self, canvas *canvas,
                       wg_error *error) {
    rays->lattice = lattice;
    const bool is_smooth = shape_is_sheet(&self->shape);
    const unsigned bounds = CODE_BOUNDS | CODE_ALONG_LINE;
    pipeline_recipe recipe = {
        {"implicit/rays.comp"}, &merge_layout, .constants = {shot_has_shadows(&canvas->shot)}};
    c_snprintf(recipe.defines, sizeof recipe.defines, "%s", is_smooth ? "" : "CUBES");
    TRY(lattice_request(lattice, &canvas->grid, recipe,
                        bounds | CODE_VALUE | CODE_COLOR | (is_smooth ? CODE_GRADIENT : 0), &rays->picture,
                        error));
    recipe.shaders[0] = "implicit/beams.comp";
    recipe.constants[0] = false;
    TRY(lattice_request(lattice, &canvas->grid, recipe, bounds, &rays->beams, error));
    if (!shot_has_shadows(&canvas->shot))
        return WG_OK;
    recipe.shaders[0] = "implicit/rays.comp";
    c_snprintf(recipe.defines, sizeof recipe.defines, "SHADOW_MAP %s", is_smooth ? "" : "CUBES");
    return lattice_request(lattice, &canvas->grid, recipe, bounds | CODE_VALUE, &rays->shadow, error);
}

// ---- Bands ----

// Half of a submission's steps are every ray's own, and the other half are granted to those that ask.
static double most_grants(const rays *rays, const gpu *gpu) {
    return lattice_most_bounds(rays->lattice, gpu) / STEPS_PER_GRANT / 2;
}

static uint32_t band_rows(const rays *rays, const gpu *gpu, uint32_t width, bool is_patient) {
    const double pixels = fmin(most_grants(rays, gpu), is_patient ? MOST_KEPT_PIXELS : MOST_BAND_PIXELS);
    const uint32_t rows = MAX((uint32_t)pixels / width, 1);
    return rows < BEAM_SIDE ? rows : rows / BEAM_SIDE * BEAM_SIDE;
}

static VkDeviceSize work_bytes(const rays *rays, const gpu *gpu, const projection *view) {
    const uint32_t rows = MIN(band_rows(rays, gpu, view->width, false), view->height);
    const VkDeviceSize beams = (VkDeviceSize)divide_up(view->width, BEAM_SIDE) * (rows / BEAM_SIDE + 2);
    return sizeof(RayControl) + beams * sizeof(float);
}

static wg_status prepare_patience(rays *rays, gpu *gpu, wg_error *error) {
    const gpu_buffer_desc desc = {"rays' searches",
                                  (VkDeviceSize)MOST_KEPT_PIXELS * SEARCH_FLOATS * sizeof(float),
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_ensure(gpu, &desc, &rays->kept, error));
    rays->is_patient = true;
    return WG_OK;
}

// Patience lasts until a picture has got by without it.
wg_status rays_prepare(rays *rays, canvas *canvas, wg_error *error) {
    gpu *gpu = canvas->gpu;
    rays->is_patient &= rays->resumed > 0 || !rays->has_finished_turn;
    rays->resumed = 0;
    rays->has_finished_turn = false;
    const VkDeviceSize bytes =
        MAX(work_bytes(rays, gpu, &canvas->eye), work_bytes(rays, gpu, &canvas->light));
    const gpu_buffer_desc work = {"beams", bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    const gpu_buffer_desc report = {"rays' report", sizeof(RayControl), 0, GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(gpu, &work, &rays->work, error));
    return gpu_buffer_ensure(gpu, &report, &rays->report, error);
}

void rays_destroy(rays *rays, gpu *gpu) {
    if (rays->work.handle)
        gpu_wait_idle(gpu);
    gpu_buffer_destroy(gpu, &rays->work);
    gpu_buffer_destroy(gpu, &rays->report);
    gpu_buffer_destroy(gpu, &rays->kept);
    rays->is_patient = false;
}

// ---- Recording ----

static void start_turn(rays *rays, const drawable *self, const canvas *canvas, gpu_commands *commands,
                       const turn *turn) {
    rays->pass = target_bind(self, canvas, turn, rays->bindings);
    rays->bindings[BINDING_FORMULA].buffer = &rays->lattice->uniforms.buffer;
    rays->bindings[BINDING_WORK].buffer = &rays->work;
    rays->bindings[BINDING_KEPT].buffer = rays->is_patient ? &rays->kept : &rays->work;
    if (turn->kind == DRAW_PICTURE)
        target_begin_merge(canvas, commands, turn, canvas_target(canvas), rays->bindings, &rays->pass);
    rays->pass.first_row = turn->top;
    rays->dispatches = 0;
    rays->is_unfinished = false;
}

static void dispatch(const rays *rays, gpu_commands *commands, const gpu_pipeline *pipeline, uint32_t x,
                     uint32_t y) {
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, pipeline, rays->bindings);
    gpu_push(commands, pipeline, &rays->pass, sizeof rays->pass);
    gpu_dispatch(commands, x, y, 1);
}

step rays_record(rays *rays, const drawable *self, const canvas *canvas, gpu_commands *commands,
                 const turn *turn) {
    if (turn->kind == DRAW_EVALUATE)
        return (step){0};
    if (turn->steps == 0)
        start_turn(rays, self, canvas, commands, turn);
    DrawPass *pass = &rays->pass;
    pass->first_row += rays->is_unfinished ? 0 : pass->rows;
    if (pass->first_row >= turn->bottom) {
        rays->has_finished_turn |= turn->kind == DRAW_PICTURE;
        return (step){0};
    }
    const bool is_shadow = turn->kind == DRAW_SHADOW;
    const uint32_t width = is_shadow ? canvas->light.width : canvas->eye.width;
    pass->rows = MIN(band_rows(rays, canvas->gpu, width, rays->is_patient), turn->bottom - pass->first_row);
    pass->write_mode = !rays->is_patient ? RAYS_AT_ONCE : rays->is_unfinished ? RAYS_RESUME : RAYS_BEGIN;
    const double most = most_grants(rays, canvas->gpu);
    const double load = rays->is_patient ? 1 : fmax((double)width * pass->rows / most, 1.0 / 32);
    pass->span = (uint32_t)fmax(fmin(load, 1) * most, 1);

    const uint32_t across = divide_up(width, BEAM_SIDE);
    const uint32_t down = divide_up(pass->first_row % BEAM_SIDE + pass->rows, BEAM_SIDE);
    dispatch(rays, commands, rays->beams, divide_up(across, BEAM_GROUP_WIDTH),
             divide_up(down, BEAM_GROUP_HEIGHT));
    dispatch(rays, commands, is_shadow ? rays->shadow : rays->picture, across, down);
    rays->is_unfinished = false;
    return (step){.name = is_shadow ? "shadows" : "draw",
                  .load = load,
                  .fraction = (double)(pass->first_row - turn->top) / (turn->bottom - turn->top),
                  .pieces = ++rays->dispatches,
                  .needs_review = true};
}

// ---- Rays that ran out of steps ----

void rays_clear_report(const rays *rays, gpu_commands *commands) {
    gpu_update(commands, &rays->work, &(RayControl){0}, sizeof(RayControl));
}

void rays_record_report(const rays *rays, gpu_commands *commands) {
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_copy(commands, &rays->work, 0, &rays->report, 0, sizeof(RayControl));
    gpu_barrier(commands, GPU_COPY, GPU_HOST | GPU_COPY);
    rays_clear_report(rays, commands);
}

static void say_if_slow(rays *rays, drawable *self, const gpu *gpu) {
    if (rays->resumed < RESUMPTIONS_THAT_MEAN_SLOW)
        return;
    self->is_slow = true;
    shape_notes relay;
    if (rays->slow_code_id != self->shape.implicit.code_id)
        note(shape_notes_open(&relay, &self->shape, &gpu->notes),
             "this is slow: the formula varies too wildly for its bounds to rule out much of a ray at a "
             "time. A "
             "smaller box, a smaller picture or fewer samples are quicker.");
    rays->slow_code_id = self->shape.implicit.code_id;
}

// With patience a band fills a submission, so the report is about the last one.
wg_status rays_review(rays *rays, drawable *self, const canvas *canvas, bool *start_again, wg_error *error) {
    TRY(gpu_buffer_invalidate(canvas->gpu, &rays->report, error));
    if (!((const RayControl *)rays->report.mapped)->unfinished)
        return WG_OK;
    if (!rays->is_patient) {
        *start_again = true;
        return prepare_patience(rays, canvas->gpu, error);
    }
    rays->is_unfinished = true;
    rays->resumed++;
    say_if_slow(rays, self, canvas->gpu);
    return WG_OK;
}
