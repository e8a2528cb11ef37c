#include "api/renderer.h"

#include "api/live.h"
#include "api/model.h"
#include "api/points.h"
#include "core/number.h"
#include "render/draw/surface/surface.h"
#include "render/readback.h"
#include "scene/blank.h"
#include "scene/figure/compose.h"
#include "sim/health.h"

#include <stdlib.h>

static const double seconds_between_reports = 0.1;

struct wg_renderer {
    wg_context *context;
    renderer base;
    uint64_t blank_id; // of the objects that were last said to draw nothing, until something is drawn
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
    if (renderer)
        renderer_destroy(&renderer->base);
    free(renderer);
}

wg_status wg_renderer_stats(const wg_renderer *renderer, wg_picture_stats *stats, wg_error *error) {
    REQUIRE_ARGUMENTS(renderer);
    wg_picture_stats ours = renderer->base.stats.finished;
    ours.device_memory_bytes = renderer->context->gpu->device_bytes;
    ours.allocations = renderer->context->gpu->allocations;
    return WRITE_STRUCT(stats, &ours, error);
}

const wg_notes *renderer_notes(const wg_renderer *renderer) {
    return &renderer->context->gpu->notes;
}

wg_status model_check_picture(const model *model, const shot_desc *desc, wg_error *error) {
    TRY(shot_check(desc, error));
    FOR_EACH_SHAPE (shape, model)
        TRY(shape_blame(shape, check_evaluation(shape, shape->object.evaluation, desc->time, error), error));
    return drawables_check(model, &desc->look.size, error);
}

wg_status live_begin(wg_renderer *renderer, model *model, const shot_desc *desc, wg_error *error) {
    TRY(model_check_picture(model, desc, error));
    TRY(model_measure(renderer->context, model, error));
    shot shot;
    TRY(figure_compose_shot(model, desc, &shot, error));
    return renderer_begin(&renderer->base, model, &shot, error);
}

wg_status live_advance(wg_renderer *renderer, uint32_t samples, double seconds, live_state *state,
                       wg_error *error) {
    struct renderer *base = &renderer->base;
    const uint32_t goal = base->stage.canvas.shot.look.samples;
    TRY(renderer_advance(base, MIN(samples, goal), seconds, error));
    *state = (live_state){.has_picture = base->has_picture,
                          .samples = base->samples_done,
                          .goal = goal,
                          .slow = renderer_is_slow(base),
                          .fraction = passes_sample_fraction(&base->passes)};
    return WG_OK;
}

const gpu_image *live_picture(const wg_renderer *renderer) {
    return &renderer->base.stage.canvas.picture;
}

void live_reset_simulations(wg_renderer *renderer) {
    FOR_EACH_DRAWABLE (each, &renderer->base.stage.drawables)
        each->starts_afresh = true;
}

uint64_t live_cube_count(const wg_renderer *renderer) {
    return stats_common_plan(&renderer->base.stage.drawables).cubes;
}

wg_status live_pick(wg_renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point,
                    wg_error *error) {
    return renderer_pick(&renderer->base, x, y, found, point, error);
}

// Only a simulation's state can tell what has become of it.
static wg_status explain_blank(wg_renderer *renderer, const model *model, wg_error *error) {
    const stage *stage = &renderer->base.stage;
    wg_status status = WG_OK;
    for (size_t k = 0; k < model->count && status == WG_OK; k++) {
        const shape *shape = &model->shapes[k];
        const kernel_slot *slot =
            k < stage->drawables.count ? drawable_simulation(stage->drawables.items[k]) : NULL;
        text reason = {0};
        if (slot)
            status = sim_explain_blank(slot->state, &slot->view, &shape->extent->box, &reason, error);
        if (status == WG_OK)
            note_blank_shape(model, shape, &stage->canvas.shot, reason.length ? text_string(&reason) : NULL,
                             renderer_notes(renderer));
        text_free(&reason);
    }
    return status;
}

wg_status live_watch_simulations(wg_renderer *renderer, wg_error *error) {
    FOR_EACH_DRAWABLE (each, &renderer->base.stage.drawables) {
        const kernel_slot *slot = drawable_simulation(each);
        shape_notes relay;
        if (slot)
            TRY(sim_watch(slot->state, &slot->view,
                          shape_notes_open(&relay, &each->shape, renderer_notes(renderer)), error));
    }
    return WG_OK;
}

// A video that starts empty gets one note, and not one for each frame.
static wg_status note_if_blank(wg_renderer *renderer, const model *model, const uint8_t *pixels,
                               wg_error *error) {
    bool is_blank = false;
    TRY(renderer_is_blank(&renderer->base, pixels, &is_blank, error));
    uint64_t id = is_blank;
    FOR_EACH_SHAPE (shape, model)
        id = is_blank ? hash64(id ^ shape->surface.code_id ^ shape->kernel_id) : 0;
    if (is_blank && id != renderer->blank_id)
        TRY(explain_blank(renderer, model, error));
    renderer->blank_id = id;
    return WG_OK;
}

wg_status live_note_if_blank(wg_renderer *renderer, const model *model, wg_error *error) {
    return note_if_blank(renderer, model, NULL, error);
}

wg_status model_render(wg_renderer *renderer, model *model, const shot_desc *desc,
                       const wg_progress *progress, uint8_t *pixels, size_t capacity, wg_error *error) {
    const picture_size *size = &desc->look.size;
    if (pixels && capacity / 4 / size->width < size->height)
        return fail_input(error, "a picture of %ux%u does not fit in %zu bytes", size->width, size->height,
                          capacity);
    TRY(live_begin(renderer, model, desc, error));
    for (live_state state;;) {
        TRY(live_advance(renderer, WG_MAX_SAMPLES, seconds_between_reports, &state, error));
        if (state.samples == state.goal)
            break;
        if (progress)
            TRY(progress_report(progress, fmin((state.samples + state.fraction) / state.goal, 1), error));
    }
    TRY(renderer_finish(&renderer->base, error));
    if (!pixels)
        return WG_OK;
    TRY(renderer_read_pixels(&renderer->base, pixels, error));
    TRY(note_if_blank(renderer, model, pixels, error));
    return live_watch_simulations(renderer, error);
}
