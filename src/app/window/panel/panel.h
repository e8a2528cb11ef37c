// The panel, as the rest of the window sees it. In a build without Dear ImGui these do nothing.
#pragma once

#include "app/window/viewer.h"

// False if it would hide most of the picture.
bool panel_has_room(const window *window);

// The columns that the picture should leave to the panel; 0 if the panel is hidden or lies over the picture.
uint32_t panel_inset(const viewer *viewer);

// `taken` says that the event was meant for the panel alone.
wg_status panel_handle_event(viewer *viewer, const window_event *event, bool *taken, wg_error *error);

// Applies typed text once the typing pauses, and lays the panel out. Call it once a frame, after the events.
wg_status panel_update(viewer *viewer, wg_error *error);

// Puts the caret in the selected object's formula, or opens a dialog.
wg_status panel_begin_task(viewer *viewer, panel_task task, wg_error *error);

// Gives the image to lay over the picture, or NULL. If that looks different now, the window needs drawing.
wg_status panel_draw(viewer *viewer, const gpu_image **overlay, wg_error *error);

// The device must be done with it.
void panel_destroy(struct panel *panel);
