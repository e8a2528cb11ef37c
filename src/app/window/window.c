#include "app/window/window.h"

#include "app/shader_cache.h"
#include "app/window/window_events.h"

#include <math.h>

#ifndef GLFW_SCALE_FRAMEBUFFER
#define GLFW_SCALE_FRAMEBUFFER GLFW_COCOA_RETINA_FRAMEBUFFER // its name before GLFW 3.4
#endif

static const char *glfw_reason(void) {
    const char *reason = NULL;
    glfwGetError(&reason);
    return reason ? reason : "no reason given";
}

// GLFW cannot tell a missing driver from one without window support. Opening a plain context can.
static wg_status fail_no_window_support(const wg_context_desc *desc, wg_error *error) {
    wg_context *context = NULL;
    TRY(wg_context_create(desc, &context, error));
    wg_context_destroy(context);
    return fail_system(error, "the Vulkan driver cannot draw to this display. Update it, or write a file "
                              "instead, as in: wavegrid render -o picture.png");
}

// GLFW 3.4 prefers Wayland, where a program cannot tell that it is minimised and presenting may then block.
static bool start_glfw(void) {
#ifdef GLFW_PLATFORM
    if (glfwPlatformSupported(GLFW_PLATFORM_X11)) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        if (glfwInit())
            return true;
        glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
    }
#endif
    return glfwInit();
}

wg_status window_connect(window *window, const wg_context_desc *desc, wg_error *error) {
    window->glfw_started = start_glfw();
    if (!window->glfw_started)
        return fail_system(
            error,
            "cannot open a window: there is no display (%s). Run this on a desktop, or write a "
            "file with -o, as in: wavegrid render -o picture.png",
            glfw_reason());
    gpu_presenting presenting = {.can_present = glfwGetPhysicalDevicePresentationSupport};
    presenting.instance_extensions = glfwGetRequiredInstanceExtensions(&presenting.instance_extension_count);
    if (!presenting.instance_extensions)
        return fail_no_window_support(desc, error);
    TRY(context_create_presenting(desc, &presenting, &window->context, error));
    app_use_shader_cache(window->context);
    return WG_OK;
}

// Wayland and macOS size a window in units of several pixels. A size that is no whole number of them can be
// had only by drawing one pixel to the unit, and having the system enlarge that.
static bool fits_screen_units(uint32_t width, uint32_t height) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    float scale = 1;
    if (monitor)
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    return fmod(width, scale) == 0 && fmod(height, scale) == 0;
}

wg_status window_open(window *window, const char *title, uint32_t width, uint32_t height, bool scaled,
                      wg_error *error) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled);
    glfwWindowHint(GLFW_SCALE_FRAMEBUFFER, scaled || fits_screen_units(width, height));
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // stay on a projector while another screen is in use
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Wavegrid");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "wavegrid");
    window->handle = glfwCreateWindow((int)width, (int)height, title, NULL, NULL);
    if (!window->handle)
        return fail_system(error, "cannot open a window: %s", glfw_reason());
    window->width = width;
    window->height = height;
    window->pixels_per_unit = 1;
    window->keeps_pixels = !scaled;
    window->needs_drawing = true;
    window_listen(window);
    return WG_OK;
}

void window_close(window *window) {
    // GLFW 3.4 crashes if it leaves a Wayland display with events still queued.
    if (window->handle)
        glfwPollEvents();
    // Some drivers hook the display connection, so their instance must outlast it.
    if (window->glfw_started)
        glfwTerminate();
    wg_context_destroy(window->context);
    pool_free(&window->dropped_paths);
}

bool window_should_close(const window *window) {
    return glfwWindowShouldClose(window->handle);
}

void window_request_close(window *window) {
    glfwSetWindowShouldClose(window->handle, GLFW_TRUE);
}

void window_keep_open(window *window) {
    glfwSetWindowShouldClose(window->handle, GLFW_FALSE);
    if (window->minimised)
        glfwRestoreWindow(window->handle);
}

// The monitor under the middle of a window, which may well be a projector rather than the primary one.
static GLFWmonitor *monitor_under(const int place[4]) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int k = 0; k < count; k++) {
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[k], &x, &y);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[k]);
        const int across = place[0] + place[2] / 2 - x;
        const int down = place[1] + place[3] / 2 - y;
        if (mode && across >= 0 && across < mode->width && down >= 0 && down < mode->height)
            return monitors[k];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(window *window) {
    int *place = window->windowed;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->handle, &place[0], &place[1]);
    glfwGetWindowSize(window->handle, &place[2], &place[3]);
    GLFWmonitor *monitor = monitor_under(place);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
}

double window_content_scale(const window *window) {
    float scale = 1;
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    return scale > 0 ? scale : 1;
}
