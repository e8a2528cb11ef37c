#include "app/window/panel/overlay.h"

#include "app/window/panel/ui.h"
#include "app/window/pixels.h"
#include "core/number.h"

#include <math.h>
#include <string.h>

#ifdef WAVEGRID_HAS_PANEL

enum { FIRST_GEOMETRY_BYTES = 1 << 19 };

static wg_status create_pipeline(overlay *overlay, wg_error *error) {
    const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ui_vertex, position)},
        {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ui_vertex, atlas_position)},
        {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ui_vertex, color)},
    };
    const VkPipelineVertexInputStateCreateInfo vertex_input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = sizeof(ui_vertex)},
        .vertexAttributeDescriptionCount = COUNT_OF(attributes),
        .pVertexAttributeDescriptions = attributes,
    };
    const gpu_graphics_desc desc = {
        .label = "panel",
        .vertex = gpu_built_in_shader("panel.vert"),
        .fragment = gpu_built_in_shader("panel.frag"),
        .layout = &(gpu_layout){1, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}},
        .vertex_input = &vertex_input,
        .color_format = VK_FORMAT_R8G8B8A8_UNORM,
        .blend = true,
    };
    return gpu_graphics_create(overlay->gpu, &desc, &overlay->pipeline, error);
}

static wg_status create_sampler(overlay *overlay, wg_error *error) {
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = VK_FILTER_LINEAR,
                                      .minFilter = VK_FILTER_LINEAR};
    VkSampler sampler = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateSampler(overlay->gpu->device, &info, NULL, &sampler), "create a sampler", error));
    overlay->sampler = sampler;
    return WG_OK;
}

wg_status overlay_create(gpu *gpu, overlay *overlay, wg_error *error) {
    overlay->gpu = gpu;
    TRY(create_pipeline(overlay, error));
    TRY(create_sampler(overlay, error));
    for (size_t k = 0; k < GPU_FRAMES_IN_FLIGHT; k++)
        TRY(gpu_commands_create(gpu, &overlay->frames[k].commands, error));
    return WG_OK;
}

static wg_status update_atlas(overlay *overlay, wg_error *error) {
    gpu_image_desc atlas = {
        .label = "panel's fonts", .format = VK_FORMAT_R8_UNORM, .usage = VK_IMAGE_USAGE_SAMPLED_BIT};
    const uint8_t *texels = ui_changed_atlas(&atlas.width, &atlas.height);
    if (!texels)
        return WG_OK;
    gpu_wait_idle(overlay->gpu);
    gpu_image_destroy(overlay->gpu, &overlay->atlas);
    overlay->drawn = 0;
    return pixels_upload(&overlay->frames[0].commands, &atlas, texels, (size_t)atlas.width * atlas.height,
                         &overlay->atlas, error);
}

void overlay_destroy(overlay *overlay) {
    gpu *gpu = overlay->gpu;
    if (!gpu || gpu->abandoned)
        return;
    gpu_wait_idle(gpu);
    for (size_t k = 0; k < GPU_FRAMES_IN_FLIGHT; k++) {
        gpu_commands_destroy(&overlay->frames[k].commands);
        gpu_buffer_destroy(gpu, &overlay->frames[k].geometry);
    }
    gpu_image_destroy(gpu, &overlay->image);
    gpu_image_destroy(gpu, &overlay->atlas);
    vkDestroySampler(gpu->device, overlay->sampler, NULL);
    gpu_pipeline_destroy(gpu, &overlay->pipeline);
}

typedef struct survey {
    size_t vertex_bytes, index_bytes;
    uint64_t hash;
} survey;

// A word at a time, as this runs on every frame.
static uint64_t hash_vertices(uint64_t hash, const ui_mesh *mesh) {
    for (const ui_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        uint64_t words[3] = {0};
        memcpy(words, vertex, sizeof *vertex);
        hash = hash64(hash ^ words[0]) + hash64(words[1]) + words[2];
    }
    return hash;
}

// The indices and clipping follow from the same layout as the vertices, so these alone tell of a change.
static survey survey_meshes(uint32_t width, uint32_t height) {
    survey found = {.hash = hash64((uint64_t)width << 32 | height)};
    ui_mesh mesh;
    for (size_t k = 0; ui_get_mesh(k, &mesh); k++) {
        found.hash = hash_vertices(found.hash, &mesh);
        found.vertex_bytes += mesh.vertex_count * sizeof *mesh.vertices;
        found.index_bytes += mesh.index_count * sizeof *mesh.indices;
    }
    return found;
}

