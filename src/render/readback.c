#include "render/readback.h"

#include "core/number.h"

// Picking looks this many pixels to each side, since a ray may pass between cubes.
enum { PICK_REACH = 12, PICK_SIDE = 2 * PICK_REACH + 1 };
enum { ROWS_SCANNED = 32 };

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

typedef struct pixel_area {
    uint32_t left, top, width, height;
} pixel_area;

static void copy_depths(const renderer *renderer, gpu_commands *commands, const pixel_area *area) {
    const canvas *canvas = &renderer->stage.canvas;
    if (!canvas_has_plain_depths(canvas)) {
        const VkBufferImageCopy copy = {
            .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .layerCount = 1},
            .imageOffset = {(int32_t)area->left, (int32_t)area->top, 0},
            .imageExtent = {area->width, area->height, 1}};
        vkCmdCopyImageToBuffer(commands->handle, canvas->depth.handle, VK_IMAGE_LAYOUT_GENERAL,
                               renderer->depths.handle, 1, &copy);
        return;
    }
    const VkDeviceSize each = sizeof(float);
    for (uint32_t row = 0; row < area->height; row++)
        gpu_copy(commands, &canvas->depths, each * (area->left + (area->top + row) * canvas->eye.width),
                 &renderer->depths, each * row * area->width, each * area->width);
}

// Not finite where nothing was drawn.
static double depth_at(const renderer *renderer, size_t element) {
    const float *stored = renderer->depths.mapped;
    const projection *eye = &renderer->depth_eye;
    if (canvas_has_plain_depths(&renderer->stage.canvas))
        return stored[element] < 1e30F ? stored[element] : INFINITY;
    if (!(stored[element] > 0))
        return INFINITY;
    return eye->is_parallel ? eye->far * (1 - stored[element]) : eye->near / stored[element];
}

static wg_status read_depths(renderer *renderer, const pixel_area *area, wg_error *error) {
    const VkDeviceSize size = sizeof(float) * MAX(area->width * area->height, PICK_SIDE * PICK_SIDE);
    const gpu_buffer_desc desc = {"depths read back", MAX(size, renderer->depths.size), 0,
                                  GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(renderer->stage.canvas.gpu, &desc, &renderer->depths, error));
    gpu_commands *commands = NULL;
    TRY(begin_copy(renderer, &commands, error));
    copy_depths(renderer, commands, area);
    return end_copy(commands, &renderer->depths, error);
}

// Of a picture that is drawn in strips, only the last strip's depths are left.
static bool has_all_depths(const renderer *renderer) {
    const canvas *canvas = &renderer->stage.canvas;
    return renderer->is_ready && renderer->has_depths &&
           (!canvas_has_plain_depths(canvas) ||
            (canvas_keeps_depths(canvas) && canvas->strip_rows == canvas->eye.height));
}

wg_status renderer_pick(renderer *renderer, uint32_t x, uint32_t y, bool *found, vec3 *point,
                        wg_error *error) {
    const projection *eye = &renderer->stage.canvas.eye;
    *found = false;
    if (!has_all_depths(renderer) || x >= eye->width || y >= eye->height)
        return WG_OK;
    pixel_area area = {.left = x - MIN(x, PICK_REACH), .top = y - MIN(y, PICK_REACH)};
    area.width = MIN(PICK_SIDE, eye->width - area.left);
    area.height = MIN(PICK_SIDE, eye->height - area.top);
    TRY(read_depths(renderer, &area, error));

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

// These two start at the middle, where there usually is something.

static bool is_all_background(const canvas *canvas, const uint8_t *pixels) {
    const float4 color = shot_background(&canvas->shot);
    const float background[4] = {color.x, color.y, color.z, color.w};
    const size_t bytes = (size_t)4 * canvas->eye.width * canvas->eye.height;
    for (size_t done = 0, k = bytes / 2; done < bytes; done++, k = k + 1 < bytes ? k + 1 : 0)
        if (fabsf((float)pixels[k] - 255 * background[k % 4]) > 1.5F)
            return false;
    return true;
}

static wg_status scan_depths(renderer *renderer, bool *is_blank, wg_error *error) {
    const projection *eye = &renderer->stage.canvas.eye;
    const uint32_t bands = divide_up(eye->height, ROWS_SCANNED);
    for (uint32_t done = 0; done < bands; done++) {
        const uint32_t top = (bands / 2 + done) % bands * ROWS_SCANNED;
        const pixel_area area = {0, top, eye->width, MIN(ROWS_SCANNED, eye->height - top)};
        TRY(read_depths(renderer, &area, error));
        for (uint32_t element = 0; element < area.width * area.height; element++)
            if (isfinite(depth_at(renderer, element)))
                return WG_OK;
    }
    *is_blank = true;
    return WG_OK;
}

wg_status renderer_is_blank(renderer *renderer, const uint8_t *pixels, bool *is_blank, wg_error *error) {
    const canvas *canvas = &renderer->stage.canvas;
    const bool pixels_tell = pixels && !look_has_writing(&canvas->shot.look);
    *is_blank = pixels_tell && is_all_background(canvas, pixels);
    // The depths are those of the opaque objects alone.
    const bool depths_tell = has_all_depths(renderer) && !renderer->passes.has_seen_through;
    return !pixels_tell && depths_tell ? scan_depths(renderer, is_blank, error) : WG_OK;
}
