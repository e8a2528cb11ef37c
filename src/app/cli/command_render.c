// wavegrid render: a picture, a sequence of them, a video, or raw frames.
#include "api/renderer.h"
#include "app/commands.h"
#include "app/inputs.h"
#include "app/output/frame_sink.h"
#include "app/output/interrupt.h"
#include "app/progress.h"
#include "os/files.h"

typedef struct rendering {
    const frame_plan *plan;
    model *model;
    const input_list *inputs;
    frame_sink sink;
    progress_bar bar;
    uint32_t drawn, to_draw;
} rendering;

// Files appear only when they are whole, so one that is there is done.
static bool is_skipped(const frame_plan *plan, uint32_t frame) {
    if (!plan->settings->skip_existing || plan->target == TARGET_RAW)
        return false;
    text path = {0};
    frame_plan_path(plan, frame, &path);
    const file_info file = path.failed ? (file_info){0} : file_inspect(path.data);
    text_free(&path);
    return file.kind == FILE_REGULAR && file.size > 0;
}

static uint32_t count_skipped(const frame_plan *plan) {
    if (plan->target != TARGET_SEQUENCE || !plan->settings->skip_existing)
        return is_skipped(plan, plan->first) ? plan->end - plan->first : 0;
    uint32_t count = 0;
    for (uint32_t frame = plan->first; frame < plan->end; frame++)
        count += is_skipped(plan, frame);
    return count;
}

// The next frame to draw, from `frame` on. It may be the end.
static uint32_t next_missing(const frame_plan *plan, uint32_t frame) {
    while (frame < plan->end && plan->target == TARGET_SEQUENCE && is_skipped(plan, frame))
        frame++;
    return frame;
}

static bool report_progress(void *user, double share_of_frame) {
    rendering *run = user;
    progress_bar_update(&run->bar, (run->drawn + share_of_frame) / run->to_draw);
    return !interrupt_requested();
}

// The name of a frame in a sequence may be a link to anything.
static wg_status check_frame_path(const rendering *run, uint32_t frame, wg_error *error) {
    text path = {0};
    frame_plan_path(run->plan, frame, &path);
    wg_status status = text_check(&path, error);
    if (status == WG_OK && run->plan->target == TARGET_SEQUENCE)
        status = inputs_check_path(run->inputs, path.data, error);
    text_free(&path);
    return status;
}

static wg_status draw_frames(rendering *run, wg_renderer *renderer, uint32_t first, wg_error *error) {
    const frame_plan *plan = run->plan;
    for (uint32_t frame = first; frame < plan->end; frame = next_missing(plan, frame + 1)) {
        TRY(check_frame_path(run, frame, error));
        relay_job *job = NULL;
        TRY(relay_next(run->sink.frames, &job, error));
        const shot_desc picture = frame_plan_picture(plan, frame);
        const wg_progress progress = {report_progress, run};
        TRY(progress_report(&progress, 0, error));
        TRY(model_render(renderer, run->model, &picture, &progress, job->buffer.bytes, job->buffer.size,
                         error));
        job->number = frame;
        relay_submit(run->sink.frames);
        run->drawn++;
    }
    return WG_OK;
}

static wg_status draw_on_device(rendering *run, uint32_t first, wg_error *error) {
    const settings *settings = run->plan->settings;
    wg_context *context = NULL;
    thread *warming = model_warm_compiler(run->model);
    wg_status status = app_open_and_measure(settings, run->model, &context, error);
    wg_renderer *renderer = NULL;
    if (status == WG_OK)
        status = wg_renderer_create(context, &renderer, error);
    run->bar = progress_bar_start("Rendering", settings->quiet);
    if (status == WG_OK)
        status = draw_frames(run, renderer, first, error);
    wg_renderer_destroy(renderer);
    if (warming)
        thread_join(warming);
    wg_context_destroy(context);
    return status;
}

// Whatever can be refused without a device is refused first.
static wg_status render(const frame_plan *plan, model *model, const input_list *inputs, wg_error *error) {
    const settings *settings = plan->settings;
    const shot_desc last = frame_plan_picture(plan, plan->end - 1);
    TRY(model_check_picture(model, &last, error));
    const uint32_t skipped = count_skipped(plan);
    const wg_notes notes = app_notes(settings);
    if (skipped > 0)
        note(&notes, "keeping the %u of %u frames that are there", skipped, plan->end - plan->first);
    rendering run = {
        .plan = plan, .model = model, .inputs = inputs, .to_draw = plan->end - plan->first - skipped};
    const uint32_t first = next_missing(plan, plan->first);
    if (run.to_draw == 0 || first == plan->end)
        return WG_OK;

    if (plan->target != TARGET_RAW)
        interrupt_defer();
    TRY(frame_sink_open(&run.sink, plan, first, error));
    const wg_progress watcher = interrupt_watcher();
    const wg_status status =
        frame_sink_finish(&run.sink, draw_on_device(&run, first, error), &watcher, error);
    progress_bar_finish(&run.bar);
    return status;
}

wg_status command_render(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    frame_plan plan;
    TRY(frame_plan_make(settings, &plan, error));
    model model = {0};
    input_list inputs;
    inputs_open(&inputs, settings, NULL);
    load_desc loading = app_load_desc(settings);
    loading.kernel_files = inputs.collector;
    wg_status status = app_open_model(settings, &loading, &model, error);
    if (status == WG_OK)
        status = render(&plan, &model, &inputs, error);
    model_free(&model);
    inputs_close(&inputs);
    interrupt_deliver();
    return status;
}
