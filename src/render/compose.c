#include "render/compose.h"

#include "core/number.h"

#define IMAGE VK_DESCRIPTOR_TYPE_STORAGE_IMAGE

static const gpu_layout depth_layout = {1, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
static const gpu_layout accumulate_layout = {3, {IMAGE, IMAGE, IMAGE}};

wg_status compose_request(composer *composer, canvas *canvas, wg_error *error) {
    pipeline_cache *pipelines = &canvas->grid.pipelines;
    const pipeline_recipe depth = {.shaders = {"depth.comp"}, .layout = &depth_layout};
    const pipeline_recipe accumulate = {.shaders = {"accumulate.comp"}, .layout = &accumulate_layout};
    if (canvas->rasterised > 0 && canvas->computed > 0)
        TRY(pipelines_request(pipelines, &depth, &composer->depth, error));
    return canvas->shot.look.samples > 1
               ? pipelines_request(pipelines, &accumulate, &composer->accumulate, error)
               : WG_OK;
}

static void copy_rows(gpu_commands *commands, const gpu_image *depth, uint32_t top, uint32_t bottom,
                      const gpu_buffer *to) {
    const VkBufferImageCopy rows = {
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .layerCount = 1},
        .imageOffset.y = (int32_t)top,
        .imageExtent = {depth->width, bottom - top, 1}};
    vkCmdCopyImageToBuffer(commands->handle, depth->handle, VK_IMAGE_LAYOUT_GENERAL, to->handle, 1, &rows);
}

static void make_plain(const composer *composer, gpu_commands *commands, const gpu_buffer *depths,
                       const DepthPass *pass) {
    gpu_barrier(commands, GPU_COPY, GPU_COMPUTE);
    gpu_bind(commands, composer->depth, &(gpu_binding){.buffer = depths});
    gpu_push(commands, composer->depth, pass, sizeof *pass);
    gpu_dispatch(commands, divide_up(pass->width, PIXEL_GROUP_WIDTH),
                 divide_up(pass->height, PIXEL_GROUP_HEIGHT), 1);
}

void compose_shadow_map(const composer *composer, const canvas *canvas, gpu_commands *commands) {
    const uint32_t side = canvas->light.width;
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    if (canvas->rasterised == 0) {
        vkCmdFillBuffer(commands->handle, canvas->shadow_map.handle, 0, VK_WHOLE_SIZE, NOTHING_BITS);
        return;
    }
    copy_rows(commands, &canvas->shadow_depth, 0, side, &canvas->shadow_map);
    if (canvas->computed > 0)
        make_plain(composer, commands, &canvas->shadow_map,
                   &(DepthPass){side, side, .base = (float)LIGHT_FAR, .slope = (float)-LIGHT_FAR});
}

void compose_depths(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t top,
                    uint32_t bottom) {
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    copy_rows(commands, &canvas->depth, top, bottom, &canvas->depths);
    make_plain(composer, commands, &canvas->depths,
               &(DepthPass){canvas->eye.width, bottom - top, .numerator = (float)canvas->eye.near});
}

void compose_sample(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t sample,
                    bool show) {
    const gpu_binding bindings[] = {
        {.image = &canvas->latest}, {.image = &canvas->sums}, {.image = &canvas->picture}};
    const AccumulatePass pass = {.sample_index = sample, .write_picture = show};
    if (sample == 0)
        gpu_image_reset(commands, &canvas->sums);
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, composer->accumulate, bindings);
    gpu_push(commands, composer->accumulate, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(canvas->eye.width, PIXEL_GROUP_WIDTH),
                 divide_up(canvas->eye.height, PIXEL_GROUP_HEIGHT), 1);
}
