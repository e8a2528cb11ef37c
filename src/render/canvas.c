#include "render/canvas.h"

#include "core/number.h"
#include "grid/spot_check.h"
#include "render/axes.h"
#include "render/compose.h"
#include "render/compute.h"
#include "render/look.h"
#include "render/raster.h"

#include <stdlib.h>

// Every device can bind a uniform buffer at a multiple of 256 bytes.
typedef struct uniform_blocks {
    _Alignas(256) View eye;
    _Alignas(256) View light;
    _Alignas(256) Look look;
} uniform_blocks;

_Static_assert(offsetof(View, half_width) == 192 && offsetof(Look, has_color_map) == 688,
               "the shared structs must be laid out as in GLSL");
_Static_assert(sizeof(DrawPass) <= GPU_PUSH_BYTES, "DrawPass must fit the push constants");

wg_status canvas_init(canvas *canvas, gpu *gpu, wg_error *error) {
    *canvas = (struct canvas){.gpu = gpu, .strokes = calloc(1, sizeof *canvas->strokes)};
    if (!canvas->strokes)
        return fail_memory(error);
    TRY(grid_init(&canvas->grid, gpu, error));
    const gpu_buffer_desc uniforms = {"uniforms", sizeof(uniform_blocks), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                      GPU_MEMORY_DEVICE};
    return gpu_buffer_create(gpu, &uniforms, &canvas->uniforms, error);
}

void canvas_destroy(canvas *canvas) {
    gpu *gpu = canvas->gpu;
    gpu_wait_idle(gpu);
    gpu_buffer *buffers[] = {&canvas->uniforms,     &canvas->shadow_map, &canvas->meshes,
                             &canvas->visibility,   &canvas->control,    &canvas->tasks,
                             &canvas->stroke_buffer};
    for (size_t k = 0; k < COUNT_OF(buffers); k++)
        gpu_buffer_destroy(gpu, buffers[k]);
    gpu_image *images[] = {&canvas->picture, &canvas->latest, &canvas->sums, &canvas->depth,
                           &canvas->shadow_depth};
    for (size_t k = 0; k < COUNT_OF(images); k++)
        gpu_image_destroy(gpu, images[k]);
    formula_buffer_destroy(gpu, &canvas->formula);
    pipelines_destroy(&canvas->pipelines, gpu);
    bands_destroy(gpu, &canvas->bands);
    grid_destroy(&canvas->grid);
    free(canvas->strokes);
}

wg_status canvas_check(const gpu *gpu, const render_scene *scene, const coloring *coloring, wg_error *error) {
    const uint32_t most = MIN(gpu->limits.maxImageDimension2D,
                              MIN(gpu->limits.maxFramebufferWidth, gpu->limits.maxFramebufferHeight));
    if (scene->width > most || scene->height > most)
        return fail_input(error, "a picture of %ux%u passes this device's limit of %u pixels a side",
                          scene->width, scene->height, most);
    return formula_buffer_check(gpu, &scene->surface, coloring->formula, error);
}

static bool has_generated_code(const render_scene *scene) {
    return scene->source != WG_SOURCE_STORED || scene->coloring->formula;
}

static unsigned roles_needed(const render_scene *scene) {
    unsigned roles =
        (scene->samples > 1 ? 1U << PIPELINE_ACCUMULATE : 0) | (scene->axes ? 1U << PIPELINE_STROKES : 0);
    if (scene->method != WG_METHOD_COMPUTE)
        return roles | 1U << PIPELINE_RASTER | (scene->shadows ? 1U << PIPELINE_RASTER_SHADOW : 0);
    roles |= 1U << PIPELINE_SCATTER | 1U << PIPELINE_LARGE | 1U << PIPELINE_SHADE;
    return roles | (scene->source == WG_SOURCE_DESCENT ? 1U << PIPELINE_NODES | 1U << PIPELINE_RAYS : 0);
}

static wg_status prepare_points(canvas *canvas, wg_error *error) {
    const render_scene *scene = &canvas->scene;
    const bool has_bands = scene->source == WG_SOURCE_STORED && !scene->kernel;
    TRY(bands_resize(canvas->gpu, &canvas->bands, has_bands ? scene->surface.resolution : 0, error));
    if (has_generated_code(scene))
        TRY(formula_buffer_fit(canvas->gpu, &canvas->formula, &scene->surface, scene->coloring->formula,
                               error));
    if (!scene->kernel)
        TRY(grid_spot_check(&canvas->grid, &scene->surface,
                            &(spot_check){scene->time, scene->evaluation, true}, error));
    if (has_bands && scene->evaluation == WG_EVALUATE_GPU)
        TRY(grid_prepare(&canvas->grid, &scene->surface, &canvas->bands.items[0].stored, error));
    return WG_OK;
}

