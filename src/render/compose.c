#include "render/compose.h"

#include "core/number.h"

VkClearColorValue compose_background(const canvas *canvas) {
    const float *color = canvas->scene.background;
    return (VkClearColorValue){.float32 = {color[0], color[1], color[2], color[3]}};
}

void compose_blank_picture(const canvas *canvas, gpu_commands *commands) {
    const VkClearColorValue background = compose_background(canvas);
    const VkImageSubresourceRange all = {
        .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};
    gpu_image_reset(commands, &canvas->picture);
    vkCmdClearColorImage(commands->handle, canvas->picture.handle, VK_IMAGE_LAYOUT_GENERAL, &background, 1,
                         &all);
}

static void draw_strokes(const canvas *canvas, gpu_commands *commands, const gpu_pass *pass, uint32_t first,
                         uint32_t end) {
    const gpu_pipeline *pipeline = canvas->pipelines.ready[PIPELINE_STROKES];
    const float size[2] = {(float)canvas->scene.width, (float)canvas->scene.height};
    gpu_barrier(commands, GPU_ANY, GPU_ATTACHMENT);
    gpu_begin_pass(commands, pass);
    gpu_bind(commands, pipeline, &(gpu_binding){.buffer = &canvas->stroke_buffer});
    gpu_push(commands, pipeline, size, sizeof size);
    vkCmdDraw(commands->handle, 6, end - first, 0, first);
    vkCmdEndRendering(commands->handle);
}

void compose_backdrop(const canvas *canvas, gpu_commands *commands, const gpu_image *image) {
    const VkClearColorValue background = compose_background(canvas);
    // A window may show the picture between strips, so that one keeps what it holds.
    if (image != &canvas->picture)
        gpu_image_reset(commands, image);
    if (canvas->scene.axes)
        draw_strokes(canvas, commands, &(gpu_pass){.color = image, .clear_color = &background}, 0,
                     canvas->strokes->behind);
}

static void accumulate(const canvas *canvas, gpu_commands *commands, uint32_t sample, bool show) {
    const gpu_pipeline *pipeline = canvas->pipelines.ready[PIPELINE_ACCUMULATE];
    const gpu_binding bindings[] = {
        {.image = &canvas->latest}, {.image = &canvas->sums}, {.image = &canvas->picture}};
    const AccumulatePass pass = {.sample_index = sample, .write_picture = show};
    if (sample == 0)
        gpu_image_reset(commands, &canvas->sums);
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(canvas->scene.width, PIXEL_GROUP_WIDTH),
                 divide_up(canvas->scene.height, PIXEL_GROUP_HEIGHT), 1);
}

void compose_sample(const canvas *canvas, gpu_commands *commands, uint32_t sample, bool show) {
    if (canvas->scene.samples > 1)
        accumulate(canvas, commands, sample, show);
    if (show && canvas->scene.axes)
        draw_strokes(canvas, commands, &(gpu_pass){.color = &canvas->picture}, canvas->strokes->behind,
                     canvas->strokes->count);
}
