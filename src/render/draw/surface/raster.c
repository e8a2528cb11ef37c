#include "render/draw/surface/raster.h"

#include "render/draw/cubes.h"
#include "render/meshes.h"

static void draw_instances(const canvas *canvas, const surface_points *points, const drawable *self,
                           gpu_commands *commands, const DrawPass *pass) {
    const uint32_t count = pass->columns * pass->rows;
    const uint32_t first_point = (pass->first_row - pass->stored_first_row) * pass->columns;
    VkCommandBuffer handle = commands->handle;
    if (points->is_sheet) {
        vkCmdBindIndexBuffer(handle, canvas->meshes.handle, offsetof(meshes, quads), VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(handle, points->edges ? 6 * CELL_PIECES : 6, count, 0, 0, 0);
    } else {
        const cube_indices indices = cubes_indices(self);
        cubes_bind_meshes(canvas, self, commands);
        vkCmdDrawIndexed(handle, indices.count, count, indices.first, 0, first_point);
    }
}

// A cell that may be cut has six times the vertices, and they evaluate the formula.
static uint64_t most_cells(const surface_points *points, const gpu *gpu) {
    if (!points->edges)
        return cubes_most(gpu);
    return MAX(cubes_most(gpu) / 16 / (1 + surface_cost(&points->surface) / 200), points->surface.resolution);
}

step raster_record(raster *raster, const surface_points *points, const drawable *self, const canvas *canvas,
                   gpu_commands *commands, const turn *turn) {
    if (turn->steps == 0)
        pieces_start(&raster->pieces, points, most_cells(points, canvas->gpu), true);
    if (raster->pieces.waiting_count == 0)
        return (step){0};
    const step step = pieces_take(&raster->pieces, canvas, turn);

    const gpu_pipeline *pipeline = turn->kind == DRAW_SHADOW ? raster->shadow : raster->picture;
    gpu_binding bindings[BINDING_COUNT];
    const DrawPass pass = points_bind(points, self, canvas, turn, &raster->pieces.last, bindings);
    target_begin_raster(canvas, commands, turn);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &pass, sizeof pass);
    draw_instances(canvas, points, self, commands, &pass);
    vkCmdEndRendering(commands->handle);
    return step;
}

// ---- Pipelines ----

static pipeline_recipe recipe_for(const surface_points *points, const drawable *self, const shot *shot,
                                  bool is_shadow) {
    if (!shape_is_sheet(&self->shape))
        return cubes_recipe(self, shot, is_shadow);
    const char *shadow = self->shape.is_cut ? "sheet_shadow.frag" : NULL;
    return (pipeline_recipe){
        .shaders = {points->edges ? "runtime/sheet_pieces.vert" : "sheet.vert",
                    is_shadow ? shadow : "sheet.frag"},
        .layout = &raster_layout,
        .constants = {shot_has_shadows(shot)},
        .graphics = {.color_format = is_shadow ? VK_FORMAT_UNDEFINED : PICTURE_FORMAT, .depth_test = true},
    };
}

wg_status raster_request(raster *raster, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error) {
    if (shot_has_shadows(&canvas->shot) && shape_casts_shadow(&self->shape))
        TRY(points_request_pipeline(points, self, canvas, recipe_for(points, self, &canvas->shot, true),
                                    (surface_code){0}, &raster->shadow, error));
    return points_request_pipeline(points, self, canvas, recipe_for(points, self, &canvas->shot, false),
                                   (surface_code){.color = self->shape.coloring.formula}, &raster->picture,
                                   error);
}
