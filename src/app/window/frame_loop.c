// The life of one frame: take input, advance time, start a picture if anything changed, work on it, and show
// it.
#include "app/window/panel/panel.h"
#include "app/window/viewer.h"
#include "core/number.h"
#include "os/clock.h"

// Input waits about this long while a picture is worked on.
static const double work_seconds = 0.03;

// It waits longer for the first sample, or a drag would restart every picture before it could be shown.
static const double first_sample_seconds = 0.5;

// A frame that takes longer than this is called slow.
static const double slow_seconds = 2;

// Time alone never restarts an unfinished picture, or a slow one would never be seen.
static void advance_time(viewer *viewer, double now) {
    const bool running = viewer_is_playing(viewer) && viewer->frames > 0 && !viewer->window.minimised;
    if (running && !viewer->picture.finished && !viewer->changed)
        return;
    const double elapsed = now - viewer->last_tick;
    viewer->last_tick = now;
    if (!running)
        return;
    const scene *scene = viewer_scene(viewer);
    viewer_subject *subject = &viewer->subject;
    if (viewer_simulates(viewer))
        subject->time += pace_allow(&subject->pace, scene->speed * elapsed, subject->dt);
    else if (subject->animated)
        subject->time += scene->speed * elapsed;
    if (scene->camera.orbit != 0) {
        const double angle = 2 * M_PI * elapsed / scene->camera.orbit;
        orbit_camera_turn(&subject->camera, angle, 0);
        subject->turned += angle;
    }
    viewer->changed = true;
}

// A moving scene gets a few samples. A still one shows those first, and then goes on to its goal.
static uint32_t samples_wanted(const viewer *viewer) {
    const bool moving = viewer_is_playing(viewer) || !viewer->picture.timed;
    return moving ? viewer_moving_samples(viewer) : viewer->picture.state.goal;
}

static wg_status work_on_picture(viewer *viewer, wg_error *error) {
    viewer_picture *picture = &viewer->picture;
    const uint32_t wanted = samples_wanted(viewer);
    if (picture->state.samples >= wanted)
        return WG_OK;
    const double deadline = picture->started + (picture->slow ? 0 : first_sample_seconds);
    do
        TRY(live_advance(viewer->renderer, wanted, work_seconds, &picture->state, error));
    while (picture->state.samples == 0 && clock_seconds() < deadline);
    viewer->window.needs_drawing = true;
    return WG_OK;
}

static wg_status present(viewer *viewer, wg_error *error) {
    presentation frame = {.picture =
                              viewer->picture.state.has_picture ? live_picture(viewer->renderer) : NULL,
                          .inset = viewer->inset,
                          .vsync = viewer_scene(viewer)->vsync};
    TRY(panel_draw(viewer, &frame.overlay, error));
    return viewer->window.needs_drawing ? presenter_show(&viewer->presenter, &frame, error) : WG_OK;
}

// Updates the figures, and counts the frame once its picture is complete and on the screen.
static void count_frame(viewer *viewer, double now) {
    viewer_picture *picture = &viewer->picture;
    if (!picture->timed) {
        picture->slow = picture->state.slow || now - picture->started > slow_seconds;
        picture->timed = picture->state.samples >= viewer_moving_samples(viewer);
        if (picture->timed)
            frame_times_add(&viewer->frame_times, now - picture->started, now);
    }
    picture->finished = picture->state.samples >= samples_wanted(viewer) && !viewer->window.needs_drawing &&
                        !viewer->window.settling;
    viewer->frames += picture->finished && viewer->frames < UINT32_MAX;
}

static wg_status run_frame(viewer *viewer, wg_error *error) {
    // --frames goes on showing a still picture, so that it ends.
    viewer->window.needs_drawing |= viewer->first_settings->frames > 0;
    const bool busy = viewer_is_playing(viewer) || !viewer->picture.finished || viewer->pointer.notches != 0;
    window_collect_events(&viewer->window, presenter_idle_seconds(&viewer->presenter, busy));
    const double now = clock_seconds();

    TRY(viewer_handle_input(viewer, error));
    advance_time(viewer, now);
    if (viewer->window.minimised)
        return WG_OK;
    if (viewer->changed)
        TRY(viewer_restart_picture(viewer, now, error));
    TRY(work_on_picture(viewer, error));
    TRY(present(viewer, error));

    count_frame(viewer, clock_seconds());
    if (viewer->picture.timed && !viewer->is_checked)
        TRY(live_note_if_blank(viewer->renderer, &viewer->model, error));
    if (viewer->picture.timed)
        TRY(live_watch_simulations(viewer->renderer, error));
    viewer->is_checked |= viewer->picture.timed;
    return viewer->screenshot_wanted && viewer->picture.finished ? viewer_save_screenshot(viewer, error)
                                                                 : WG_OK;
}

wg_status viewer_run(viewer *viewer, wg_error *error) {
    const uint32_t limit = viewer->first_settings->frames;
    while (!window_should_close(&viewer->window) && (limit == 0 || viewer->frames < limit)) {
        TRY(run_frame(viewer, error));
        viewer_update_title(viewer);
    }
    return WG_OK;
}
