// A window's size on a screen whose units are not pixels. The GLFW calls that matter are stand-ins, which
// behave as on Wayland: the scale comes after the window. tests/window/test_wayland.py has the real thing.
#include "support/test.h"

#include "app/window/window.h"

#include <math.h>

static struct screen {
    float scale;
    int draws_pixels; // the hint that lets the framebuffer follow the scale
    int width, height, maximised;
    double pixels_per_unit;
    GLFWframebuffersizefun on_resize;
    GLFWcursorposfun on_move;
} screen;

static window shown;

// NOLINTBEGIN(misc-unused-parameters): there is only one window and one screen.
GLFWmonitor *glfwGetPrimaryMonitor(void) {
    return (GLFWmonitor *)&screen;
}

void glfwGetMonitorContentScale(GLFWmonitor *monitor, float *xscale, float *yscale) {
    *xscale = screen.scale;
}

void glfwWindowHint(int hint, int value) {
#ifdef GLFW_SCALE_FRAMEBUFFER
    if (hint == GLFW_SCALE_FRAMEBUFFER)
#else
    if (hint == GLFW_COCOA_RETINA_FRAMEBUFFER)
#endif
        screen.draws_pixels = value;
}

void glfwSetWindowSize(GLFWwindow *window, int width, int height) {
    screen.width = width;
    screen.height = height;
}

GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor,
                             GLFWwindow *share) {
    glfwSetWindowSize(NULL, width, height);
    return (GLFWwindow *)&screen;
}

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height) {
    *width = screen.width;
    if (height)
        *height = screen.height;
}

void glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height) {
    *width = (int)(screen.width * screen.pixels_per_unit);
    if (height)
        *height = (int)(screen.height * screen.pixels_per_unit);
}

int glfwGetWindowAttrib(GLFWwindow *window, int attrib) {
    return attrib == GLFW_MAXIMIZED && screen.maximised;
}

void *glfwGetWindowUserPointer(GLFWwindow *window) {
    return &shown;
}

GLFWframebuffersizefun glfwSetFramebufferSizeCallback(GLFWwindow *window, GLFWframebuffersizefun callback) {
    return screen.on_resize = callback;
}

GLFWcursorposfun glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback) {
    return screen.on_move = callback;
}
// NOLINTEND(misc-unused-parameters)

static void move_to_screen(double scale) {
    screen.pixels_per_unit = screen.draws_pixels ? scale : 1;
    screen.on_resize(shown.handle, 0, 0);
    do
        window_collect_events(&shown, 0);
    while (shown.settling);
}

static void open_at(double scale, uint32_t width, uint32_t height, bool scaled) {
    screen = (struct screen){.scale = (float)ceil(scale), .draws_pixels = true, .pixels_per_unit = 1};
    shown = (window){0};
    assert_ok(window_open(&shown, "", width, height, scaled, &test_error));
    move_to_screen(scale);
}

static void assert_sizes(uint32_t width, uint32_t height, int units_across) {
    assert_int_equal(shown.width, width);
    assert_int_equal(shown.height, height);
    assert_int_equal(screen.width, units_across);
}

static void a_size_in_pixels_holds_on_every_screen(void **state) {
    (void)state;
    open_at(2, 640, 400, false);
    assert_sizes(640, 400, 320);
    assert_true(shown.rescaled);
    screen.on_move(shown.handle, 100, 50.5);
    assert_true(shown.events[0].x == 200 && shown.events[0].y == 101);
    move_to_screen(1.5);
    assert_sizes(640, 400, 427);
    move_to_screen(1);
    assert_sizes(640, 400, 640);
    open_at(2, 640, 401, false);
    assert_sizes(640, 401, 640);
}

static void the_default_size_grows_and_the_user_has_the_last_word(void **state) {
    (void)state;
    open_at(2, 1280, 720, true);
    assert_sizes(2560, 1440, 1280);
    open_at(1.25, 640, 400, false);
    glfwSetWindowSize(NULL, 803, 500);
    move_to_screen(1.25);
    assert_sizes(1003, 625, 803);
    screen.maximised = true;
    move_to_screen(2);
    assert_sizes(1606, 1000, 803);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_in_pixels_holds_on_every_screen),
        cmocka_unit_test(the_default_size_grows_and_the_user_has_the_last_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
