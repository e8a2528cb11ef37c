#include "render/renderer.h"

#include "core/number.h"
#include "os/clock.h"
#include "render/compute.h"

// A close-up can fail once at every halving of the grid. More failures than that are the formula's doing.
enum { FAILURES_THAT_MEAN_SLOW = 24, MOST_STEPS_SUBMITTED = 48 };

static const double seconds_between_previews = 0.5;

wg_status renderer_init(renderer *renderer, gpu *gpu, wg_error *error) {
    *renderer = (struct renderer){0};
    TRY(canvas_init(&renderer->canvas, gpu, error));
    for (size_t k = 0; k < SUBMISSIONS_IN_FLIGHT; k++)
        TRY(gpu_commands_create(gpu, &renderer->submissions[k].commands, error));
    const gpu_buffer_desc desc = {"results read back", sizeof(uint64_t) * PICK_SIDE * PICK_SIDE, 0,
                                  GPU_MEMORY_READBACK};
    return gpu_buffer_create(gpu, &desc, &renderer->readback, error);
}

void renderer_destroy(renderer *renderer) {
    gpu *gpu = renderer->canvas.gpu;
    canvas_destroy(&renderer->canvas);
    for (size_t k = 0; k < SUBMISSIONS_IN_FLIGHT; k++)
        gpu_commands_destroy(&renderer->submissions[k].commands);
    gpu_buffer_destroy(gpu, &renderer->readback);
    gpu_buffer_destroy(gpu, &renderer->pixels);
}

// A software device's timestamps can miss whole passes, so there each step is submitted and timed alone.
static bool times_by_wall_clock(const gpu *gpu) {
    return gpu_is_software(gpu) || gpu->timestamp_bits == 0;
}

static void add_pass_time(void *user, const char *name, double ms) {
    wg_picture_stats *stats = user;
    uint32_t k = 0;
    while (k < stats->pass_count && strcmp(stats->passes[k].name, name) != 0)
        k++;
    if (k == WG_MAX_PASSES)
        return;
    stats->pass_count = MAX(stats->pass_count, k + 1);
    stats->passes[k].name = name;
    stats->passes[k].ms += ms;
}

static wg_picture_stats *stats_of_picture(renderer *renderer, uint64_t serial) {
    if (renderer->gathered_serial != serial)
        renderer->gathered = (wg_picture_stats){0};
    renderer->gathered_serial = serial;
    return &renderer->gathered;
}

static wg_status account_for(renderer *renderer, const submission *done, wg_error *error) {
    const double now = clock_seconds();
    wg_picture_stats *stats = stats_of_picture(renderer, done->serial);
    if (times_by_wall_clock(renderer->canvas.gpu))
        add_pass_time(stats, done->name, 1e3 * (now - done->submitted_at));
    else
        TRY(gpu_read_marks(&done->commands, add_pass_time, stats, error));
    stats->groups += done->commands.groups;
    stats->pieces = MAX(stats->pieces, done->pieces);
    if (!done->ends_request)
        return WG_OK;
    stats->method = done->about.method;
    stats->source = done->about.source;
    stats->samples = done->about.samples;
    stats->cubes = done->about.cubes;
    stats->frame_ms = 1e3 * (now - done->began_at);
    renderer->stats = *stats;
    *stats = (wg_picture_stats){0};
    return WG_OK;
}

static void say_if_slow(renderer *renderer) {
    const render_scene *scene = &renderer->canvas.scene;
    if (renderer->frame.failures < FAILURES_THAT_MEAN_SLOW || scene->source != WG_SOURCE_DESCENT)
        return;
    renderer->is_slow = true;
    if (renderer->slow_code_id != scene->surface.code_id)
        note(&renderer->canvas.gpu->notes,
             "this is slow: the formula varies too wildly for its bounds to rule cubes out, so they are "
             "drawn one by one, in pieces. A lower --resolution is quicker.");
    renderer->slow_code_id = scene->surface.code_id;
}

// After a batch of steps it is not known which one overflowed, and later ones have used its result.
static void recover_from_overflow(renderer *renderer, submission *failed) {
    failed->ends_request = false;
    renderer->is_careful = renderer->had_overflow = true;
    if (failed->is_single_step)
        frame_split_last_piece(&renderer->frame, &renderer->canvas);
    else
        renderer->frame = (frame){0};
    say_if_slow(renderer);
}

static void trust_frame(renderer *renderer) {
    renderer->samples_done = renderer->frame.sample;
    renderer->has_picture |= renderer->frame.has_shown;
}

static wg_status collect(renderer *renderer, submission *awaited, double deadline, wg_error *error) {
    if (!awaited->is_open)
        return WG_OK;
    const double seconds = deadline - clock_seconds();
    TRY((renderer->canvas.scene.is_watched ? gpu_wait : gpu_wait_eagerly)(&awaited->commands, seconds,
                                                                          error));
    if (awaited->commands.pending)
        return WG_OK;
    awaited->is_open = false;
    if (awaited->may_overflow && awaited->serial == renderer->serial) {
        TRY(gpu_buffer_invalidate(renderer->canvas.gpu, &renderer->readback, error));
        const SearchReport *report = renderer->readback.mapped;
        awaited->commands.groups += report->indirect_groups;
        if (report->overflowed)
            recover_from_overflow(renderer, awaited);
        trust_frame(renderer);
    }
    return account_for(renderer, awaited, error);
}

static void record_report_copy(renderer *renderer, gpu_commands *commands) {
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_copy(commands, &renderer->canvas.control, offsetof(QueueControl, report), &renderer->readback, 0,
             sizeof(SearchReport));
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
}

