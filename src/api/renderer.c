#include "render/renderer.h"

#include "api/live.h"
#include "api/picture.h"
#include "core/number.h"

#include <stdlib.h>

static const double seconds_between_reports = 0.1;

struct wg_renderer {
    wg_context *context;
    renderer base;
    coloring coloring;
    kernel_slot kernel;
};

wg_status wg_renderer_create(wg_context *context, wg_renderer **renderer, wg_error *error) {
    REQUIRE_ARGUMENTS(renderer);
    *renderer = NULL;
    REQUIRE_ARGUMENTS(context);
    wg_renderer *created = calloc(1, sizeof *created);
    if (!created)
        return fail_memory(error);
    created->context = context;
    const wg_status status = renderer_init(&created->base, context->gpu, error);
    if (status == WG_OK)
        *renderer = created;
    else
        wg_renderer_destroy(created);
    return status;
}

void wg_renderer_destroy(wg_renderer *renderer) {
    if (!renderer)
        return;
    renderer_destroy(&renderer->base);
    kernel_slot_clear(&renderer->kernel, renderer->context->gpu);
    coloring_release(&renderer->coloring);
    free(renderer);
}

// The last things that can refuse the scene. Nothing of the picture in progress changes unless all pass.
static wg_status adopt_inputs(wg_renderer *renderer, const wg_surface *surface, const char *color,
                              render_scene *scene, wg_error *error) {
    gpu *gpu = renderer->context->gpu;
    const bool is_new = renderer->coloring.id != coloring_id(color, &surface->base);
    coloring parsed = {0};
    if (is_new)
        TRY(coloring_parse(&parsed, color, &surface->base, &gpu->notes, error));
    wg_status status = canvas_check(gpu, scene, is_new ? &parsed : &renderer->coloring, error);
    if (status == WG_OK && surface->kernel)
        status = kernel_slot_fill(&renderer->kernel, gpu, surface, scene->time, false, error);
    if (status != WG_OK) {
        coloring_release(&parsed);
        return status;
    }
    if (!surface->kernel)
        kernel_slot_clear(&renderer->kernel, gpu);
    if (is_new) {
        coloring_release(&renderer->coloring);
        renderer->coloring = parsed;
    }
    scene->coloring = &renderer->coloring;
    scene->kernel = renderer->kernel.runner;
    return WG_OK;
}

static wg_status begin_picture(wg_renderer *renderer, wg_surface *surface, const wg_picture_desc *desc,
                               render_scene *scene, wg_error *error) {
    TRY(picture_frame(renderer->context, surface, desc, scene, error));
    scene->camera = camera_turn(scene, scene->camera, desc->turn);
    TRY(adopt_inputs(renderer, surface, desc->color, scene, error));
    return renderer_begin(&renderer->base, scene, error);
}

wg_status wg_render(wg_renderer *renderer, wg_surface *surface, const wg_picture_desc *desc, uint8_t *pixels,
                    size_t capacity, wg_error *error) {
    REQUIRE_ARGUMENTS(renderer && surface);
    wg_picture_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    render_scene scene;
    TRY(picture_resolve(surface, &ours, &scene, error));
    if (pixels && capacity / 4 / scene.width < scene.height)
        return fail_input(error, "a picture of %ux%u does not fit in %zu bytes", scene.width, scene.height,
                          capacity);
    TRY(begin_picture(renderer, surface, &ours, &scene, error));

    struct renderer *base = &renderer->base;
    for (;;) {
        TRY(renderer_advance(base, scene.samples, seconds_between_reports, error));
        if (base->samples_done == scene.samples)
            break;
        const double done = base->samples_done + frame_sample_fraction(&base->frame, &base->canvas);
        TRY(progress_report(&ours.progress, fmin(done / scene.samples, 1), error));
    }
    TRY(renderer_finish(base, error));
    return pixels ? renderer_read_pixels(base, pixels, error) : WG_OK;
}

wg_status wg_renderer_stats(const wg_renderer *renderer, wg_picture_stats *stats, wg_error *error) {
    REQUIRE_ARGUMENTS(renderer);
    wg_picture_stats ours = renderer->base.stats;
    ours.device_memory_bytes = renderer->context->gpu->device_bytes;
    ours.allocations = renderer->context->gpu->allocations;
    return WRITE_STRUCT(stats, &ours, error);
}

wg_status live_begin(wg_renderer *renderer, wg_surface *surface, const wg_picture_desc *desc,
                     wg_error *error) {
    wg_picture_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    render_scene scene;
    TRY(picture_resolve(surface, &ours, &scene, error));
    scene.is_watched = true;
    return begin_picture(renderer, surface, &ours, &scene, error);
}

wg_status live_advance(wg_renderer *renderer, uint32_t samples, double seconds, live_state *state,
                       wg_error *error) {
    struct renderer *base = &renderer->base;
    const uint32_t goal = base->canvas.scene.samples;
    TRY(renderer_advance(base, MIN(samples, goal), seconds, error));
    *state = (live_state){.has_picture = base->has_picture,
                          .samples = base->samples_done,
                          .goal = goal,
                          .slow = base->is_slow,
                          .fraction = frame_sample_fraction(&base->frame, &base->canvas)};
    return WG_OK;
}

const gpu_image *live_picture(const wg_renderer *renderer) {
    return &renderer->base.canvas.picture;
}

wg_status live_pick(wg_renderer *renderer, uint32_t x, uint32_t y, bool *found, double point[3],
                    wg_error *error) {
    vec3 picked = {0};
    TRY(renderer_pick(&renderer->base, x, y, found, &picked, error));
    memcpy(point, picked.at, sizeof picked.at);
    return WG_OK;
}
