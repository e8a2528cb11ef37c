#include "app/window/image_window.h"

#include "app/commands.h"
#include "app/window/pixels.h"
#include "app/window/presenter.h"
#include "core/number.h"
#include "media/png_write.h"

#include <math.h>
#include <stdlib.h>

typedef enum side { SIDE_RESULT, SIDE_ORIGINAL, SIDE_COUNT } side;

typedef struct image_window {
    const settings *settings;
    const uint8_t *pixels[SIDE_COUNT];
    uint32_t width, height;
    side showing;

    window window;
    presenter presenter;
    gpu_image images[SIDE_COUNT];
} image_window;

// A photo opens small enough for the screen, and an icon large enough to see, at a whole zoom.
static wg_status open_window(image_window *shown, wg_error *error) {
    const picture_size *most = &shown->settings->scene.look.size;
    const double smallest_side = 64;
    const double comfortable_side = 512;
    const double fitting = fmin((double)most->width / shown->width, (double)most->height / shown->height);
    const double zoom = fmin(fitting, fmax(1, floor(comfortable_side / MAX(shown->width, shown->height))));
    return window_open(&shown->window, "Wavegrid", (uint32_t)fmax(round(shown->width * zoom), smallest_side),
                       (uint32_t)fmax(round(shown->height * zoom), smallest_side), false, error);
}

static wg_status upload(image_window *shown, wg_error *error) {
    gpu *gpu = shown->window.context->gpu;
    if (MAX(shown->width, shown->height) > gpu->limits.maxImageDimension2D)
        return fail_input(error, "the image is %u x %u, and this device's limit is %u pixels a side",
                          shown->width, shown->height, gpu->limits.maxImageDimension2D);
    const gpu_image_desc desc = {"image", shown->width, shown->height, VK_FORMAT_R8G8B8A8_UNORM,
                                 VK_IMAGE_USAGE_SAMPLED_BIT};
    for (side which = 0; which < SIDE_COUNT; which++)
        TRY(pixels_upload(&shown->window.context->commands, &desc, shown->pixels[which],
                          (size_t)shown->width * shown->height * 4, &shown->images[which], error));
    return WG_OK;
}

static void show_side(image_window *shown, side which) {
    char title[128];
    c_snprintf(title, sizeof title, "Wavegrid | %s | %u x %u | Space flips",
               which == SIDE_RESULT ? "result" : "original", shown->width, shown->height);
    glfwSetWindowTitle(shown->window.handle, title);
    shown->showing = which;
    shown->window.needs_drawing = true;
}

static void handle_event(image_window *shown, const window_event *event) {
    if (event->repeated)
        return;
    const int key = event->kind == EVENT_KEY && event->down ? event->code : 0;
    const int character = event->kind == EVENT_TEXT ? event->code : 0;
    if (key == GLFW_KEY_SPACE || key == GLFW_KEY_TAB)
        show_side(shown, shown->showing == SIDE_RESULT ? SIDE_ORIGINAL : SIDE_RESULT);
    else if (key == GLFW_KEY_F11 || character == 'f' || character == 'F')
        window_toggle_full_screen(&shown->window);
    else if (key == GLFW_KEY_ESCAPE || character == 'q' || character == 'Q')
        window_request_close(&shown->window);
}

static wg_status run_frames(image_window *shown, wg_error *error) {
    window *window = &shown->window;
    const uint32_t limit = shown->settings->frames;
    for (uint32_t frames = 0; !window_should_close(window) && (limit == 0 || frames < limit);) {
        window->needs_drawing |= limit > 0;
        window_collect_events(window, presenter_idle_seconds(&shown->presenter, false));
        for (size_t k = 0; k < window->event_count; k++)
            handle_event(shown, &window->events[k]);
        if (window->minimised || !window->needs_drawing)
            continue;
        const presentation frame = {.picture = &shown->images[shown->showing],
                                    .vsync = shown->settings->scene.vsync};
        TRY(presenter_show(&shown->presenter, &frame, error));
        frames += !window->needs_drawing;
    }
    return WG_OK;
}

static wg_status run_window(image_window *shown, wg_error *error) {
    const wg_context_desc desc = app_context_desc(shown->settings);
    const char *screenshot = shown->settings->screenshot;
    TRY(pixels_check_screenshot(screenshot, error));
    TRY(window_connect(&shown->window, &desc, error));
    TRY(upload(shown, error));
    TRY(open_window(shown, error));
    TRY(presenter_create(&shown->window, &shown->presenter, error));
    show_side(shown, SIDE_RESULT);
    TRY(run_frames(shown, error));
    if (screenshot)
        TRY(png_save(screenshot, shown->pixels[shown->showing], shown->width, shown->height, error));
    return gpu_check_validation(shown->window.context->gpu, error);
}

wg_status image_window_show(const settings *settings, const uint8_t *original, const uint8_t *result,
                            uint32_t width, uint32_t height, wg_error *error) {
    image_window *shown = calloc(1, sizeof *shown);
    if (!shown)
        return fail_memory(error);
    shown->settings = settings;
    shown->pixels[SIDE_RESULT] = result;
    shown->pixels[SIDE_ORIGINAL] = original;
    shown->width = width;
    shown->height = height;
    const wg_status status = run_window(shown, error);
    presenter_destroy(&shown->presenter);
    for (side which = 0; shown->window.context && which < SIDE_COUNT; which++)
        gpu_image_destroy(shown->window.context->gpu, &shown->images[which]);
    window_close(&shown->window);
    free(shown);
    return status;
}
