// A grid of points as instanced cubes or as a sheet, with the desktop program's own vertex shaders.
#include "scene/surface/glsl.h"
#include "web/points.h"

#define QUAD(first) (first), (first) + 1, (first) + 3, (first), (first) + 3, (first) + 2

static const uint8_t near_faces[] = {1, 3, 7, 1, 7, 5, 2, 6, 7, 2, 7, 3, 4, 5, 7, 4, 7, 6};
static const uint8_t pieces[] = {QUAD(0), QUAD(4), QUAD(8), QUAD(12), QUAD(16), QUAD(20)};

// The vertex shader finds a rim or a jump by evaluating the formula in floats.
static bool can_search_edges(const drawing *drawing, const surface *surface) {
    for (size_t k = 0; k < surface->part_count; k++)
        if (formula_size(surface->parts[k].formula) > FORMULA_MAX_DRAWN_SIZE)
            return false;
    return surface->part_count > 0 && !drawing->needs_doubles;
}

wg_status drawing_prepare_grid(drawing *drawing, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    surface surface = shape_drawn_surface(shape);
    TRY(points_prepare(drawing, &surface, stage, error));

    const bool is_sheet = shape_is_sheet(shape);
    const bool can_search = can_search_edges(drawing, &surface);
    const surface_code code = {.surface = &surface,
                               .edges = is_sheet && can_search ? surface_may_have(&surface) : 0,
                               .color = shape->coloring.formula,
                               .color_id = shape->coloring.code_id};
    const char *sheet = code.edges ? "runtime/sheet_pieces.vert" : "sheet.vert";
    const program_recipe recipe = {is_sheet ? sheet : "instanced.vert",
                                   is_sheet ? "sheet.frag" : "cubes.frag",
                                   stage->constants | WITH_TRACED_CUBES,
                                   code.edges || code.color ? surface_emit : NULL,
                                   &code,
                                   surface_code_id(&code)};
    TRY(program_request(stage->cache, &recipe, &drawing->program, error));

    const pattern pattern = !is_sheet ? (struct pattern){near_faces, sizeof near_faces}
                                      : (struct pattern){pieces, code.edges ? sizeof pieces : 6};
    drawing->columns = drawing->points.width - is_sheet;
    drawing->instances = drawing->points.height - is_sheet;
    drawing->index_count = drawing->columns * pattern.count;
    TRY(indices_request(stage->cache, &pattern, drawing->columns, &drawing->indices, error));

    const double edge = extent_cube_edge(shape->extent, &surface, stage->staging.shot->box.scale);
    const cube_layout cubes = {
        .resolution = surface.resolution, .edges = vec3_of(edge, edge, edge), .guesses_breaks = !can_search};
    drawing->blocks = blocks_stage(&stage->staging, shape, &surface.placement, &cubes);
    return WG_OK;
}
