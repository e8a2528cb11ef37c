// The life of one frame: take input, advance time, start a picture if anything changed, work on it, and show
// it.
#include "app/window/panel/panel.h"
#include "app/window/view.h"
#include "core/number.h"
#include "os/clock.h"

// Input waits about this long while a picture is worked on.
static const double work_seconds = 0.03;

// It waits longer for the first sample, or a drag would restart every picture before it could be shown.
static const double first_sample_seconds = 0.5;

// A frame that takes longer than this is called slow.
static const double slow_seconds = 2;

// Time alone never restarts an unfinished picture, or a slow one would never be seen.
static void advance_time(view *view, double now) {
    const bool running = view_is_playing(view) && view->frames > 0 && !view->window.minimised;
    if (running && !view->picture.finished && !view->changed)
        return;
    const double elapsed = now - view->last_tick;
    view->last_tick = now;
    if (!running)
        return;
    const scene *scene = view_scene(view);
    view_subject *subject = &view->subject;
    if (subject->animated)
        subject->time += scene->speed * elapsed;
    if (scene->orbit != 0) {
        const double angle = 2 * M_PI * elapsed / scene->orbit;
        orbit_camera_turn(&subject->camera, angle, 0);
        subject->turned += angle;
    }
    view->changed = true;
}

// A moving scene gets a few samples. A still one shows those first, and then goes on to its goal.
static uint32_t samples_wanted(const view *view) {
    const bool moving = view_is_playing(view) || !view->picture.timed;
    return moving ? view_moving_samples(view) : view->picture.state.goal;
}

static wg_status work_on_picture(view *view, wg_error *error) {
    view_picture *picture = &view->picture;
    const uint32_t wanted = samples_wanted(view);
    if (picture->state.samples >= wanted)
        return WG_OK;
    const double deadline = picture->started + (picture->slow ? 0 : first_sample_seconds);
    do
        TRY(live_advance(view->renderer, wanted, work_seconds, &picture->state, error));
    while (picture->state.samples == 0 && clock_seconds() < deadline);
    view->window.needs_drawing = true;
    return WG_OK;
}

static wg_status present(view *view, wg_error *error) {
    presentation frame = {.picture = view->picture.state.has_picture ? live_picture(view->renderer) : NULL,
                          .inset = view->inset,
                          .vsync = view_scene(view)->vsync};
    TRY(panel_draw(view, &frame.overlay, error));
    return view->window.needs_drawing ? presenter_show(&view->presenter, &frame, error) : WG_OK;
}

// Updates the figures, and counts the frame once its picture is complete and on the screen.
static void take_stock(view *view, double now) {
    view_picture *picture = &view->picture;
    if (!picture->timed) {
        picture->slow = picture->state.slow || now - picture->started > slow_seconds;
        picture->timed = picture->state.samples >= view_moving_samples(view);
        if (picture->timed)
            frame_times_add(&view->frame_times, now - picture->started, now);
    }
    picture->finished = picture->state.samples >= samples_wanted(view) && !view->window.needs_drawing;
    view->frames += picture->finished && view->frames < UINT32_MAX;
}

static wg_status run_frame(view *view, wg_error *error) {
    // --frames goes on showing a still picture, so that it ends.
    view->window.needs_drawing |= view->settings->frames > 0;
    const bool busy = view_is_playing(view) || !view->picture.finished || view->pointer.notches != 0;
    window_collect_events(&view->window, presenter_idle_seconds(&view->presenter, busy));
    const double now = clock_seconds();

    TRY(view_handle_input(view, error));
    advance_time(view, now);
    if (view->window.minimised)
        return WG_OK;
    if (view->changed)
        TRY(view_restart_picture(view, now, error));
    TRY(work_on_picture(view, error));
    TRY(present(view, error));

    take_stock(view, clock_seconds());
    return view->screenshot_wanted && view->picture.finished ? view_save_screenshot(view, error) : WG_OK;
}

wg_status view_run(view *view, wg_error *error) {
    const uint32_t limit = view->settings->frames;
    while (!window_should_close(&view->window) && (limit == 0 || view->frames < limit)) {
        TRY(run_frame(view, error));
        view_update_title(view);
    }
    return WG_OK;
}
