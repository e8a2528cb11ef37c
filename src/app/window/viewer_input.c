// Deciding who gets each event.
#include "app/window/keys.h"
#include "app/window/panel/panel.h"

static wg_status handle_event(viewer *viewer, const window_event *event, wg_error *error) {
    bool taken = false;
    TRY(panel_handle_event(viewer, event, &taken, error));
    if (taken)
        return WG_OK;
    if (event->kind != EVENT_KEY && event->kind != EVENT_TEXT) {
        viewer_pointer_handle(viewer, event);
        return event->kind == EVENT_SCROLL ? viewer_pointer_zoom(viewer, error) : WG_OK;
    }
    // Esc closes the list of keys before it closes the window.
    const action action = keys_action(event);
    const bool dismisses = action == ACTION_QUIT && event->kind == EVENT_KEY && viewer->show_keys;
    return action_perform(viewer, dismisses ? ACTION_SHOW_KEYS : action, error);
}

// The picture fills what the panel leaves, and the default camera depends on its shape.
static wg_status follow_layout(viewer *viewer, wg_error *error) {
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
        if (viewer->formula_edit_wanted)
            TRY(panel_edit_formula(viewer, error));
        viewer->formula_edit_wanted = false;
        TRY(follow_layout(viewer, error));
    }
    TRY(viewer_pointer_zoom(viewer, error)); // what earlier frames left waiting
    TRY(viewer_reload_saved_files(viewer, error));
    return panel_update(viewer, error);
}