static void record_steps(renderer *renderer, submission *batch, uint32_t samples) {
    canvas *canvas = &renderer->canvas;
    gpu_commands *commands = &batch->commands;
    if (renderer->is_slow && canvas->scene.is_watched &&
        clock_seconds() > renderer->previewed_at + seconds_between_previews &&
        frame_record_preview(&renderer->frame, canvas, commands))
        renderer->previewed_at = clock_seconds();

    double load = 0;
    for (int count = 0; count < (batch->is_single_step ? 1 : MOST_STEPS_SUBMITTED); count++) {
        const step step = frame_record_step(&renderer->frame, canvas, commands, samples);
        gpu_mark(commands, step.name);
        batch->name = step.name;
        batch->may_overflow |= step.may_overflow;
        batch->pieces = MAX(batch->pieces, renderer->frame.pieces);
        if (step.is_piece && renderer->frame.stage == STAGE_DRAW) {
            renderer->has_depth = true;
            renderer->depth_eye = canvas->eye;
        }
        load += step.load;
        if (load >= 1 || renderer->frame.sample >= samples)
            break;
    }
}

static wg_status submit_steps(renderer *renderer, submission *batch, uint32_t samples, wg_error *error) {
    const canvas *canvas = &renderer->canvas;
    const render_scene *scene = &canvas->scene;
    const bool is_compute = scene->method == WG_METHOD_COMPUTE;
    gpu_commands *commands = &batch->commands;
    *batch = (submission){
        .commands = *commands,
        .serial = renderer->serial,
        .is_single_step = renderer->is_careful || times_by_wall_clock(canvas->gpu),
        .submitted_at = clock_seconds(),
        .began_at = renderer->began_at > 0 ? renderer->began_at : clock_seconds(),
        .about = {.method = scene->method,
                  .source = is_compute ? scene->source : WG_SOURCE_AUTO,
                  .samples = samples,
                  .cubes = (uint64_t)scene->surface.resolution * scene->surface.resolution},
    };
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_ANY);
    if (is_compute)
        vkCmdFillBuffer(commands->handle, canvas->control.handle, offsetof(QueueControl, report),
                        sizeof(SearchReport), 0);
    record_steps(renderer, batch, samples);
    if (batch->may_overflow)
        record_report_copy(renderer, commands);
    TRY(gpu_submit(commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error));

    batch->is_open = true;
    batch->ends_request = renderer->frame.sample >= samples;
    renderer->began_at = batch->ends_request ? 0 : batch->began_at;
    renderer->next = (renderer->next + 1) % SUBMISSIONS_IN_FLIGHT;
    if (!batch->may_overflow)
        trust_frame(renderer);
    return WG_OK;
}

wg_status renderer_advance(renderer *renderer, uint32_t samples, double seconds, wg_error *error) {
    if (!renderer->is_ready)
        return fail_input(error, "no picture has been started");
    const double deadline = clock_seconds() + seconds;
    for (bool has_submitted = false;; has_submitted = true) {
        submission *older = &renderer->submissions[renderer->next];
        submission *newer = &renderer->submissions[(renderer->next + 1) % SUBMISSIONS_IN_FLIGHT];
        const bool needs_newer = newer->may_overflow || times_by_wall_clock(renderer->canvas.gpu);
        const bool has_work = renderer->frame.sample < samples;
        TRY(collect(renderer, older, has_work || needs_newer ? deadline : 0, error));
        if (!older->is_open)
            TRY(collect(renderer, newer, needs_newer ? deadline : 0, error));
        const bool is_blocked = older->is_open || (needs_newer && newer->is_open);
        if (is_blocked || renderer->frame.sample >= samples || (has_submitted && clock_seconds() > deadline))
            return WG_OK;
        TRY(submit_steps(renderer, older, samples, error));
    }
}

wg_status renderer_finish(renderer *renderer, wg_error *error) {
    for (uint32_t k = 0; k < SUBMISSIONS_IN_FLIGHT; k++)
        TRY(collect(renderer, &renderer->submissions[(renderer->next + k) % SUBMISSIONS_IN_FLIGHT], INFINITY,
                    error));
    return WG_OK;
}

static wg_status fill_points_from_host(renderer *renderer, wg_error *error) {
    canvas *canvas = &renderer->canvas;
    const render_scene *scene = &canvas->scene;
    TRY(renderer_finish(renderer, error));
    const double start = clock_seconds();
    TRY(bands_fill_from_host(&canvas->grid, &canvas->bands, &scene->surface, scene->time, scene->evaluation,
                             error));
    add_pass_time(stats_of_picture(renderer, renderer->serial), "evaluate", 1e3 * (clock_seconds() - start));
    return WG_OK;
}

wg_status renderer_begin(renderer *renderer, const render_scene *scene, wg_error *error) {
    const render_scene *before = &renderer->canvas.scene;
    const bool is_resized = scene->width != before->width || scene->height != before->height;
    renderer->has_picture &= !is_resized;
    renderer->has_depth &= !is_resized && scene->method == before->method;
    renderer->is_careful &= renderer->had_overflow || renderer->samples_done == 0;
    renderer->is_ready = renderer->had_overflow = renderer->is_slow = false;
    renderer->frame = (frame){0};
    renderer->samples_done = 0;
    renderer->serial++;
    renderer->began_at = renderer->previewed_at = clock_seconds();
    TRY(canvas_prepare(&renderer->canvas, scene, error));
    if (scene->evaluation != WG_EVALUATE_GPU)
        TRY(fill_points_from_host(renderer, error));
    renderer->is_ready = true;
    return WG_OK;
}
