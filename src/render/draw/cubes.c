#include "render/draw/cubes.h"

#include "render/meshes.h"

static const VkVertexInputBindingDescription cube_binding = {.stride = sizeof(cube_vertex)};
static const VkVertexInputAttributeDescription cube_attributes[] = {
    {.location = 0, .format = VK_FORMAT_R32G32B32_SFLOAT, .offset = offsetof(cube_vertex, corner)},
    {.location = 1, .format = VK_FORMAT_R32_UINT, .offset = offsetof(cube_vertex, face)},
};
static const VkPipelineVertexInputStateCreateInfo cube_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = &cube_binding,
    .vertexAttributeDescriptionCount = COUNT_OF(cube_attributes),
    .pVertexAttributeDescriptions = cube_attributes,
};

static bool is_plain(const drawable *self) {
    return self->plan.method == WG_METHOD_PLAIN;
}

pipeline_recipe cubes_recipe(const drawable *self, const shot *shot, bool is_shadow) {
    const bool traced = !is_shadow && shot->look.samples > 1;
    const char *fragment = traced ? "cubes_traced.frag" : "cubes.frag";
    return (pipeline_recipe){
        .shaders = {is_plain(self) ? "plain.vert" : "instanced.vert", is_shadow ? NULL : fragment},
        .layout = &raster_layout,
        .constants = {shot_has_shadows(shot), traced},
        .graphics = {.vertex_input = is_plain(self) ? &cube_input : NULL,
                     .color_format = is_shadow ? VK_FORMAT_UNDEFINED : PICTURE_FORMAT,
                     .depth_test = true,
                     .cull_back_faces = is_plain(self)},
    };
}

cube_indices cubes_indices(const drawable *self) {
    const size_t offset = is_plain(self) ? offsetof(meshes, cube_indices) : offsetof(meshes, near_faces);
    return (cube_indices){(uint32_t)(offset / sizeof(uint16_t)),
                          6 * (is_plain(self) ? CUBE_FACES : CUBE_FACES / 2)};
}

// The indices are bound from the start, because Mesa 22's lavapipe ignores their offset in an indirect draw.
void cubes_bind_meshes(const canvas *canvas, const drawable *self, gpu_commands *commands) {
    VkBuffer buffer = canvas->meshes.handle;
    if (is_plain(self))
        vkCmdBindVertexBuffers(commands->handle, 0, 1, &buffer,
                               &(VkDeviceSize){offsetof(meshes, cube_vertices)});
    vkCmdBindIndexBuffer(commands->handle, buffer, 0, VK_INDEX_TYPE_UINT16);
}

uint64_t cubes_most(const gpu *gpu) {
    const wg_device_kind kind = gpu->info.kind;
    return 1U << (kind == WG_DEVICE_SOFTWARE ? 18 : kind == WG_DEVICE_DISCRETE ? 24 : 22);
}
