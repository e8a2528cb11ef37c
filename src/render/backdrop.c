#include "render/backdrop.h"

#include "render/axes.h"

static const gpu_layout layout = {1, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};

static const shape *find_mapped(const model *model) {
    FOR_EACH_SHAPE (shape, model)
        if (shape->coloring.map)
            return shape;
    return NULL;
}

wg_status backdrop_prepare(backdrop *backdrop, canvas *canvas, const model *model, wg_error *error) {
    backdrop->strokes.count = backdrop->strokes.behind = 0;
    if (!canvas->shot.look.axes)
        return WG_OK;
    const pipeline_recipe recipe = {
        {"stroke.vert", "stroke.frag"}, &layout, .graphics = {.color_format = PICTURE_FORMAT, .blend = true}};
    TRY(pipelines_request(&canvas->grid.pipelines, &recipe, &backdrop->pipeline, error));
    axes_lay_out(&canvas->shot, &canvas->eye, find_mapped(model), &backdrop->strokes);
    const gpu_buffer_desc desc = {"axes", sizeof backdrop->strokes.items, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(canvas->gpu, &desc, &backdrop->buffer, error);
}

void backdrop_destroy(backdrop *backdrop, gpu *gpu) {
    gpu_buffer_destroy(gpu, &backdrop->buffer);
}

VkClearColorValue backdrop_color(const canvas *canvas) {
    const float4 color = shot_background(&canvas->shot);
    return (VkClearColorValue){.float32 = {color.x, color.y, color.z, color.w}};
}

void backdrop_upload(const backdrop *backdrop, canvas *canvas, gpu_commands *commands) {
    gpu_update(commands, &backdrop->buffer, backdrop->strokes.items,
               backdrop->strokes.count * sizeof(Stroke));
    if (!canvas->picture_is_new)
        return;
    canvas->picture_is_new = false;
    const VkClearColorValue background = backdrop_color(canvas);
    const VkImageSubresourceRange all = {
        .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};
    gpu_image_reset(commands, &canvas->picture);
    vkCmdClearColorImage(commands->handle, canvas->picture.handle, VK_IMAGE_LAYOUT_GENERAL, &background, 1,
                         &all);
}

static void draw_strokes(const backdrop *backdrop, gpu_commands *commands, const gpu_pass *pass,
                         uint32_t first, uint32_t end) {
    const float size[2] = {(float)pass->color->width, (float)pass->color->height};
    gpu_barrier(commands, GPU_ANY, GPU_ATTACHMENT);
    gpu_begin_pass(commands, pass);
    gpu_bind(commands, backdrop->pipeline, &(gpu_binding){.buffer = &backdrop->buffer});
    gpu_push(commands, backdrop->pipeline, size, sizeof size);
    vkCmdDraw(commands->handle, 6, end - first, 0, first);
    vkCmdEndRendering(commands->handle);
}

void backdrop_record(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands,
                     const gpu_image *image) {
    const VkClearColorValue background = backdrop_color(canvas);
    // A window may show the picture between strips, so that one keeps what it holds.
    if (image != &canvas->picture)
        gpu_image_reset(commands, image);
    if (canvas->shot.look.axes)
        draw_strokes(backdrop, commands, &(gpu_pass){.color = image, .clear_color = &background}, 0,
                     backdrop->strokes.behind);
}

void backdrop_record_labels(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands) {
    if (canvas->shot.look.axes)
        draw_strokes(backdrop, commands, &(gpu_pass){.color = &canvas->picture}, backdrop->strokes.behind,
                     backdrop->strokes.count);
}
