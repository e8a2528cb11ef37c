// panel.h for a build without Dear ImGui.
#include "app/window/panel/panel.h"

#ifndef WAVEGRID_HAS_PANEL

bool panel_has_room(const window *window) {
    (void)window;
    return false;
}

uint32_t panel_inset(const view *view) {
    (void)view;
    return 0;
}

wg_status panel_handle_event(view *view, const window_event *event, bool *taken, wg_error *error) {
    (void)view, (void)event, (void)error;
    *taken = false;
    return WG_OK;
}

wg_status panel_update(view *view, wg_error *error) {
    (void)view, (void)error;
    return WG_OK;
}

wg_status panel_edit_formula(view *view, wg_error *error) {
    (void)error;
    view_say(view,
             "this build has no formula box. Save the scene with Ctrl+S, then open and edit that file.");
    return WG_OK;
}

wg_status panel_draw(view *view, const gpu_image **overlay, wg_error *error) {
    (void)view, (void)error;
    *overlay = NULL;
    return WG_OK;
}

void panel_destroy(struct panel *panel) {
    (void)panel;
}

#endif