static wg_status prepare_images(canvas *canvas, wg_error *error) {
    const render_scene *scene = &canvas->scene;
    gpu_image_desc desc = {"picture", scene->width, scene->height, PICTURE_FORMAT,
                           VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                               VK_IMAGE_USAGE_SAMPLED_BIT};
    if (canvas->picture.width != desc.width || canvas->picture.height != desc.height)
        canvas->images_are_new = true;
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->picture, error));
    if (scene->samples == 1)
        return WG_OK;
    desc.label = "latest sample";
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->latest, error));
    desc.label = "sum of samples";
    desc.format = VK_FORMAT_R32G32B32A32_SFLOAT;
    desc.usage = VK_IMAGE_USAGE_STORAGE_BIT;
    return gpu_image_ensure(canvas->gpu, &desc, &canvas->sums, error);
}

static wg_status prepare_shadow_map(canvas *canvas, wg_error *error) {
    // Shaders without shadows still name the buffer.
    const size_t texels = canvas->scene.shadows ? (size_t)canvas->light.width * canvas->light.height : 1;
    const gpu_buffer_desc desc = {"shadow map", texels * sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(canvas->gpu, &desc, &canvas->shadow_map, error);
}

static wg_status prepare_axes(canvas *canvas, wg_error *error) {
    canvas->strokes->count = canvas->strokes->behind = 0;
    if (!canvas->scene.axes)
        return WG_OK;
    axes_lay_out(&canvas->scene, &canvas->eye, canvas->strokes);
    const gpu_buffer_desc desc = {"axes", sizeof canvas->strokes->items, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(canvas->gpu, &desc, &canvas->stroke_buffer, error);
}

static wg_status prepare_resources(void *user, wg_error *error) {
    canvas *canvas = user;
    TRY(prepare_points(canvas, error));
    TRY(prepare_images(canvas, error));
    TRY(prepare_shadow_map(canvas, error));
    TRY(prepare_axes(canvas, error));
    return canvas->scene.method == WG_METHOD_COMPUTE ? compute_prepare(canvas, error)
                                                     : raster_prepare(canvas, error);
}

wg_status canvas_prepare(canvas *canvas, const render_scene *scene, wg_error *error) {
    canvas->scene = *scene;
    canvas->eye = eye_projection(scene);
    canvas->light = light_projection(scene);
    return pipelines_prepare(&canvas->pipelines, canvas->gpu, &canvas->scene, roles_needed(scene),
                             (side_work){prepare_resources, canvas}, error);
}

void canvas_record_uploads(canvas *canvas, gpu_commands *commands) {
    const render_scene *scene = &canvas->scene;
    if (canvas->images_are_new)
        compose_blank_picture(canvas, commands);
    canvas->images_are_new = false;

    const uniform_blocks blocks = {view_of(scene, &canvas->eye), view_of(scene, &canvas->light),
                                   look_of(scene, &canvas->eye, &canvas->light)};
    gpu_update(commands, &canvas->uniforms, &blocks, sizeof blocks);
    if (has_generated_code(scene))
        formula_buffer_update(&canvas->formula, commands, &scene->surface, scene->coloring->evaluator,
                              scene->time);
    gpu_update(commands, &canvas->stroke_buffer, canvas->strokes->items,
               canvas->strokes->count * sizeof(Stroke));
    gpu_barrier(commands, GPU_COPY, GPU_COMPUTE | GPU_DRAW);
}

DrawPass canvas_bind(const canvas *canvas, const piece *piece, gpu_binding bindings[BINDING_COUNT]) {
    const render_scene *scene = &canvas->scene;
    const size_t view =
        piece->kind == PASS_SHADOW ? offsetof(uniform_blocks, light) : offsetof(uniform_blocks, eye);
    const grid_band *band = canvas->bands.count ? bands_find(&canvas->bands, piece->region.first_row) : NULL;
    memset(bindings, 0, BINDING_COUNT * sizeof *bindings);
    bindings[BINDING_FORMULA].buffer = has_generated_code(scene) ? &canvas->formula.buffer : NULL;
    bindings[BINDING_POINTS].buffer = scene->kernel ? surface_runner_points(scene->kernel)
                                      : band        ? &band->points
                                                    : NULL;
    bindings[BINDING_VIEW] = (gpu_binding){.buffer = &canvas->uniforms, .offset = view, .size = sizeof(View)};
    bindings[BINDING_LOOK] = (gpu_binding){
        .buffer = &canvas->uniforms, .offset = offsetof(uniform_blocks, look), .size = sizeof(Look)};
    bindings[BINDING_SHADOW_MAP].buffer = &canvas->shadow_map;
    return (DrawPass){.first_column = piece->region.first_column,
                      .first_row = piece->region.first_row,
                      .columns = piece->region.columns,
                      .rows = piece->region.rows,
                      .stored_first_row = band ? band->stored.first_row : 0,
                      .sample_index = piece->sample};
}
