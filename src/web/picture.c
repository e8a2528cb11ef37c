#include "web/picture.h"

enum { SPARE_RESOURCES = 24, MOST_LAYERS = 16, MOST_ROUGH_LAYERS = 4, LARGEST_SHADOW_MAP = 2048 };

// Enough that what lies behind them all adds less than a hundredth.
static uint32_t count_layers(const model *model, bool is_rough) {
    double least = 1;
    FOR_EACH_SHAPE (shape, model)
        least = fmin(least, shape->object.opacity);
    const double needed = ceil(log(0.01) / log1p(-fmax(least, 0.01)));
    return least == 1 ? 0 : (uint32_t)fmin(needed, is_rough ? MOST_ROUGH_LAYERS : MOST_LAYERS);
}

static wg_status prepare_drawing(drawing *drawing, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    memset(drawing->batches, 0, sizeof drawing->batches);
    TRY(shape_check(shape, stage->staging.shot->time, error));
    if (shape_is_implicit(shape))
        return drawing_prepare_implicit(drawing, stage, error);
    if (shape_has_marks(shape))
        return drawing_prepare_marks(drawing, stage, error);
    return drawing_prepare_grid(drawing, stage, error);
}

static wg_status prepare_drawings(picture *picture, const document *document, const stage *stage,
                                  wg_error *error) {
    const model *model = &document->model;
    while (picture->drawings.count < model->count && !picture->drawings.failed)
        LIST_ADD(picture->drawings, (drawing){0});
    if (picture->drawings.failed)
        return fail_memory(error);
    for (size_t k = 0; k < model->count; k++) {
        drawing *drawing = &picture->drawings.items[k];
        drawing->shape = &model->shapes[k];
        TRY(shape_blame(drawing->shape, prepare_drawing(drawing, stage, error), error));
    }
    picture->count = model->count;
    return WG_OK;
}

static void draw_objects(const picture *picture, bool see_through, DrawPass pass) {
    for (size_t k = 0; k < picture->count; k++) {
        const drawing *drawing = &picture->drawings.items[k];
        if (shape_is_see_through(drawing->shape) == see_through && drawing->shape->object.opacity > 0)
            drawing_draw(drawing, pass);
    }
}

// A texture must not be drawn into while a sampler holds it.
static void draw_shadow_map(picture *picture, uint32_t side) {
    texture_fit(&picture->shadow_map, TEXTURE_DEPTH, side, side, NULL);
    device_sampler("shadow_texture", 0);
    device_target(0, picture->shadow_map.handle);
    device_clear();
    draw_objects(picture, false, (DrawPass){.write_mode = WRITE_DEPTH});
    device_sampler("shadow_texture", picture->shadow_map.handle);
}

static wg_status prepare_targets(picture *picture, wg_error *error) {
    const picture_size size = picture->shot.look.size;
    texture_fit(&picture->opaque, TEXTURE_COLOR, size.width, size.height, NULL);
    texture_fit(&picture->opaque_depth, TEXTURE_DEPTH, size.width, size.height, NULL);
    const picture_size layered = picture->layers ? size : (picture_size){1, 1};
    texture_fit(&picture->veil, TEXTURE_LINEAR_COLOR, layered.width, layered.height, NULL);
    texture_fit(&picture->layer, TEXTURE_COLOR, layered.width, layered.height, NULL);
    for (size_t k = 0; k < 2; k++)
        texture_fit(&picture->layer_depths[k], TEXTURE_DEPTH, layered.width, layered.height, NULL);
    if (picture->layers)
        TRY(program_request(&picture->cache,
                            &(program_recipe){.vertex = "cover.vert", .fragment = "veil.frag"},
                            &picture->add_layer, error));
    const program_recipe compose = {
        .vertex = "cover.vert", .fragment = "compose.frag", .constants = picture->layers ? WITH_VEIL : 0};
    return program_request(&picture->cache, &compose, &picture->compose, error);
}

static uint32_t scale_side(uint32_t side, double density) {
    return (uint32_t)fmax(round(side * density), 1);
}

wg_status picture_begin(picture *picture, const document *document, const picture_desc *desc,
                        const wg_notes *notes, wg_error *error) {
    shot *shot = &picture->shot;
    *shot = desc->shot;
    shot->look.size = (picture_size){scale_side(shot->look.size.width, desc->density),
                                     scale_side(shot->look.size.height, desc->density)};
    stage stage = {.staging = {shot, eye_projection(shot), light_projection(shot), true},
                   .cache = &picture->cache,
                   .size_on_page = desc->shot.look.size,
                   .density = desc->density,
                   .grid_share = desc->grid_share,
                   .notes = notes};
    // OpenGL's clip space costs small depths their digits, so the near plane lies further out.
    projection *eye = &stage.staging.eye;
    if (!eye->is_parallel)
        eye->near = fmax(eye->near, project(eye, shot->camera.target).z / 100);
    projection *light = &stage.staging.light;
    light->focal *= fmin(1, (double)LARGEST_SHADOW_MAP / light->width);
    light->width = light->height = MIN(light->width, LARGEST_SHADOW_MAP);

    picture->count = 0;
    picture->layers = count_layers(&document->model, desc->is_rough);
    cache_begin(&picture->cache);
    device_blend(1);
    TRY(prepare_drawings(picture, document, &stage, error));
    TRY(prepare_targets(picture, error));
    cache_trim(&picture->cache, SPARE_RESOURCES);
    if (shot_has_shadows(shot))
        draw_shadow_map(picture, light->width);
    return WG_OK;
}

static void draw_layer(const picture *picture, const texture *color, const texture *depth, DrawPass pass) {
    device_target(color->handle, depth->handle);
    device_clear();
    device_blend(1);
    device_watch(true);
    draw_objects(picture, color != &picture->opaque, pass);
    device_watch(false);
}

static void peel_layer(const picture *picture, uint32_t sample, uint32_t layer) {
    const texture *depth = &picture->layer_depths[layer % 2];
    device_sampler("peeled", picture->layer_depths[1 - layer % 2].handle);
    draw_layer(picture, &picture->layer, depth, (DrawPass){.sample_index = sample, .span = layer});
    device_target(picture->veil.handle, 0);
    device_blend(BLEND_BEHIND);
    device_sampler("layer", picture->layer.handle);
    device_sampler("layer_depth", depth->handle);
    device_sampler("opaque_depth", picture->opaque_depth.handle);
    draw_cover(picture->add_layer);
}

void picture_add_sample(const picture *picture, uint32_t sample) {
    draw_layer(picture, &picture->opaque, &picture->opaque_depth, (DrawPass){.sample_index = sample});
    device_target(picture->veil.handle, 0);
    device_clear();
    for (uint32_t layer = 0; layer < picture->layers; layer++)
        peel_layer(picture, sample, layer);
    device_target(0, 0);
    device_blend(1.0 / (sample + 1));
    device_sampler("opaque", picture->opaque.handle);
    device_sampler("veil", picture->veil.handle);
    draw_cover(picture->compose);
}
