// A GLFW window, a device that can draw to it, and its input as a queue of events.
#pragma once

#include "app/window/window_state.h"

// Connects to the display and opens the device. Start from a zeroed window, and close it even on failure.
wg_status window_connect(window *window, const wg_context_desc *desc, wg_error *error);

// With `scaled`, the size grows with the screen's scale; without, it is in pixels.
wg_status window_open(window *window, const char *title, uint32_t width, uint32_t height, bool scaled,
                      wg_error *error);

// Destroy all that uses its context first.
void window_close(window *window);

// Replaces `events` and updates the size. With nothing to report, it sleeps for up to `seconds` first.
void window_collect_events(window *window, double seconds);

bool window_should_close(const window *window);
void window_request_close(window *window);

// Takes back a request to close, and brings the window back if it is minimised.
void window_keep_open(window *window);

void window_toggle_full_screen(window *window);

// 1 on an ordinary screen, 2 on a typical HiDPI one.
double window_content_scale(const window *window);
