#include "render/renderer.h"

#include "core/number.h"
#include "os/clock.h"

// Each step has a timer.
enum { MOST_STEPS_SUBMITTED = GPU_MAX_MARKS - 2 };

wg_status renderer_init(renderer *renderer, gpu *gpu, wg_error *error) {
    memset(renderer, 0, sizeof *renderer);
    TRY(canvas_init(&renderer->stage.canvas, gpu, error));
    for (size_t k = 0; k < SUBMISSIONS_IN_FLIGHT; k++)
        TRY(gpu_commands_create(gpu, &renderer->submissions[k].commands, error));
    return WG_OK;
}

void renderer_destroy(renderer *renderer) {
    stage *stage = &renderer->stage;
    gpu *gpu = stage->canvas.gpu;
    gpu_wait_idle(gpu);
    drawables_destroy(&stage->drawables, gpu);
    backdrop_destroy(&stage->backdrop, gpu);
    canvas_destroy(&stage->canvas);
    passes_free(&renderer->passes);
    for (size_t k = 0; k < SUBMISSIONS_IN_FLIGHT; k++)
        gpu_commands_destroy(&renderer->submissions[k].commands);
    gpu_buffer_destroy(gpu, &renderer->pixels);
    gpu_buffer_destroy(gpu, &renderer->depths);
}

// ---- Collecting ----

static void trust(renderer *renderer, const submission *batch) {
    renderer->samples_done = renderer->passes.sample;
    renderer->has_picture |= batch->shows;
}

static wg_status review(renderer *renderer, submission *finished, wg_error *error) {
    bool start_again = false;
    TRY(passes_review(&renderer->passes, &renderer->stage, error));
    FOR_EACH_DRAWABLE (each, &renderer->stage.drawables) {
        if (each->awaits_review)
            TRY(each->type->review(each, &renderer->stage.canvas, &finished->commands.groups, &start_again,
                                   error));
        each->awaits_review = false;
    }
    if (start_again) {
        finished->shows = finished->facts.ends_request = false;
        renderer->began_at = finished->facts.began_at;
        passes_rewind(&renderer->passes);
    }
    trust(renderer, finished);
    return WG_OK;
}

static wg_status collect(renderer *renderer, submission *awaited, double deadline, wg_error *error) {
    if (!awaited->is_open)
        return WG_OK;
    const double seconds = deadline - clock_seconds();
    TRY((renderer->stage.canvas.shot.is_watched ? gpu_wait : gpu_wait_eagerly)(&awaited->commands, seconds,
                                                                               error));
    if (awaited->commands.pending)
        return WG_OK;
    awaited->is_open = false;
    if (awaited->needs_review && awaited->facts.serial == renderer->serial)
        TRY(review(renderer, awaited, error));
    return stats_add_submission(&renderer->stats, &awaited->commands, &awaited->facts, error);
}

wg_status renderer_finish(renderer *renderer, wg_error *error) {
    for (uint32_t k = 0; k < SUBMISSIONS_IN_FLIGHT; k++)
        TRY(collect(renderer, &renderer->submissions[(renderer->next + k) % SUBMISSIONS_IN_FLIGHT], INFINITY,
                    error));
    return WG_OK;
}

// ---- Submitting ----

static void record_steps(renderer *renderer, submission *batch) {
    pass_list *passes = &renderer->passes;
    const int most = times_by_wall_clock(batch->commands.gpu) ? 1 : MOST_STEPS_SUBMITTED;
    double load = 0;
    for (int count = 0; count < most && load < 1 && passes->sample < passes->samples_wanted; count++) {
        const step step = passes_record_step(passes, &renderer->stage, &batch->commands);
        gpu_mark(&batch->commands, step.name);
        batch->facts.name = step.name;
        batch->facts.pieces = MAX(batch->facts.pieces, step.pieces);
        batch->needs_review |= step.needs_review;
        batch->shows |= step.shows;
        load += step.load;
    }
    FOR_EACH_DRAWABLE (each, &renderer->stage.drawables)
        if (each->awaits_review)
            each->type->record_report(each, &batch->commands);
}

