#include "render/raster.h"

#include "render/compose.h"

enum { CUBE_FACES = 6 };

typedef struct meshes {
    mesh_vertex cube_vertices[4 * CUBE_FACES];
    uint16_t cube_indices[6 * CUBE_FACES];
    uint16_t near_faces[18];
    uint16_t cell[6];
} meshes;

static void draw_instances(const canvas *canvas, gpu_commands *commands, const DrawPass *pass) {
    const uint32_t count = pass->columns * pass->rows;
    const uint32_t first_point = (pass->first_row - pass->stored_first_row) * pass->columns;
    VkCommandBuffer handle = commands->handle;
    VkBuffer buffer = canvas->meshes.handle;
    if (scene_is_sheet(&canvas->scene)) {
        vkCmdBindIndexBuffer(handle, buffer, offsetof(meshes, cell), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, 6, count, 0, 0, 0);
    } else if (canvas->scene.method == WG_METHOD_INSTANCED) {
        vkCmdBindIndexBuffer(handle, buffer, offsetof(meshes, near_faces), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, 18, count, 0, 0, first_point);
    } else {
        vkCmdBindVertexBuffers(handle, 0, 1, &buffer, &(VkDeviceSize){offsetof(meshes, cube_vertices)});
        vkCmdBindIndexBuffer(handle, buffer, offsetof(meshes, cube_indices), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, 36, count, 0, 0, first_point);
    }
}

void raster_record(const canvas *canvas, gpu_commands *commands, const piece *piece) {
    const bool is_shadow = piece->kind == PASS_SHADOW;
    const gpu_image *depth = is_shadow ? &canvas->shadow_depth : &canvas->depth;
    if (piece->is_first)
        gpu_image_reset(commands, depth);
    if (piece->is_first && !is_shadow)
        compose_backdrop(canvas, commands, canvas_target(canvas));

    const gpu_pipeline *pipeline =
        canvas->pipelines.ready[is_shadow ? PIPELINE_RASTER_SHADOW : PIPELINE_RASTER];
    gpu_binding bindings[BINDING_COUNT];
    const DrawPass pass = canvas_bind(canvas, piece, bindings);
    const VkClearColorValue background = compose_background(canvas);
    gpu_barrier(commands, GPU_ANY, GPU_DRAW | GPU_ATTACHMENT);
    gpu_begin_pass(commands,
                   &(gpu_pass){.color = is_shadow ? NULL : canvas_target(canvas),
                               .clear_color = piece->is_first && !canvas->scene.axes ? &background : NULL,
                               .depth = depth,
                               .keep_depth = !piece->is_first});
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    draw_instances(canvas, commands, &pass);
    vkCmdEndRendering(commands->handle);

    // Every renderer's shadow map is read from the same buffer.
    if (piece->is_last && is_shadow) {
        gpu_barrier(commands, GPU_ANY, GPU_COPY);
        gpu_copy_from_image(commands, depth, &canvas->shadow_map);
    }
}

// Corners run anticlockwise as seen from outside.
static void add_cube_face(meshes *built, uint32_t face) {
    static const float around[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint16_t triangles[6] = {0, 1, 2, 0, 2, 3};
    const uint32_t axis = face / 2;
    const float side = face % 2 ? -1.0F : 1.0F;
    for (uint32_t k = 0; k < 4; k++) {
        mesh_vertex *vertex = &built->cube_vertices[4 * face + k];
        vertex->face = face;
        vertex->corner[axis] = side;
        vertex->corner[(axis + 1) % 3] = around[k][0] * side;
        vertex->corner[(axis + 2) % 3] = around[k][1];
    }
    for (uint32_t k = 0; k < 6; k++)
        built->cube_indices[6 * face + k] = (uint16_t)(4 * face + triangles[k]);
}

static wg_status upload_meshes(canvas *canvas, wg_error *error) {
    // instanced.vert and sheet.glsl say what these indices mean.
    meshes built = {.near_faces = {1, 3, 7, 1, 7, 5, 2, 6, 7, 2, 7, 3, 4, 5, 7, 4, 7, 6},
                    .cell = {0, 1, 3, 0, 3, 2}};
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        add_cube_face(&built, face);
    const gpu_buffer_desc desc = {"meshes", sizeof built,
                                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                  GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_create(canvas->gpu, &desc, &canvas->meshes, error));
    gpu_commands *commands = &canvas->grid.commands;
    TRY(gpu_begin(commands, error));
    gpu_update(commands, &canvas->meshes, &built, sizeof built);
    return gpu_run(commands, error);
}

wg_status raster_prepare(canvas *canvas, wg_error *error) {
    if (!canvas->meshes.handle)
        TRY(upload_meshes(canvas, error));
    gpu_image_desc desc = {"depth buffer", canvas->scene.width, canvas->scene.height, GPU_DEPTH_FORMAT,
                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    TRY(gpu_image_ensure(canvas->gpu, &desc, &canvas->depth, error));
    desc.label = "shadow depth buffer";
    desc.width = desc.height = canvas->light.width;
    return canvas->scene.shadows ? gpu_image_ensure(canvas->gpu, &desc, &canvas->shadow_depth, error) : WG_OK;
}
