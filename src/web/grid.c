// A grid of points as instanced cubes or as a sheet, with the desktop program's own shaders.
#include "web/points.h"

#define QUAD(first) (first), (first) + 1, (first) + 3, (first), (first) + 3, (first) + 2

enum { LEAST_ROUGH_SIDE = 48 };

static const pattern cube = {18, {1, 3, 7, 1, 7, 5, 2, 6, 7, 2, 7, 3, 4, 5, 7, 4, 7, 6}};
static const pattern cell_patterns[] = {{6, {QUAD(0)}},
                                        {36, {QUAD(0), QUAD(4), QUAD(8), QUAD(12), QUAD(16), QUAD(20)}}};

// Shaders find a rim or a jump by evaluating the formula in floats.
static bool can_search_edges(const drawing *drawing, const surface *surface) {
    for (size_t k = 0; k < surface->part_count; k++)
        if (formula_size(surface->parts[k].formula) > FORMULA_MAX_DRAWN_SIZE)
            return false;
    return surface->part_count > 0 && !drawing->needs_doubles;
}

// Makes a batch of the whole cells and one of the cut ones. `verdicts` are those of cuts.frag.
static wg_status list_cells(drawing *drawing, const uint4 *verdicts, uint32_t count, wg_error *error) {
    for (uint32_t verdict = 0; verdict < COUNT_OF(cell_patterns); verdict++) {
        index_list indices = {0};
        for (uint32_t cell = 0; cell < count; cell++)
            if (verdicts[cell].x == verdict)
                indices_add(&indices, &cell_patterns[verdict], cell);
        batch *listed = &drawing->listed[verdict];
        device_drop(listed->indices);
        *listed = (batch){0, device_indices(indices.items, indices.count), (uint32_t)indices.count, 1};
        free(indices.items);
        if (indices.failed)
            return fail_memory(error);
    }
    return WG_OK;
}

static wg_status find_cuts(drawing *drawing, const surface_code *code, cache *cache, wg_error *error) {
    const uint64_t id = hash_bytes(drawing->points_id, &drawing->blocks.eye.to_radii, sizeof(float4));
    if (drawing->cuts_id == id)
        return WG_OK;
    uint32_t program = 0;
    const program_recipe recipe = {.vertex = "cover.vert", .fragment = "cuts.frag"};
    TRY(program_request_for_surface(cache, recipe, code, &program, error));
    const uint32_t side = drawing->columns;
    uint4 *verdicts = calloc((size_t)side * side, sizeof *verdicts);
    if (!verdicts)
        return fail_memory(error);
    texture_fit(&drawing->cuts, TEXTURE_BITS, side, side, NULL);
    device_target(drawing->cuts.handle, 0);
    drawing_bind(drawing, (DrawPass){0});
    device_sampler("points", drawing->points.handle);
    draw_cover(program);
    device_read(verdicts, side, side);
    const wg_status status = list_cells(drawing, verdicts, side * side, error);
    free(verdicts);
    drawing->cuts_id = status == WG_OK ? id : 0;
    return status;
}

// The shader for cut cells is slow, and few are cut, so it gets a list of just those.
static wg_status prepare_cuts(drawing *drawing, const stage *stage, surface_code code, wg_error *error) {
    code.edges = surface_may_have(code.surface);
    TRY(find_cuts(drawing, &code, stage->cache, error));
    const uint32_t whole_program = drawing->batches[0].program;
    memcpy(drawing->batches, drawing->listed, sizeof drawing->batches);
    drawing->batches[0].program = whole_program;
    return program_request_for_surface(
        stage->cache, drawing_recipe(drawing, stage, "runtime/sheet_pieces.vert", "sheet.frag"), &code,
        &drawing->batches[1].program, error);
}

wg_status drawing_prepare_grid(drawing *drawing, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    surface surface = shape_drawn_surface(shape);
    if (surface.part_count > 0)
        surface.resolution = MAX((uint32_t)(stage->grid_share * surface.resolution),
                                 MIN(surface.resolution, LEAST_ROUGH_SIDE));
    TRY(points_prepare(drawing, &surface, stage, error));

    const bool is_sheet = shape_is_sheet(shape);
    const bool can_search = can_search_edges(drawing, &surface);
    const bool may_guess =
        is_sheet && !surface.data && (surface.part_count != 1 || surface_may_have(&surface));
    const double edge = extent_cube_edge(shape->extent, &surface, stage->staging.shot->box.scale);
    const cube_layout cubes = {.resolution = surface.resolution,
                               .edges = vec3_of(edge, edge, edge),
                               .guesses_breaks = may_guess && !can_search};
    drawing->blocks = blocks_stage(&stage->staging, shape, &surface.placement, &cubes);
    drawing->columns = drawing->instance_size = drawing->points.width - is_sheet;

    const surface_code code = {
        .surface = &surface, .color = shape->coloring.formula, .color_id = shape->coloring.code_id};
    program_recipe recipe = is_sheet ? drawing_recipe(drawing, stage, "sheet.vert", "sheet.frag")
                                     : drawing_recipe(drawing, stage, "instanced.vert", "cubes_traced.frag");
    recipe.constants |= WITH_TRACED_CUBES | (may_guess ? WITH_GUESSES : 0);
    TRY(program_request_for_surface(stage->cache, recipe, &code, &drawing->batches[0].program, error));
    if (is_sheet && can_search && surface_may_have(&surface) && drawing->columns > 0)
        return prepare_cuts(drawing, stage, code, error);
    drawing->batches[0].instances = drawing->points.height - is_sheet;
    return batch_repeat(&drawing->batches[0], is_sheet ? cell_patterns : &cube, drawing->columns,
                        stage->cache, error);
}
