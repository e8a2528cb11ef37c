// A window's state, which window.c and GLFW's callbacks share.
#pragma once

#include "api/context.h"
#include "core/pool.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "app/window/event.h"

enum { WINDOW_MAX_EVENTS = 4096 };

typedef struct window {
    bool glfw_started;
    wg_context *context;
    GLFWwindow *handle;

    uint32_t width, height; // of the framebuffer, in pixels; never 0
    double pixels_per_unit; // of the system's screen coordinates
    bool keeps_pixels;      // when that changes, rather than its size in those coordinates
    bool settling;          // its size lasts for one frame only
    bool resized, rescaled; // for its user to clear
    bool minimised;
    bool needs_measuring;
    bool needs_drawing; // what it shows is out of date
    int windowed[4];    // x, y, width and height to return to from full screen

    window_event events[WINDOW_MAX_EVENTS];
    size_t event_count;
    pool dropped_paths;
    bool key_repeating;
} window;
