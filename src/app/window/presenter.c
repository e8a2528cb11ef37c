#include "app/window/presenter.h"

#include "app/watch.h"
#include "core/number.h"

#include <math.h>

// shaders/present.frag has the same fields.
typedef struct picture_place {
    float corner[2];
    float texels_per_pixel[2];
    int32_t taps;
} picture_place;

enum { MAX_TAPS = 6 };

wg_status presenter_create(window *window, presenter *presenter, wg_error *error) {
    gpu *gpu = window->context->gpu;
    presenter->window = window;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    TRY(gpu_check(glfwCreateWindowSurface(gpu->instance, window->handle, NULL, &surface),
                  "draw to the window", error));
    return gpu_swapchain_create(gpu, surface, &presenter->swapchain, error);
}

void presenter_destroy(presenter *presenter) {
    if (!presenter->window)
        return;
    gpu_swapchain_destroy(presenter->swapchain);
    for (size_t k = 0; k < 4; k++)
        gpu_pipeline_destroy(presenter->window->context->gpu, &presenter->pipelines[k / 2][k % 2]);
}

// Each pipeline is made when it is first needed.
static wg_status find_pipeline(presenter *presenter, bool pixel_for_pixel, bool has_overlay,
                               gpu_pipeline **pipeline, wg_error *error) {
    *pipeline = &presenter->pipelines[pixel_for_pixel][has_overlay];
    if ((*pipeline)->handle)
        return WG_OK;
    const VkBool32 constants[] = {gpu_swapchain_encodes_srgb(presenter->swapchain), pixel_for_pixel,
                                  has_overlay};
    const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}};
    const gpu_graphics_desc desc = {
        .label = "present",
        .vertex = gpu_built_in_shader("present.vert"),
        .fragment = gpu_built_in_shader("present.frag"),
        .layout = &(gpu_layout){2, {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE}},
        .constants = &(VkSpecializationInfo){COUNT_OF(entries), entries, sizeof constants, constants},
        .color_format = gpu_swapchain_format(presenter->swapchain),
    };
    return gpu_graphics_create(presenter->window->context->gpu, &desc, *pipeline, error);
}

// The picture's edges fall on whole pixels.
static picture_place place(const gpu_image *picture, const gpu_image *target, uint32_t inset) {
    const double room = fmax(1, (double)target->width - inset);
    const double zoom = fmin(room / picture->width, (double)target->height / picture->height);
    const double width = fmax(1, round(picture->width * zoom));
    const double height = fmax(1, round(picture->height * zoom));
    return (picture_place){
        .corner = {(float)(inset + floor((room - width) / 2)), (float)floor((target->height - height) / 2)},
        .texels_per_pixel = {(float)(picture->width / width), (float)(picture->height / height)},
        .taps = (int32_t)fmin(ceil(1 / zoom), MAX_TAPS),
    };
}

static wg_status draw(presenter *presenter, const gpu_frame *frame, const presentation *shown,
                      wg_error *error) {
    const gpu_image *picture = shown->picture;
    const gpu_image *overlay = shown->overlay;
    const gpu_image *target = frame->target;
    const bool fits =
        picture && picture->width + shown->inset == target->width && picture->height == target->height;
    gpu_pipeline *pipeline = NULL;
    TRY(find_pipeline(presenter, fits, overlay != NULL, &pipeline, error));

    gpu_commands *commands = frame->commands;
    const VkClearColorValue black = {.float32 = {0, 0, 0, 1}};
    gpu_barrier(commands, GPU_ANY, GPU_ANY);
    gpu_begin_pass(commands, &(gpu_pass){.color = target, .clear_color = &black});
    if (picture || overlay) {
        // A missing image's binding is filled by the other one; no taps means no picture.
        const picture_place where = picture ? place(picture, target, shown->inset) : (picture_place){0};
        const gpu_binding bindings[] = {{.image = picture ? picture : overlay},
                                        {.image = overlay ? overlay : picture}};
        gpu_bind(commands, pipeline, bindings);
        gpu_push(commands, pipeline, &where, sizeof where);
        gpu_draw(commands, 3, 1, 0);
    }
    vkCmdEndRendering(commands->handle);
    gpu_barrier(commands, GPU_DRAW, GPU_ANY); // the next frame overwrites both images
    return WG_OK;
}

wg_status presenter_show(presenter *presenter, const presentation *shown, wg_error *error) {
    window *window = presenter->window;
    const gpu_swapchain_desc desc = {window->width, window->height, shown->vsync};
    gpu_frame frame;
    bool taken = false;
    TRY(gpu_swapchain_begin(presenter->swapchain, &desc, &frame, error));
    if (frame.commands) {
        TRY(draw(presenter, &frame, shown, error));
        TRY(gpu_swapchain_present(presenter->swapchain, &taken, error));
    }
    presenter->refused = !taken;
    window->needs_drawing = !taken;
    return WG_OK;
}

double presenter_idle_seconds(const presenter *presenter, bool busy) {
    const double idle = WATCH_POLL_SECONDS;
    const double retry = 0.02; // a window that keeps refusing frames must not make us spin
    if (presenter->window->minimised)
        return idle;
    if (presenter->refused)
        return retry;
    return busy || presenter->window->needs_drawing ? 0 : idle;
}
