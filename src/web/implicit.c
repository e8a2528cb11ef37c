// An implicit surface is one triangle over the whole picture, whose pixels follow their rays.
#include "scene/implicit/glsl.h"
#include "web/drawing.h"

enum { MOST_RAY_STEPS = 1024 };

static void emit_cubes(const void *described, text *out) {
    text_add(out, "#define CUBES\n");
    implicit_emit(described, out);
}

wg_status drawing_prepare_implicit(drawing *drawing, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    const implicit *implicit = &shape->implicit;
    const shot *shot = stage->staging.shot;
    const bool is_smooth = shape_is_sheet(shape);
    const implicit_code code = {.implicit = implicit,
                                .coloring = &shape->coloring,
                                .parts = CODE_VALUE | CODE_BOUNDS | CODE_ALONG_LINE | CODE_COLOR |
                                         (is_smooth ? CODE_GRADIENT : 0)};
    program_recipe recipe = drawing_recipe(drawing, stage, "cover.vert", "implicit.frag");
    recipe.emit = is_smooth ? implicit_emit : emit_cubes;
    recipe.described = &code;
    recipe.code_id = implicit_code_id(&code);
    drawing->batches[0] = (batch){.count = 3, .instances = 1};
    TRY(program_request(stage->cache, &recipe, &drawing->batches[0].program, error));

    const cube_layout cubes = {.resolution = implicit->resolution,
                               .edges = vec3_mul(implicit_cell(implicit), shot->box.scale)};
    drawing->blocks = blocks_stage(&stage->staging, shape, &(placement){0}, &cubes);
    TRY(drawing_fit_uniforms(drawing, implicit_uniform_floats(implicit, &shape->coloring), error));
    implicit_uniforms(implicit, &shape->coloring, shot->time, MOST_RAY_STEPS, drawing->uniforms.items);
    return WG_OK;
}