static wg_status submit_steps(renderer *renderer, submission *batch, uint32_t samples, wg_error *error) {
    const double now = clock_seconds();
    *batch = (submission){.commands = batch->commands,
                          .facts = {.serial = renderer->serial,
                                    .samples = samples,
                                    .plan = stats_common_plan(&renderer->stage.drawables),
                                    .submitted_at = now,
                                    .began_at = renderer->began_at > 0 ? renderer->began_at : now}};
    renderer->passes.samples_wanted = samples;
    TRY(gpu_begin(&batch->commands, error));
    record_steps(renderer, batch);
    TRY(gpu_submit(&batch->commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error));

    batch->is_open = true;
    batch->facts.ends_request = renderer->passes.sample >= samples;
    renderer->began_at = batch->facts.ends_request ? 0 : batch->facts.began_at;
    renderer->next = (renderer->next + 1) % SUBMISSIONS_IN_FLIGHT;
    if (renderer->passes.has_depths) {
        renderer->has_depths = true;
        renderer->depth_eye = renderer->stage.canvas.eye;
    }
    if (!batch->needs_review)
        trust(renderer, batch);
    return WG_OK;
}

wg_status renderer_advance(renderer *renderer, uint32_t samples, double seconds, wg_error *error) {
    if (!renderer->is_ready)
        return fail_input(error, "no picture has been started");
    const double deadline = clock_seconds() + seconds;
    for (bool has_submitted = false;; has_submitted = true) {
        submission *older = &renderer->submissions[renderer->next];
        submission *newer = &renderer->submissions[(renderer->next + 1) % SUBMISSIONS_IN_FLIGHT];
        const bool needs_newer = newer->needs_review || times_by_wall_clock(renderer->stage.canvas.gpu);
        const bool has_work = renderer->passes.sample < samples;
        TRY(collect(renderer, older, has_work || needs_newer ? deadline : 0, error));
        if (!older->is_open)
            TRY(collect(renderer, newer, needs_newer ? deadline : 0, error));
        const bool is_blocked = older->is_open || (needs_newer && newer->is_open);
        if (is_blocked || renderer->passes.sample >= samples || (has_submitted && clock_seconds() > deadline))
            return WG_OK;
        TRY(submit_steps(renderer, older, samples, error));
    }
}

// ---- Starting ----

// Threads build the pipelines while this one allocates.
static wg_status prepare_stage(stage *stage, const model *model, wg_error *error) {
    canvas *canvas = &stage->canvas;
    TRY(drawables_request(&stage->drawables, canvas, error));
    TRY(compose_request(&stage->composer, canvas, error));
    TRY(backdrop_prepare(&stage->backdrop, canvas, model, error));
    TRY(canvas_prepare(canvas, error));
    TRY(drawables_prepare(&stage->drawables, canvas, error));
    return pipelines_await_all(&canvas->grid.pipelines, error);
}

static wg_status take_shot(renderer *renderer, const model *model, const shot *shot, wg_error *error) {
    stage *stage = &renderer->stage;
    canvas *canvas = &stage->canvas;
    const picture_size *size = &shot->look.size;
    TRY(drawables_assign(&stage->drawables, canvas->gpu, model, size, error));
    const size_t rasterised = drawables_count_rasterised(&stage->drawables);
    const size_t computed = model->count - rasterised;
    const bool is_resized = size->width != canvas->eye.width || size->height != canvas->eye.height;
    renderer->has_picture &= !is_resized;
    renderer->has_depths &= !is_resized &&
                            (computed > 0 || shot->is_layered) == canvas_has_plain_depths(canvas) &&
                            canvas->shot.is_watched;
    return canvas_set_shot(canvas, shot, rasterised, computed, error);
}

static wg_status count_host_time(renderer *renderer, wg_error *error) {
    FOR_EACH_DRAWABLE (each, &renderer->stage.drawables) {
        if (each->host_ms > 0) {
            TRY(renderer_finish(renderer, error)); // the last picture's figures come first
            stats_add_time(&renderer->stats, renderer->serial, "evaluate", each->host_ms);
        }
    }
    return WG_OK;
}

wg_status renderer_begin(renderer *renderer, const model *model, const shot *shot, wg_error *error) {
    renderer->is_ready = false;
    renderer->samples_done = 0;
    renderer->serial++;
    renderer->began_at = clock_seconds();
    TRY(take_shot(renderer, model, shot, error));
    const wg_status status = prepare_stage(&renderer->stage, model, error);
    pipelines_trim(&renderer->stage.canvas.grid.pipelines);
    TRY(status);
    TRY(count_host_time(renderer, error));
    TRY(passes_begin(&renderer->passes, &renderer->stage, error));
    renderer->is_ready = true;
    return WG_OK;
}

bool renderer_is_slow(const renderer *renderer) {
    bool is_slow = false;
    FOR_EACH_DRAWABLE (each, &renderer->stage.drawables)
        is_slow |= each->is_slow;
    return is_slow;
}
