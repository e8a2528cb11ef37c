#include "render/readback.h"

#include "core/number.h"

// Picking looks this many pixels to each side, since a ray may pass between cubes.
enum { PICK_REACH = 12, PICK_SIDE = 2 * PICK_REACH + 1 };

static wg_status begin_copy(renderer *renderer, gpu_commands **commands, wg_error *error) {
    TRY(renderer_finish(renderer, error));
    *commands = &renderer->stage.canvas.grid.commands;
    TRY(gpu_begin(*commands, error));
    gpu_barrier(*commands, GPU_ANY, GPU_COPY);
    return WG_OK;
}

static wg_status end_copy(gpu_commands *commands, const gpu_buffer *buffer, wg_error *error) {
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
    TRY(gpu_run(commands, error));
    return gpu_buffer_invalidate(commands->gpu, buffer, error);
}

wg_status renderer_read_pixels(renderer *renderer, uint8_t *pixels, wg_error *error) {
    const gpu_image *picture = &renderer->stage.canvas.picture;
    const gpu_buffer_desc desc = {"picture read back", (VkDeviceSize)4 * picture->width * picture->height, 0,
                                  GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(renderer->stage.canvas.gpu, &desc, &renderer->pixels, error));
    gpu_commands *commands = NULL;
    TRY(begin_copy(renderer, &commands, error));
    gpu_copy_from_image(commands, picture, &renderer->pixels);
    TRY(end_copy(commands, &renderer->pixels, error));
    memcpy(pixels, renderer->pixels.mapped, desc.size);
    return WG_OK;
}

typedef struct pick_area {
    uint32_t left, top, width, height;
} pick_area;

static void copy_depths(const renderer *renderer, gpu_commands *commands, const pick_area *area) {
    const canvas *canvas = &renderer->stage.canvas;
    if (canvas->computed == 0) {
        const VkBufferImageCopy copy = {
            .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .layerCount = 1},
            .imageOffset = {(int32_t)area->left, (int32_t)area->top, 0},
            .imageExtent = {area->width, area->height, 1}};
        vkCmdCopyImageToBuffer(commands->handle, canvas->depth.handle, VK_IMAGE_LAYOUT_GENERAL,
                               renderer->picked.handle, 1, &copy);
        return;
    }
    const VkDeviceSize each = sizeof(float);
    for (uint32_t row = 0; row < area->height; row++)
        gpu_copy(commands, &canvas->depths, each * (area->left + (area->top + row) * canvas->eye.width),
                 &renderer->picked, each * row * area->width, each * area->width);
}

// Not finite where nothing was drawn.
static double depth_at(const renderer *renderer, size_t element) {
    const float *stored = renderer->picked.mapped;
    if (renderer->stage.canvas.computed == 0)
        return stored[element] > 0 ? renderer->depth_eye.near / stored[element] : INFINITY;
    return stored[element] < 1e30F ? stored[element] : INFINITY;
}

wg_status renderer_pick(renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point,
                        wg_error *error) {
    const canvas *canvas = &renderer->stage.canvas;
    const projection *eye = &canvas->eye;
    const bool in_strips = canvas->computed > 0 && canvas->strip_rows < eye->height;
    *found = false;
    if (!renderer->is_ready || !renderer->has_depths || !canvas->shot.is_watched || in_strips ||
        x >= eye->width || y >= eye->height)
        return WG_OK;
    const gpu_buffer_desc desc = {"depths read back", sizeof(float) * PICK_SIDE * PICK_SIDE, 0,
                                  GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(canvas->gpu, &desc, &renderer->picked, error));
    pick_area area = {.left = x - MIN(x, PICK_REACH), .top = y - MIN(y, PICK_REACH)};
    area.width = MIN(PICK_SIDE, eye->width - area.left);
    area.height = MIN(PICK_SIDE, eye->height - area.top);
    gpu_commands *commands = NULL;
    TRY(begin_copy(renderer, &commands, error));
    copy_depths(renderer, commands, &area);
    TRY(end_copy(commands, &renderer->picked, error));

    double nearest = INFINITY;
    for (uint32_t element = 0; element < area.width * area.height; element++) {
        const uint32_t column = area.left + element % area.width;
        const uint32_t row = area.top + element / area.width;
        const double distance = hypot((double)column - x, (double)row - y);
        if (distance < nearest && isfinite(depth_at(renderer, element))) {
            nearest = distance;
            *point = unproject(&renderer->depth_eye, column + 0.5, row + 0.5, depth_at(renderer, element));
            *found = true;
        }
    }
    return WG_OK;
}
