#include "render/draw/implicit/rays.h"

#include "shaders/implicit/shared.h"

enum { BINDING_WORK = BINDING_POINTS, BINDING_RECORDS = BINDING_VISIBILITY };
enum { MOST_BAND_PIXELS = 1 << 22, RESUMPTIONS_THAT_MEAN_SLOW = 4 };

wg_status rays_request(rays *rays, const lattice *lattice, const drawable *self, canvas *canvas,
                       wg_error *error) {
    rays->lattice = lattice;
    grid *grid = &canvas->grid;
    const bool is_smooth = shape_is_sheet(&self->shape);
    const unsigned bounds = CODE_BOUNDS | CODE_ALONG_LINE;
    pipeline_recipe recipe = {.shaders = {"implicit/rays.comp"}, .layout = &merge_layout};
    c_snprintf(recipe.defines, sizeof recipe.defines, "%s", is_smooth ? "" : "CUBES");
    target_specialise(self, &recipe);
    TRY(lattice_request(lattice, grid, recipe, bounds | CODE_VALUE, &rays->search, error));
    recipe.shaders[0] = "implicit/beams.comp";
    TRY(lattice_request(lattice, grid, recipe, bounds, &rays->beams, error));
    recipe.shaders[0] = "implicit/light_rays.comp";
    recipe.constants[0] = shot_has_shadows(&canvas->shot);
    return lattice_request(lattice, grid, recipe, CODE_COLOR | (is_smooth ? CODE_VALUE | CODE_GRADIENT : 0),
                           &rays->light, error);
}

// ---- Bands ----

// Half of a submission's steps are every ray's own, and the other half are granted to those that ask.
static double most_grants(const rays *rays, const gpu *gpu) {
    return lattice_most_ray_steps(rays->lattice, gpu) / STEPS_PER_GRANT / 2;
}

static uint32_t band_rows(const rays *rays, const gpu *gpu, const projection *view) {
    const uint32_t rows = MAX((uint32_t)fmin(most_grants(rays, gpu), MOST_BAND_PIXELS) / view->width, 1);
    return MIN(rows < BEAM_SIDE ? rows : rows / BEAM_SIDE * BEAM_SIDE, view->height);
}

// Patience lasts until a picture has got by without it.
wg_status rays_prepare(rays *rays, canvas *canvas, wg_error *error) {
    gpu *gpu = canvas->gpu;
    rays->is_patient &= rays->resumed > 0 || !rays->has_finished_turn;
    rays->resumed = 0;
    rays->has_finished_turn = false;

    const projection *views[] = {&canvas->eye, &canvas->light};
    VkDeviceSize pixels = 0;
    VkDeviceSize beams = 0;
    for (size_t k = 0; k < (shot_has_shadows(&canvas->shot) ? 2U : 1U); k++) {
        const VkDeviceSize rows = band_rows(rays, gpu, views[k]);
        pixels = MAX(pixels, views[k]->width * rows);
        beams = MAX(beams, divide_up(views[k]->width, BEAM_SIDE) * (rows / BEAM_SIDE + 2));
    }
    const gpu_buffer_desc work = {"beams", sizeof(RayControl) + beams * sizeof(float),
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    const gpu_buffer_desc report = {"rays' report", sizeof(RayControl), 0, GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(gpu, &work, &rays->work, error));
    TRY(gpu_buffer_ensure(gpu, &report, &rays->report, error));
    return canvas_reserve_scratch(canvas, 0, "rays' records", pixels * sizeof(RayRecord), error);
}

void rays_destroy(rays *rays, gpu *gpu) {
    if (rays->work.handle)
        gpu_wait_idle(gpu);
    gpu_buffer_destroy(gpu, &rays->work);
    gpu_buffer_destroy(gpu, &rays->report);
}

// ---- Recording ----

static void start_turn(rays *rays, const drawable *self, const canvas *canvas, gpu_commands *commands,
                       const turn *turn) {
    rays->pass = target_bind(self, canvas, turn, rays->bindings);
    rays->bindings[BINDING_FORMULA].buffer = &rays->lattice->uniforms.buffer;
    rays->bindings[BINDING_WORK].buffer = &rays->work;
    rays->bindings[BINDING_RECORDS].buffer = &canvas->scratch[0];
    if (turn->kind == DRAW_PICTURE) {
        target_begin_merge(canvas, commands, turn, canvas_target(canvas), rays->bindings, &rays->pass);
    } else {
        // To the search, a shadow map is the depths of another picture.
        rays->bindings[BINDING_DEPTHS].buffer = &canvas->shadow_map;
        rays->pass.merge = MERGE_TEST_DEPTH | MERGE_KEEP_DEPTH;
    }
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
    const projection *view = is_shadow ? &canvas->light : &canvas->eye;
    const uint32_t width = view->width;
    pass->rows = MIN(band_rows(rays, canvas->gpu, view), turn->bottom - pass->first_row);
    pass->write_mode = rays->is_unfinished ? RAYS_RESUME : RAYS_BEGIN;
    const double most = most_grants(rays, canvas->gpu);
    const double load = rays->is_patient ? 1 : fmax((double)width * pass->rows / most, 1.0 / 32);
    pass->span = (uint32_t)fmax(fmin(load, 1) * most, 1);

    const uint32_t across = divide_up(width, BEAM_SIDE);
    const uint32_t down = divide_up(pass->first_row % BEAM_SIDE + pass->rows, BEAM_SIDE);
    dispatch(rays, commands, rays->beams, divide_up(across, BEAM_GROUP_WIDTH),
             divide_up(down, BEAM_GROUP_HEIGHT));
    dispatch(rays, commands, rays->search, across, down);
    if (!is_shadow)
        dispatch(rays, commands, rays->light, across, down);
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
    // On lavapipe, the interpreter's loop uses up a ray's trips after few steps.
    const uint32_t leeway = lattice_is_pruned(rays->lattice) && gpu_is_software(gpu) ? 16 : 1;
    if (rays->resumed < leeway * RESUMPTIONS_THAT_MEAN_SLOW)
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
        *start_again = rays->is_patient = true;
        return WG_OK;
    }
    rays->is_unfinished = true;
    rays->resumed++;
    say_if_slow(rays, self, canvas->gpu);
    return WG_OK;
}
