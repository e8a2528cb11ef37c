// panel.h for a build without Dear ImGui.
#include "app/window/panel/panel.h"

#ifndef WAVEGRID_HAS_PANEL

bool panel_has_room(const window *window) {
    (void)window;
    return false;
}

uint32_t panel_inset(const viewer *viewer) {
    (void)viewer;
    return 0;
}

wg_status panel_handle_event(viewer *viewer, const window_event *event, bool *taken, wg_error *error) {
    (void)viewer, (void)event, (void)error;
    *taken = false;
    return WG_OK;
}

wg_status panel_update(viewer *viewer, wg_error *error) {
    (void)viewer, (void)error;
    return WG_OK;
}

wg_status panel_begin_task(viewer *viewer, panel_task task, wg_error *error) {
    (void)task, (void)error;
    viewer_say(viewer,
               "that needs the panel, which this build lacks. Save the scene with Ctrl+S, and then edit "
               "or export that file.");
    return WG_OK;
}

wg_status panel_draw(viewer *viewer, const gpu_image **overlay, wg_error *error) {
    (void)viewer, (void)error;
    *overlay = NULL;
    return WG_OK;
}

void panel_destroy(struct panel *panel) {
    (void)panel;
}

#endif
