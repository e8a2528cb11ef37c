#include "render/compose.h"

#include "core/number.h"

#define IMAGE VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER

static const gpu_layout depth_layout = {1, {STORAGE}};
static const gpu_layout blend_layout = {6, {IMAGE, STORAGE, IMAGE, IMAGE, IMAGE, STORAGE}};
static const gpu_layout accumulate_layout = {3, {IMAGE, IMAGE, IMAGE}};

wg_status compose_request(composer *composer, canvas *canvas, wg_error *error) {
    pipeline_cache *pipelines = &canvas->grid.pipelines;
    const pipeline_recipe depth = {.shaders = {"depth.comp"}, .layout = &depth_layout};
    const pipeline_recipe accumulate = {.shaders = {"accumulate.comp"}, .layout = &accumulate_layout};
    const pipeline_recipe blend = {.shaders = {"blend_layer.comp"}, .layout = &blend_layout};
    const pipeline_recipe keep = {.shaders = {"keep_opaque.comp"}, .layout = &blend_layout};
    if (canvas->shot.is_layered) {
        TRY(pipelines_request(pipelines, &keep, &composer->keep, error));
        TRY(pipelines_request(pipelines, &blend, &composer->blend, error));
    }
    if (canvas->rasterised > 0 && canvas_has_plain_depths(canvas))
        TRY(pipelines_request(pipelines, &depth, &composer->depth, error));
    return canvas_accumulates(canvas)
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
                       const projection *view, uint32_t rows) {
    const DepthPass *pass =
        view->is_parallel
            ? &(DepthPass){view->width, rows, .base = (float)view->far, .slope = (float)-view->far}
            : &(DepthPass){view->width, rows, .numerator = (float)view->near};
    gpu_barrier(commands, GPU_COPY, GPU_COMPUTE);
    gpu_bind(commands, composer->depth, &(gpu_binding){.buffer = depths});
    gpu_push(commands, composer->depth, pass, sizeof *pass);
    gpu_dispatch(commands, divide_up(pass->width, PIXEL_GROUP_WIDTH),
                 divide_up(pass->height, PIXEL_GROUP_HEIGHT), 1);
}

void compose_shadow_map(const composer *composer, const canvas *canvas, gpu_commands *commands,
                        bool is_blank) {
    const uint32_t side = canvas->light.width;
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    if (is_blank) {
        vkCmdFillBuffer(commands->handle, canvas->shadow_map.handle, 0, VK_WHOLE_SIZE,
                        canvas->computed > 0 ? NOTHING_BITS : 0);
        return;
    }
    copy_rows(commands, &canvas->shadow_depth, 0, side, &canvas->shadow_map);
    if (canvas->computed > 0)
        make_plain(composer, commands, &canvas->shadow_map, &canvas->light, side);
}

void compose_depths(const composer *composer, const canvas *canvas, gpu_commands *commands, uint32_t top,
                    uint32_t bottom) {
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    copy_rows(commands, &canvas->depth, top, bottom, &canvas->depths);
    make_plain(composer, commands, &canvas->depths, &canvas->eye, bottom - top);
}

void compose_no_depths(const canvas *canvas, gpu_commands *commands) {
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    vkCmdFillBuffer(commands->handle, canvas->depths.handle, 0, VK_WHOLE_SIZE, NOTHING_BITS);
}

static void dispatch_rows(const gpu_pipeline *pipeline, const canvas *canvas, gpu_commands *commands,
                          const LayerPass *pass) {
    const gpu_binding bindings[] = {{.image = &canvas->latest},  {.buffer = &canvas->depths},
                                    {.image = &canvas->opaque},  {.image = &canvas->peeled},
                                    {.image = &canvas->blended}, {.buffer = &canvas->layer_flag}};
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, pass, sizeof *pass);
    gpu_dispatch(commands, divide_up(canvas->eye.width, PIXEL_GROUP_WIDTH),
                 divide_up(pass->bottom - pass->top, PIXEL_GROUP_HEIGHT), 1);
}

void compose_keep_opaque(const composer *composer, const canvas *canvas, gpu_commands *commands,
                         const LayerPass *pass) {
    const gpu_image *images[] = {&canvas->opaque, &canvas->peeled, &canvas->blended};
    for (size_t k = 0; k < COUNT_OF(images) && pass->top == 0; k++)
        gpu_image_reset(commands, images[k]);
    dispatch_rows(composer->keep, canvas, commands, pass);
    gpu_barrier(commands, GPU_COMPUTE, GPU_DRAW);
}

void compose_layer(const composer *composer, const canvas *canvas, gpu_commands *commands,
                   const LayerPass *pass) {
    if (pass->top == 0 && pass->layer == 1) {
        gpu_barrier(commands, GPU_ANY, GPU_COPY);
        vkCmdFillBuffer(commands->handle, canvas->layer_flag.handle, 0, VK_WHOLE_SIZE, 0);
    }
    dispatch_rows(composer->blend, canvas, commands, pass);
    if (pass->bottom < canvas->eye.height)
        return;
    gpu_barrier(commands, GPU_ANY, GPU_COPY | GPU_DRAW);
    gpu_copy(commands, &canvas->layer_flag, 0, &canvas->layer_report, 0, sizeof(uint32_t));
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
}

wg_status compose_read_layers(const canvas *canvas, uint32_t *open_layers, wg_error *error) {
    TRY(gpu_buffer_invalidate(canvas->gpu, &canvas->layer_report, error));
    *open_layers = *(const uint32_t *)canvas->layer_report.mapped;
    return WG_OK;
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
