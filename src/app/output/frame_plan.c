#include "app/output/frame_plan.h"

#include "app/commands.h"
#include "app/flags.h"
#include "app/output/frame_name.h"
#include "core/number.h"
#include "os/terminal.h"

#include <math.h>
#include <string.h>

// Each of the five basic functions repeats, or nearly, within this time.
#define DEFAULT_SECONDS 4.0

// What ffmpeg can express as a ratio, and containers can time.
#define MIN_VIDEO_FPS 0.01
#define MAX_VIDEO_FPS 1000.0

#define TARGETS "NAME.png, NAME_%%04d.png, NAME.mp4, NAME.webm, NAME.gif, or - for raw frames"

static bool choose_video(const char *path, frame_plan *plan) {
    static const char *const extensions[] = {
        [VIDEO_MP4] = ".mp4", [VIDEO_WEBM] = ".webm", [VIDEO_GIF] = ".gif"};
    plan->target = TARGET_VIDEO;
    for (plan->video = 0; plan->video < COUNT_OF(extensions); plan->video++)
        if (path_has_extension(path, extensions[plan->video]))
            return true;
    return false;
}

bool frame_plan_takes(const char *path) {
    return strcmp(path, "-") == 0 || path_has_extension(path, ".png") || choose_video(path, &(frame_plan){0});
}

static wg_status choose_target(const char *path, frame_plan *plan, wg_error *error) {
    if (!path)
        return fail_input(error, "render needs -o FILE: " TARGETS);
    if (strcmp(path, "-") == 0) {
        plan->target = TARGET_RAW;
        if (stream_is_terminal(stdout))
            return fail_input(error,
                              "raw frames would garble the terminal: pipe them to a program or a file");
    } else if (path_has_extension(path, ".png")) {
        const size_t places = frame_name_places(path);
        plan->target = places == 0 ? TARGET_PICTURE : TARGET_SEQUENCE;
        if (places > 1)
            return fail_input(error,
                              "'%s' has %zu places for the frame's number. Keep one, and write %%%% for "
                              "a percent sign.",
                              path, places);
    } else if (!choose_video(path, plan)) {
        return fail_input(error, "cannot tell what to write from the name '%s': use " TARGETS, path);
    }
    return WG_OK;
}

static wg_status suit_video(frame_plan *plan, const wg_notes *notes, wg_error *error) {
    if (plan->video == VIDEO_GIF && plan->fps > VIDEO_MAX_GIF_FPS) {
        plan->fps = VIDEO_MAX_GIF_FPS;
        note(notes, "a GIF plays at most %g frames a second, so that is its --fps", plan->fps);
    }
    if (plan->fps < MIN_VIDEO_FPS || plan->fps > MAX_VIDEO_FPS)
        return fail_input(error, "--fps must be from %g to %g for a video", MIN_VIDEO_FPS, MAX_VIDEO_FPS);
    if (plan->video == VIDEO_MP4 && plan->look.background.kind == WG_BACKGROUND_TRANSPARENT) {
        plan->look.background.kind = WG_BACKGROUND_DARK;
        note(notes, "MP4 has no transparency, so the background is dark; .webm and .gif keep it");
    }
    return WG_OK;
}

static bool has_frame_range(const settings *settings) {
    return settings->frame_range[1] > 0;
}

static double frames_in(const frame_plan *plan, double seconds) {
    return fmax(round(seconds * plan->fps), 1);
}

static double count_frames(const frame_plan *plan, const wg_notes *notes) {
    const settings *settings = plan->settings;
    if (settings->scene.duration > 0)
        return frames_in(plan, settings->scene.duration);
    if (has_frame_range(settings))
        return settings->frame_range[1];
    if (settings->scene.camera.orbit != 0)
        return frames_in(plan, fabs(settings->scene.camera.orbit));
    if (plan->target == TARGET_PICTURE || plan->target == TARGET_RAW)
        return 1;
    note(notes, "no --duration is given, so this makes %g seconds", DEFAULT_SECONDS);
    return frames_in(plan, DEFAULT_SECONDS);
}

static wg_status keep_range(frame_plan *plan, const wg_notes *notes, wg_error *error) {
    const uint32_t *range = plan->settings->frame_range;
    if (range[0] >= plan->end)
        return fail_input(error, "--frame-range %u:%u starts after the last frame, which is %u", range[0],
                          range[1], plan->end - 1);
    if (range[1] > plan->end)
        note(notes, "--frame-range %u:%u stops at the last frame, which is %u", range[0], range[1],
             plan->end - 1);
    plan->first = range[0];
    plan->end = MIN(range[1], plan->end);
    return WG_OK;
}

// A scene file that was saved for a video still gives a picture, but a flag that asks for more is a mistake.
static wg_status keep_one_frame(frame_plan *plan, wg_error *error) {
    const settings *settings = plan->settings;
    if (plan->end - plan->first > 1 && (has_frame_range(settings) || flag_was_given(settings, "duration")))
        return fail_input(error,
                          "'%s' holds one picture, not %u frames. For a sequence, put a place for the number "
                          "in the name, as in frame_%%04d.png.",
                          settings->output, plan->end - plan->first);
    plan->end = plan->first + 1;
    return WG_OK;
}

wg_status frame_plan_make(const settings *settings, frame_plan *plan, wg_error *error) {
    *plan = (frame_plan){.settings = settings, .fps = settings->scene.fps, .look = settings->scene.look};
    const wg_notes notes = app_notes(settings);
    TRY(choose_target(settings->output, plan, error));
    if (plan->target == TARGET_VIDEO)
        TRY(suit_video(plan, &notes, error));
    const double count = count_frames(plan, &notes);
    if (count > UINT32_MAX)
        return fail_input(error, "--duration and --fps give %g frames, and the limit is 4,294,967,295",
                          count);
    plan->end = (uint32_t)count;
    if (has_frame_range(settings))
        TRY(keep_range(plan, &notes, error));
    return plan->target == TARGET_PICTURE ? keep_one_frame(plan, error) : WG_OK;
}

shot_desc frame_plan_picture(const frame_plan *plan, uint32_t frame) {
    const scene *scene = &plan->settings->scene;
    shot_desc picture = shot_describe(scene, frame / plan->fps);
    picture.look = plan->look;
    picture.time = scene->time + frame * scene->speed / plan->fps; // rounded as the manual gives it
    return picture;
}

void frame_plan_path(const frame_plan *plan, uint32_t frame, text *out) {
    if (plan->target == TARGET_SEQUENCE)
        frame_name_format(plan->settings->output, frame, out);
    else
        text_add(out, plan->settings->output);
}
