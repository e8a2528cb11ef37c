// Deciding who gets each event.
#include "app/window/keys.h"
#include "app/window/panel/panel.h"
#include "os/clock.h"

static wg_status handle_key(viewer *viewer, const window_event *event, wg_error *error) {
    const action action = keys_action(event);
    if (viewer->question.is_asked && keys_answer(event) != ANSWER_NONE)
        return viewer_answer(viewer, keys_answer(event), error);
    if (viewer->question.is_asked && action != ACTION_QUIT)
        return WG_OK;
    // Esc closes the list of keys before it closes the window.
    const bool dismisses = action == ACTION_QUIT && event->kind == EVENT_KEY && viewer->show_keys;
    return action_perform(viewer, dismisses ? ACTION_SHOW_KEYS : action, error);
}

static wg_status handle_event(viewer *viewer, const window_event *event, wg_error *error) {
    bool taken = false;
    TRY(panel_handle_event(viewer, event, &taken, error));
    if (taken)
        return WG_OK;
    switch (event->kind) {
    case EVENT_KEY:
    case EVENT_TEXT:
        return handle_key(viewer, event, error);
    case EVENT_DROP:
        return viewer_tolerate(viewer, viewer_take_file(viewer, event->path, error), error);
    case EVENT_CLOSE:
        viewer_quit(viewer);
        return WG_OK;
    default:
        viewer_pointer_handle(viewer, event);
        return event->kind == EVENT_SCROLL ? viewer_pointer_zoom(viewer, error) : WG_OK;
    }
}

// The picture fills what the panel leaves, and the default camera depends on its shape.
static wg_status follow_layout(viewer *viewer, wg_error *error) {
    if (viewer->window.rescaled && viewer->settings->panel == TOGGLE_DEFAULT)
        viewer->show_panel &= panel_has_room(&viewer->window);
    viewer->window.rescaled = false;
    const uint32_t inset = panel_inset(viewer);
    if (!viewer->window.resized && inset == viewer->inset)
        return WG_OK;
    viewer->window.resized = false;
    viewer->inset = inset;
    viewer->changed = true;
    return viewer->subject.camera_moved ? WG_OK : viewer_frame_objects(viewer, error);
}

wg_status viewer_handle_input(viewer *viewer, wg_error *error) {
    viewer->pointer.zoomed_this_frame = false;
    TRY(follow_layout(viewer, error));
    for (size_t k = 0; k < viewer->window.event_count; k++) {
        TRY(handle_event(viewer, &viewer->window.events[k], error));
        if (viewer->task != TASK_NONE)
            TRY(panel_begin_task(viewer, viewer->task, error));
        viewer->task = TASK_NONE;
        // A step is taken with the sliders and the pointer as they were when it was asked for.
        if (viewer_simulates(viewer) && viewer->subject.time != viewer->picture.time)
            TRY(viewer_restart_picture(viewer, clock_seconds(), error));
        TRY(follow_layout(viewer, error));
    }
    TRY(viewer_pointer_zoom(viewer, error)); // what earlier frames left waiting
    viewer_finish_export(viewer, false);
    TRY(viewer_reload_saved_files(viewer, error));
    return panel_update(viewer, error);
}
