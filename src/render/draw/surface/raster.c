#include "render/draw/surface/raster.h"

#include "render/meshes.h"

static void draw_instances(const canvas *canvas, const drawable *self, gpu_commands *commands,
                           const DrawPass *pass) {
    const uint32_t count = pass->columns * pass->rows;
    const uint32_t first_point = (pass->first_row - pass->stored_first_row) * pass->columns;
    VkCommandBuffer handle = commands->handle;
    VkBuffer buffer = canvas->meshes.handle;
    if (shape_is_sheet(&self->shape)) {
        vkCmdBindIndexBuffer(handle, buffer, offsetof(meshes, cell), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, 6, count, 0, 0, 0);
    } else if (self->plan.method == WG_METHOD_INSTANCED) {
        vkCmdBindIndexBuffer(handle, buffer, offsetof(meshes, near_faces), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, 18, count, 0, 0, first_point);
    } else {
        vkCmdBindVertexBuffers(handle, 0, 1, &buffer, &(VkDeviceSize){offsetof(meshes, cube_vertices)});
        vkCmdBindIndexBuffer(handle, buffer, offsetof(meshes, cube_indices), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, 36, count, 0, 0, first_point);
    }
}

// The cubes that one submission may draw: a few tenths of a second's worth on a slow device of the kind, well
// short of the two seconds after which Windows resets a GPU.
static uint64_t most_cubes(wg_device_kind kind) {
    return 1U << (kind == WG_DEVICE_SOFTWARE ? 18 : kind == WG_DEVICE_DISCRETE ? 24 : 22);
}

step raster_record(raster *raster, const surface_points *points, const drawable *self, const canvas *canvas,
                   gpu_commands *commands, const turn *turn) {
    if (turn->steps == 0)
        pieces_start(&raster->pieces, points, most_cubes(canvas->gpu->info.kind), true);
    if (raster->pieces.waiting_count == 0)
        return (step){0};
    const step step = pieces_take(&raster->pieces, canvas, turn);

    const gpu_pipeline *pipeline = turn->kind == DRAW_SHADOW ? raster->shadow : raster->picture;
    gpu_binding bindings[BINDING_COUNT];
    const DrawPass pass = points_bind(points, self, canvas, turn, &raster->pieces.last, bindings);
    target_begin_raster(canvas, commands, turn);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    draw_instances(canvas, self, commands, &pass);
    vkCmdEndRendering(commands->handle);
    return step;
}

// ---- Pipelines ----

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

static pipeline_recipe recipe_for(const drawable *self, const shot *shot, bool is_shadow) {
    const bool is_sheet = shape_is_sheet(&self->shape);
    const bool is_plain = self->plan.method == WG_METHOD_PLAIN && !is_sheet;
    const bool traced = !is_shadow && shot->look.samples > 1;
    const char *fragment = is_sheet ? "sheet.frag" : traced ? "cubes_traced.frag" : "cubes.frag";
    return (pipeline_recipe){
        .shaders = {is_sheet   ? "sheet.vert"
                    : is_plain ? "plain.vert"
                               : "instanced.vert",
                    is_shadow ? NULL : fragment},
        .layout = &raster_layout,
        .constants = {shot_has_shadows(shot), traced},
        .graphics = {.vertex_input = is_plain ? &cube_input : NULL,
                     .color_format = is_shadow ? VK_FORMAT_UNDEFINED : PICTURE_FORMAT,
                     .depth_test = true,
                     .cull_back_faces = is_plain},
    };
}

wg_status raster_request(raster *raster, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error) {
    if (shot_has_shadows(&canvas->shot))
        TRY(points_request_pipeline(points, self, canvas, recipe_for(self, &canvas->shot, true),
                                    (surface_code){0}, &raster->shadow, error));
    return points_request_pipeline(points, self, canvas, recipe_for(self, &canvas->shot, false),
                                   (surface_code){.color = self->shape.coloring.formula}, &raster->picture,
                                   error);
}
