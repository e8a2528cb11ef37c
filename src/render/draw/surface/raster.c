#include "render/draw/surface/raster.h"

#include "core/number.h"
#include "render/draw/cubes.h"
#include "render/meshes.h"

// An instance is the pieces of one cell that may be cut, or as many whole cells.
static void draw_cells(const canvas *canvas, gpu_commands *commands, const DrawPass *pass, bool may_be_cut) {
    const uint32_t count = pass->columns * pass->rows;
    vkCmdBindIndexBuffer(commands->handle, canvas->meshes.handle, offsetof(meshes, quads),
                         VK_INDEX_TYPE_UINT16);
    gpu_draw_indexed(commands, 6 * CELL_PIECES, may_be_cut ? count : divide_up(count, CELL_PIECES), 0, 0, 0);
}

static void draw_instances(const canvas *canvas, const surface_points *points, const drawable *self,
                           gpu_commands *commands, const DrawPass *pass) {
    const uint32_t first_point = (pass->first_row - pass->stored_first_row) * pass->columns;
    if (points->is_sheet) {
        draw_cells(canvas, commands, pass, points->edges != 0);
    } else {
        const cube_indices indices = cubes_indices(self);
        cubes_bind_meshes(canvas, self, commands);
        gpu_draw_indexed(commands, indices.count, pass->columns * pass->rows, indices.first, 0, first_point);
    }
}

// Those that are smooth, or else the others, as far as they lie in the rows of `whole`.
static void draw_tiles(const raster *raster, const canvas *canvas, gpu_commands *commands,
                       const gpu_binding *bindings, const DrawPass *whole, bool smooth) {
    const gpu_pipeline *pipeline = smooth ? raster->smooth_picture : raster->picture;
    gpu_bind(commands, pipeline, bindings);
    for (size_t k = 0; k < raster->tiles.list.count; k++) {
        const tile *tile = &raster->tiles.list.items[k];
        const uint32_t end_row = MIN(tile->first_row + tile->rows, whole->first_row + whole->rows);
        DrawPass pass = *whole;
        pass.first_row = MAX(tile->first_row, whole->first_row);
        if (tile->is_smooth != smooth || end_row <= pass.first_row)
            continue;
        pass.rows = end_row - pass.first_row;
        pass.first_column = tile->first_column;
        pass.columns = tile->columns;
        gpu_push(commands, pipeline, &pass, sizeof pass);
        draw_cells(canvas, commands, &pass, !smooth);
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
    if (points->edges && turn->kind == DRAW_PICTURE) {
        draw_tiles(raster, canvas, commands, bindings, &pass, true);
        draw_tiles(raster, canvas, commands, bindings, &pass, false);
    } else {
        gpu_bind(commands, pipeline, bindings);
        gpu_push(commands, pipeline, &pass, sizeof pass);
        draw_instances(canvas, points, self, commands, &pass);
    }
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

static wg_status request_picture(const surface_points *points, const drawable *self, canvas *canvas,
                                 const gpu_pipeline **pipeline, wg_error *error) {
    return points_request_pipeline(points, self, canvas, recipe_for(points, self, &canvas->shot, false),
                                   (surface_code){.color = self->shape.coloring.formula}, pipeline, error);
}

wg_status raster_request(raster *raster, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error) {
    if (shot_has_shadows(&canvas->shot) && shape_casts_shadow(&self->shape))
        TRY(points_request_pipeline(points, self, canvas, recipe_for(points, self, &canvas->shot, true),
                                    (surface_code){0}, &raster->shadow, error));
    TRY(request_picture(points, self, canvas, &raster->picture, error));
    if (!points->edges)
        return WG_OK;
    surface_points smooth = *points;
    smooth.edges = 0;
    TRY(request_picture(&smooth, self, canvas, &raster->smooth_picture, error));
    return tiling_update(&raster->tiles, &points->surface, canvas->shot.time, error);
}

void raster_destroy(raster *raster) {
    free(raster->tiles.list.items);
}
