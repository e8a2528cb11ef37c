#include "app/output/frame_sink.h"

#include "core/number.h"
#include "media/png_write.h"
#include "os/files.h"

#include <errno.h>
#include <string.h>

// One being drawn, one being sent, and two getting fresh pages.
enum { STREAM_LANES = 4 };

static wg_status save_png(void *sink, relay_job *job, wg_error *error) {
    const frame_plan *plan = ((frame_sink *)sink)->plan;
    text path = {0};
    frame_plan_path(plan, job->number, &path);
    wg_status status = text_check(&path, error);
    if (status == WG_OK)
        status = png_save(path.data, job->buffer.bytes, plan->look.size.width, plan->look.size.height, error);
    text_free(&path);
    return status;
}

static wg_status send_raw(void *sink, relay_job *job, wg_error *error) {
    if (pages_send(&job->buffer, frame_plan_bytes(((frame_sink *)sink)->plan), stdout))
        return WG_OK;
    return fail_system(error, "cannot write to standard output: %s", strerror(errno));
}

static wg_status send_to_video(void *sink, relay_job *job, wg_error *error) {
    return video_add_frame(&((frame_sink *)sink)->clip, &job->buffer, error);
}

// A named pipe is not tried, since its reader would take that for an empty picture.
static wg_status try_writing(const frame_plan *plan, uint32_t frame, wg_error *error) {
    text path = {0};
    frame_plan_path(plan, frame, &path);
    wg_status status = text_check(&path, error);
    output_file trial = {0};
    if (status == WG_OK && file_inspect(path.data).kind != FILE_PIPE)
        status = output_open(&trial, path.data, error);
    output_discard(&trial);
    text_free(&path);
    return status;
}

static wg_status open_video(frame_sink *sink, wg_error *error) {
    const frame_plan *plan = sink->plan;
    const video_desc desc = {.path = plan->settings->output,
                             .format = plan->video,
                             .width = plan->look.size.width,
                             .height = plan->look.size.height,
                             .fps = plan->fps,
                             .transparent = plan->look.background.kind == WG_BACKGROUND_TRANSPARENT};
    return video_open(&sink->clip, &desc, error);
}

static wg_status close_target(frame_sink *sink, wg_status status, const wg_progress *progress,
                              wg_error *error) {
    return sink->plan->target == TARGET_VIDEO ? video_finish(&sink->clip, status, progress, error) : status;
}

wg_status frame_sink_open(frame_sink *sink, const frame_plan *plan, uint32_t first, wg_error *error) {
    *sink = (frame_sink){.plan = plan};
    relay_desc desc = {.buffer_size = frame_plan_bytes(plan), .lanes = STREAM_LANES, .user = sink};
    if (plan->target == TARGET_RAW) {
        desc.in_order = send_raw;
    } else if (plan->target == TARGET_VIDEO) {
        TRY(open_video(sink, error));
        desc.in_order = send_to_video;
    } else {
        TRY(try_writing(plan, first, error));
        desc.in_parallel = save_png;
        desc.lanes = RELAY_MAX_LANES;
    }
    desc.lanes = MIN(desc.lanes, plan->end - first);
    const wg_status status = relay_create(&desc, &sink->frames, error);
    return status == WG_OK ? WG_OK : close_target(sink, status, NULL, error);
}

wg_status frame_sink_finish(frame_sink *sink, wg_status status, const wg_progress *progress,
                            wg_error *error) {
    return close_target(sink, relay_finish(sink->frames, status, error), progress, error);
}
