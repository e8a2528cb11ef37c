#include "render/canvas.h"

#include "core/number.h"
#include "render/meshes.h"

enum { MOST_STRIP_PIXELS = 1 << 23 };

wg_status canvas_init(canvas *canvas, gpu *gpu, wg_error *error) {
    *canvas = (struct canvas){.gpu = gpu};
    return grid_init(&canvas->grid, gpu, error);
}

void canvas_destroy(canvas *canvas) {
    gpu *gpu = canvas->gpu;
    gpu_buffer *buffers[] = {&canvas->shadow_map,  &canvas->meshes,     &canvas->depths,
                             &canvas->scratch[0],  &canvas->scratch[1], &canvas->layer_flag,
                             &canvas->layer_report};
    for (size_t k = 0; k < COUNT_OF(buffers); k++)
        gpu_buffer_destroy(gpu, buffers[k]);
    gpu_image *images[] = {&canvas->picture,      &canvas->latest, &canvas->sums,    &canvas->depth,
                           &canvas->shadow_depth, &canvas->opaque, &canvas->blended, &canvas->peeled};
    for (size_t k = 0; k < COUNT_OF(images); k++)
        gpu_image_destroy(gpu, images[k]);
    grid_destroy(&canvas->grid);
}

wg_status canvas_set_shot(canvas *canvas, const shot *shot, size_t rasterised, size_t computed,
                          wg_error *error) {
    const VkPhysicalDeviceLimits *limits = &canvas->gpu->limits;
    const picture_size *size = &shot->look.size;
    const uint32_t most =
        MIN(limits->maxImageDimension2D, MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
    if (size->width > most || size->height > most)
        return fail_input(error, "a picture of %ux%u passes this device's limit of %u pixels a side",
                          size->width, size->height, most);
    canvas->shot = *shot;
    canvas->eye = eye_projection(shot);
    canvas->light = light_projection(shot);
    canvas->rasterised = rasterised;
    canvas->computed = computed;
    const uint32_t most_pixels = MIN(MOST_STRIP_PIXELS, limits->maxStorageBufferRange / STRIP_PIXEL_BYTES);
    canvas->strip_rows = MIN(MAX(most_pixels / size->width, 1), size->height);
    return WG_OK;
}

static wg_status prepare_colors(canvas *canvas, wg_error *error) {
    gpu_image_desc desc = {"picture", canvas->eye.width, canvas->eye.height, PICTURE_FORMAT,
                           VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                               VK_IMAGE_USAGE_SAMPLED_BIT};
    canvas->picture_is_new |= canvas->picture.width != desc.width || canvas->picture.height != desc.height;
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->picture, error));
    if (!canvas_accumulates(canvas))
        return WG_OK;
    desc.label = "latest sample";
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->latest, error));
    desc.label = "sum of samples";
    desc.format = VK_FORMAT_R32G32B32A32_SFLOAT;
    desc.usage = VK_IMAGE_USAGE_STORAGE_BIT;
    return gpu_image_ensure(canvas->gpu, &desc, &canvas->sums, error);
}

static wg_status prepare_layers(canvas *canvas, wg_error *error) {
    gpu_image_desc desc = {"blended layers", canvas->eye.width, canvas->eye.height,
                           VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT};
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->blended, error));
    desc.label = "peeled depths";
    desc.format = VK_FORMAT_R32_SFLOAT;
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->peeled, error));
    desc.label = "opaque objects";
    desc.format = VK_FORMAT_R32G32_UINT;
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->opaque, error));
    const gpu_buffer_desc flag = {"layers' flag", sizeof(uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    const gpu_buffer_desc report = {"layers' report", sizeof(uint32_t), 0, GPU_MEMORY_READBACK};
    TRY(gpu_buffer_ensure(canvas->gpu, &flag, &canvas->layer_flag, error));
    return gpu_buffer_ensure(canvas->gpu, &report, &canvas->layer_report, error);
}

static wg_status upload_meshes(canvas *canvas, wg_error *error) {
    const meshes built = meshes_build();
    const gpu_buffer_desc desc = {"meshes", sizeof built,
                                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_ensure(canvas->gpu, &desc, &canvas->meshes, error));
    gpu_commands *commands = &canvas->grid.commands;
    TRY(gpu_begin(commands, error));
    gpu_update(commands, &canvas->meshes, &built, sizeof built);
    TRY(gpu_run(commands, error));
    canvas->has_meshes = true;
    return WG_OK;
}

static wg_status prepare_attachments(canvas *canvas, wg_error *error) {
    gpu_image_desc desc = {"depth buffer", canvas->eye.width, canvas->eye.height, GPU_DEPTH_FORMAT,
                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->depth, error));
    desc.label = "shadow depth buffer";
    desc.width = desc.height = canvas->light.width;
    return shot_has_shadows(&canvas->shot)
               ? gpu_image_ensure(canvas->gpu, &desc, &canvas->shadow_depth, error)
               : WG_OK;
}

// Shaders that have no use for such a buffer still name it, so it never has less than one element.
static wg_status prepare_floats(canvas *canvas, const char *label, size_t count, gpu_buffer *buffer,
                                wg_error *error) {
    const gpu_buffer_desc desc = {label, MAX(count, 1) * sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(canvas->gpu, &desc, buffer, error);
}

wg_status canvas_prepare(canvas *canvas, wg_error *error) {
    TRY(prepare_colors(canvas, error));
    if (canvas->rasterised > 0 && !canvas->has_meshes)
        TRY(upload_meshes(canvas, error));
    if (canvas->rasterised > 0)
        TRY(prepare_attachments(canvas, error));
    if (canvas->shot.is_layered)
        TRY(prepare_layers(canvas, error));
    const size_t depths = canvas_keeps_depths(canvas) ? (size_t)canvas->eye.width * canvas->strip_rows : 0;
    if (canvas_has_plain_depths(canvas))
        TRY(prepare_floats(canvas, "depths", depths, &canvas->depths, error));
    const size_t texels =
        shot_has_shadows(&canvas->shot) ? (size_t)canvas->light.width * canvas->light.height : 0;
    return prepare_floats(canvas, "shadow map", texels, &canvas->shadow_map, error);
}

wg_status canvas_reserve_scratch(canvas *canvas, size_t which, const char *label, VkDeviceSize size,
                                 wg_error *error) {
    // One object alone says exactly what is needed, so what an earlier picture needed can go.
    const VkDeviceSize least = canvas->computed > 1 ? canvas->scratch[which].size : 0;
    const gpu_buffer_desc desc = {label, MAX(size, least), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    return gpu_buffer_ensure(canvas->gpu, &desc, &canvas->scratch[which], error);
}

double canvas_pixel_load(const canvas *canvas) {
    const double most = canvas->gpu->info.kind == WG_DEVICE_DISCRETE ? 1 << 27 : 1 << 24;
    return (double)canvas->eye.width * canvas->eye.height / most;
}
