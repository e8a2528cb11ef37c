#include "render/backdrop.h"

#include "scene/figure/compose.h"

static const gpu_layout layout = {2, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};

static float4 ends_of(double x0, double y0, double x1, double y1) {
    return (float4){(float)x0, (float)y0, (float)x1, (float)y1};
}

// Turned text runs up the picture, with the tops of its letters to the left.
static void add_letters(backdrop *backdrop, const figure_item *text) {
    font_pen pen = {figure_text(&backdrop->figure, text), text->size, text->is_turned ? -text->y0 : text->x0};
    glyph glyph;
    for (double x = 0; font_next_glyph(&backdrop->font, &pen, &glyph, &x);) {
        const double start = x + glyph.left;
        const double top = (text->is_turned ? text->x0 : text->y0) + glyph.top;
        const Stroke stroke = {text->is_turned
                                   ? ends_of(top, -start - glyph.width, top + glyph.height, -start)
                                   : ends_of(start, top, start + glyph.width, top + glyph.height),
                               text->color, text->is_turned ? STROKE_TURNED_GLYPH : STROKE_GLYPH,
                               .first_byte = (uint32_t)glyph.first_byte};
        if (glyph.width > 0)
            LIST_ADD(backdrop->strokes, stroke);
    }
}

static wg_status list_strokes(backdrop *backdrop, wg_error *error) {
    const figure *figure = &backdrop->figure;
    for (size_t k = 0; k < figure->items.count; k++) {
        const figure_item *item = &figure->items.items[k];
        if (item->kind == FIGURE_TEXT)
            add_letters(backdrop, item);
        else
            LIST_ADD(backdrop->strokes, (Stroke){ends_of(item->x0, item->y0, item->x1, item->y1), item->color,
                                                 item->kind == FIGURE_LINE ? STROKE_LINE : STROKE_PATCH,
                                                 .half_width = (float)item->size / 2});
        backdrop->behind = k < figure->behind ? backdrop->strokes.count : backdrop->behind;
    }
    const font *font = &backdrop->font;
    return backdrop->strokes.failed || font->glyphs.failed || font->coverage.failed ? fail_memory(error)
                                                                                    : WG_OK;
}

// It grows in large steps and never shrinks, so that a moving camera allocates nothing.
static wg_status reserve(gpu *gpu, const char *label, size_t size, gpu_buffer *buffer, wg_error *error) {
    gpu_buffer_desc desc = {label, MAX(buffer->size, 1 << 18), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                            GPU_MEMORY_DEVICE};
    while (desc.size < size)
        desc.size *= 4;
    return gpu_buffer_ensure(gpu, &desc, buffer, error);
}

wg_status backdrop_prepare(backdrop *backdrop, canvas *canvas, const model *model, wg_error *error) {
    font *font = &backdrop->font;
    const uint32_t missing = font->missing;
    backdrop->strokes.count = backdrop->behind = 0;
    backdrop->strokes.failed = false;
    font_begin(font);
    TRY(figure_lay_out(&backdrop->figure, model, &canvas->shot, &(text_ruler){font_width, font}, error));
    TRY(list_strokes(backdrop, error));
    if (font->missing != missing)
        note(&canvas->gpu->notes, "the font has no letter for U+%04X, so a box is drawn in its place",
             font->missing);
    if (backdrop->strokes.count == 0)
        return WG_OK;
    const pipeline_recipe recipe = {
        {"stroke.vert", "stroke.frag"}, &layout, .graphics = {.color_format = PICTURE_FORMAT, .blend = true}};
    TRY(pipelines_request(&canvas->grid.pipelines, &recipe, &backdrop->pipeline, error));
    TRY(reserve(canvas->gpu, "axes", backdrop->strokes.count * sizeof(Stroke), &backdrop->stroke_buffer,
                error));
    return reserve(canvas->gpu, "letters", font->coverage.count, &backdrop->coverage_buffer, error);
}

void backdrop_destroy(backdrop *backdrop, gpu *gpu) {
    gpu_buffer_destroy(gpu, &backdrop->stroke_buffer);
    gpu_buffer_destroy(gpu, &backdrop->coverage_buffer);
    figure_free(&backdrop->figure);
    font_free(&backdrop->font);
    free(backdrop->strokes.items);
}

VkClearColorValue backdrop_color(const canvas *canvas) {
    const float4 color = shot_background(&canvas->shot);
    return (VkClearColorValue){.float32 = {color.x, color.y, color.z, color.w}};
}

void backdrop_upload(const backdrop *backdrop, canvas *canvas, gpu_commands *commands) {
    if (backdrop->strokes.count > 0) {
        const font *font = &backdrop->font;
        gpu_update(commands, &backdrop->stroke_buffer, backdrop->strokes.items,
                   backdrop->strokes.count * sizeof(Stroke));
        gpu_update(commands, &backdrop->coverage_buffer, font->coverage.items, font->coverage.count);
    }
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

static void draw_strokes(const backdrop *backdrop, gpu_commands *commands, const gpu_pass *pass, size_t first,
                         size_t end) {
    const float size[2] = {(float)pass->color->width, (float)pass->color->height};
    gpu_barrier(commands, GPU_ANY, GPU_ATTACHMENT);
    gpu_begin_pass(commands, pass);
    if (end > first) {
        const gpu_binding bindings[] = {{.buffer = &backdrop->stroke_buffer},
                                        {.buffer = &backdrop->coverage_buffer}};
        gpu_bind(commands, backdrop->pipeline, bindings);
        gpu_push(commands, backdrop->pipeline, size, sizeof size);
        gpu_draw(commands, 6, (uint32_t)(end - first), (uint32_t)first);
    }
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
                     backdrop->behind);
}

void backdrop_record_alone(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands,
                           const gpu_image *image) {
    backdrop_record(backdrop, canvas, commands, image);
    if (canvas->shot.look.axes)
        return;
    const VkClearColorValue background = backdrop_color(canvas);
    gpu_begin_pass(commands, &(gpu_pass){.color = image, .clear_color = &background});
    vkCmdEndRendering(commands->handle);
}

void backdrop_record_labels(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands) {
    if (backdrop->strokes.count > backdrop->behind)
        draw_strokes(backdrop, commands, &(gpu_pass){.color = &canvas->picture}, backdrop->behind,
                     backdrop->strokes.count);
}
