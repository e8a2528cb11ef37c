#include "app/window/window_events.h"

#include <math.h>

static window *owner(GLFWwindow *handle) {
    return glfwGetWindowUserPointer(handle);
}

// Of a run of moves only the last matters, and a run of scrolls adds up.
static void push(window *window, window_event event) {
    window_event *last = window->event_count ? &window->events[window->event_count - 1] : NULL;
    if (last && last->kind == EVENT_MOVE && event.kind == EVENT_MOVE)
        *last = event;
    else if (last && last->kind == EVENT_SCROLL && event.kind == EVENT_SCROLL)
        last->y += event.y;
    else if (window->event_count < WINDOW_MAX_EVENTS)
        window->events[window->event_count++] = event;
}

// GLFW names keys by their place on a US keyboard, but Ctrl+A means the key that is marked A.
static int as_marked(int key, int scancode) {
    const char *name = glfwGetKeyName(key, scancode);
    return name && name[0] >= 'a' && name[0] <= 'z' && !name[1] ? GLFW_KEY_A + (name[0] - 'a') : key;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    window *window = owner(handle);
    window->key_repeating = action == GLFW_REPEAT;
    if (key != GLFW_KEY_UNKNOWN)
        push(window, (window_event){.kind = EVENT_KEY,
                                    .code = as_marked(key, scancode),
                                    .modifiers = modifiers,
                                    .down = action != GLFW_RELEASE,
                                    .repeated = window->key_repeating});
}

static void on_character(GLFWwindow *handle, unsigned character) {
    window *window = owner(handle);
    push(window,
         (window_event){.kind = EVENT_TEXT, .code = (int)character, .repeated = window->key_repeating});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    push(owner(handle),
         (window_event){
             .kind = EVENT_BUTTON, .code = button, .modifiers = modifiers, .down = action == GLFW_PRESS});
}

// On Wayland and macOS the pointer comes in screen units, which are not pixels.
static void on_move(GLFWwindow *handle, double x, double y) {
    window *window = owner(handle);
    const double ratio = window->pixels_per_unit;
    push(window, (window_event){.kind = EVENT_MOVE, .x = x * ratio, .y = y * ratio});
}

// A window that opens under the pointer gets no move to say where it is.
static void on_enter(GLFWwindow *handle, int entered) {
    double x = 0;
    double y = 0;
    if (!entered)
        return;
    glfwGetCursorPos(handle, &x, &y);
    on_move(handle, x, y);
}

static void on_scroll(GLFWwindow *handle, double x, double y) {
    push(owner(handle), (window_event){.kind = EVENT_SCROLL, .x = x, .y = y});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    window *window = owner(handle);
    for (int k = 0; k < count; k++) {
        const char *path = pool_keep(&window->dropped_paths, paths[k]);
        if (path)
            push(window, (window_event){.kind = EVENT_DROP, .path = path});
    }
}

static void on_close(GLFWwindow *handle) {
    push(owner(handle), (window_event){.kind = EVENT_CLOSE});
}

static void on_damage(GLFWwindow *handle) {
    owner(handle)->needs_drawing = true;
}

// Wayland tells a window its scale only once it is on a screen, and again when it moves to another.
static void follow_scale(window *window) {
    GLFWwindow *handle = window->handle;
    int pixels = 0;
    int units = 0;
    glfwGetFramebufferSize(handle, &pixels, NULL);
    glfwGetWindowSize(handle, &units, NULL);
    if (pixels <= 0 || units <= 0)
        return;
    const double ratio = (double)pixels / units;
    // At a fractional scale, rounding alone moves the ratio a little.
    const bool changed = fabs(ratio / window->pixels_per_unit - 1) > 0.02;
    window->pixels_per_unit = ratio;
    window->rescaled |= changed;
    if (!changed || !window->keeps_pixels || glfwGetWindowMonitor(handle) ||
        glfwGetWindowAttrib(handle, GLFW_MAXIMIZED))
        return;
    // Weston 14 keeps a window's old area, in black, until it gets a frame with another number of pixels.
    // So one frame is a unit too wide.
    glfwSetWindowSize(handle, (int)ceil(window->width / ratio) + 1, (int)ceil(window->height / ratio));
    window->settling = true;
}

static void settle(window *window) {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window->handle, &width, &height);
    glfwSetWindowSize(window->handle, width - 1, height);
    window->settling = false;
    window->needs_measuring = true;
    window->needs_drawing = true;
}

static void measure(window *window) {
    follow_scale(window);
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    const bool was_minimised = window->minimised;
    window->minimised = width <= 0 || height <= 0 || glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED);
    if (window->minimised)
        return;
    window->resized |= (uint32_t)width != window->width || (uint32_t)height != window->height;
    window->needs_drawing |= was_minimised;
    window->width = (uint32_t)width;
    window->height = (uint32_t)height;
}

// Measuring takes round trips to an X server, so it is done only after news of a change.
static void on_resize(GLFWwindow *handle, int width, int height) {
    (void)width;
    (void)height;
    owner(handle)->needs_measuring = true;
    owner(handle)->needs_drawing = true;
}

static void on_minimise(GLFWwindow *handle, int minimised) {
    (void)minimised;
    owner(handle)->needs_measuring = true;
}

void window_listen(window *window) {
    GLFWwindow *handle = window->handle;
    glfwSetWindowUserPointer(handle, window);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowCloseCallback(handle, on_close);
    glfwSetWindowRefreshCallback(handle, on_damage);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowIconifyCallback(handle, on_minimise);
    measure(window);
}

void window_collect_events(window *window, double seconds) {
    window->event_count = 0;
    pool_free(&window->dropped_paths);
    if (window->settling)
        settle(window);
    else if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    if (window->needs_measuring)
        measure(window);
    window->needs_measuring = false;
}