static void draw_batch(const overlay *overlay, gpu_commands *commands, ui_batch batch) {
    const float left = fmaxf(batch.left, 0);
    const float top = fmaxf(batch.top, 0);
    const float right = fminf(batch.right, (float)overlay->image.width);
    const float bottom = fminf(batch.bottom, (float)overlay->image.height);
    if (right <= left || bottom <= top || batch.index_count == 0)
        return;
    const VkRect2D clip = {{(int32_t)left, (int32_t)top},
                           {(uint32_t)(right - left), (uint32_t)(bottom - top)}};
    vkCmdSetScissor(commands->handle, 0, 1, &clip);
    gpu_draw_indexed(commands, batch.index_count, 1, batch.first_index, (int32_t)batch.first_vertex, 0);
}

static void copy_and_draw(const overlay *overlay, overlay_frame *frame, size_t all_vertex_bytes) {
    VkCommandBuffer commands = frame->commands.handle;
    VkDeviceSize vertices_at = 0;
    VkDeviceSize indices_at = all_vertex_bytes;
    ui_mesh mesh;
    for (size_t k = 0; ui_get_mesh(k, &mesh); k++) {
        if (mesh.index_count == 0)
            continue;
        memcpy((char *)frame->geometry.mapped + vertices_at, mesh.vertices,
               mesh.vertex_count * sizeof *mesh.vertices);
        memcpy((char *)frame->geometry.mapped + indices_at, mesh.indices,
               mesh.index_count * sizeof *mesh.indices);
        vkCmdBindVertexBuffers(commands, 0, 1, &frame->geometry.handle, &vertices_at);
        vkCmdBindIndexBuffer(commands, frame->geometry.handle, indices_at, VK_INDEX_TYPE_UINT16);
        for (size_t batch = 0; batch < mesh.batch_count; batch++)
            draw_batch(overlay, &frame->commands, ui_get_batch(k, batch));
        vertices_at += mesh.vertex_count * sizeof *mesh.vertices;
        indices_at += mesh.index_count * sizeof *mesh.indices;
    }
}

// The buffer only grows, and by doubling, so a steady frame allocates nothing.
static wg_status reserve_geometry(overlay *overlay, overlay_frame *frame, size_t bytes, wg_error *error) {
    gpu_buffer_desc desc = {.label = "panel's triangles",
                            .size = MAX(frame->geometry.size, FIRST_GEOMETRY_BYTES),
                            .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                            .memory = GPU_MEMORY_UPLOAD};
    while (desc.size < bytes)
        desc.size *= 2;
    return gpu_buffer_ensure(overlay->gpu, &desc, &frame->geometry, error);
}

wg_status overlay_update(overlay *overlay, uint32_t width, uint32_t height, bool *redrawn, wg_error *error) {
    TRY(update_atlas(overlay, error));
    const survey meshes = survey_meshes(width, height);
    if (meshes.hash == overlay->drawn)
        return WG_OK;
    overlay->drawn = meshes.hash;
    *redrawn = true;

    overlay_frame *frame = &overlay->frames[overlay->frame_index];
    overlay->frame_index = (overlay->frame_index + 1) % GPU_FRAMES_IN_FLIGHT;
    const uint32_t limit = overlay->gpu->limits.maxImageDimension2D;
    const gpu_image_desc image = {"panel", MIN(width, limit), MIN(height, limit), VK_FORMAT_R8G8B8A8_UNORM,
                                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    TRY(gpu_image_ensure(overlay->gpu, &image, &overlay->image, error));
    TRY(reserve_geometry(overlay, frame, meshes.vertex_bytes + meshes.index_bytes, error));

    gpu_commands *commands = &frame->commands;
    const float size[2] = {(float)image.width, (float)image.height};
    TRY(gpu_begin(commands, error));
    gpu_image_reset(commands, &overlay->image);
    gpu_begin_pass(
        commands, &(gpu_pass){.color = &overlay->image, .clear_color = &(VkClearColorValue){.float32 = {0}}});
    gpu_bind(commands, &overlay->pipeline,
             &(gpu_binding){.image = &overlay->atlas, .sampler = overlay->sampler});
    gpu_push(commands, &overlay->pipeline, size, sizeof size);
    copy_and_draw(overlay, frame, meshes.vertex_bytes);
    vkCmdEndRendering(commands->handle);
    TRY(gpu_buffer_flush(overlay->gpu, &frame->geometry, error));
    return gpu_submit(commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

#endif
