// Deciding who gets each event.
#include "app/window/keys.h"
#include "app/window/panel/panel.h"

static wg_status handle_event(view *view, const window_event *event, wg_error *error) {
    bool taken = false;
    TRY(panel_handle_event(view, event, &taken, error));
    if (taken)
        return WG_OK;
    if (event->kind != EVENT_KEY && event->kind != EVENT_TEXT) {
        view_pointer_handle(view, event);
        return event->kind == EVENT_SCROLL ? view_pointer_zoom(view, error) : WG_OK;
    }
    // Esc closes the list of keys before it closes the window.
    const action action = keys_action(event);
    const bool dismisses = action == ACTION_QUIT && event->kind == EVENT_KEY && view->show_keys;
    return action_perform(view, dismisses ? ACTION_SHOW_KEYS : action, error);
}

// The picture fills what the panel leaves, and the default camera depends on its shape.
static wg_status follow_layout(view *view, wg_error *error) {
    const uint32_t inset = panel_inset(view);
    if (!view->window.resized && inset == view->inset)
        return WG_OK;
    view->window.resized = false;
    view->inset = inset;
    view->changed = true;
    return view->subject.camera_moved ? WG_OK : view_frame_surface(view, error);
}

wg_status view_handle_input(view *view, wg_error *error) {
    view->pointer.zoomed_this_frame = false;
    TRY(follow_layout(view, error));
    for (size_t k = 0; k < view->window.event_count; k++) {
        TRY(handle_event(view, &view->window.events[k], error));
        TRY(follow_layout(view, error));
    }
    TRY(view_pointer_zoom(view, error)); // what earlier frames left waiting
    TRY(view_reload_saved_files(view, error));
    return panel_update(view, error);
}
