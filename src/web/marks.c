// Tubes, balls and arrows. They are few, so the page works them out in doubles.
#include "scene/marks/shape.h"
#include "web/drawing.h"

enum { MARKS_A_ROW = 512 }; // as in shaders/web/prelude.glsl

static const pattern rectangle = {6, {0, 1, 3, 0, 3, 2}};

static wg_status upload(drawing *drawing, double time, uint32_t rows, wg_error *error) {
    const marks *marks = &drawing->shape->marks;
    const double moment = shape_moves(drawing->shape) ? time : 0;
    const uint64_t id =
        hash_bytes(placement_id(&drawing->placement, marks_id(marks)), &moment, sizeof moment);
    if (drawing->points_id == id)
        return WG_OK;
    const size_t count = (size_t)rows * MARKS_A_ROW;
    Mark *placed = calloc(count, sizeof *placed);
    if (!placed)
        return fail_memory(error);
    marks_set_time(marks, time);
    for (size_t k = 0; k < count; k++)
        placed[k] = k < marks->count ? marks_placed(marks, &drawing->placement, k) : (Mark){.from.x = NAN};
    texture_fit(&drawing->points, TEXTURE_BITS, 2 * MARKS_A_ROW, rows, placed);
    free(placed);
    drawing->points_id = id;
    return WG_OK;
}

wg_status drawing_prepare_marks(drawing *drawing, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    const shot *shot = stage->staging.shot;
    surface surface = shape->marks.surface;
    surface.placement = placement_choose(&shape->field, &shot->box, (bool[]){true, true, true});
    drawing->placement = surface.placement;
    drawing->columns = (uint32_t)shape->marks.count;
    drawing->instance_size = MIN(drawing->columns, MARKS_A_ROW);
    batch *batch = &drawing->batches[0];
    batch->instances = divide_up(drawing->columns, MARKS_A_ROW);
    TRY(upload(drawing, shot->time, batch->instances, error));
    drawing->uniforms.count = 0;
    if (shape->coloring.formula)
        TRY(drawing_set_uniforms(drawing, &surface, shot->time, error));

    // Widths are in the page's pixels.
    struct shape widened = *shape;
    widened.object.width = stage->density * shape_width(shape, &stage->size_on_page);
    const cube_layout cubes = {.resolution = surface.resolution, .edges = vec3_of(1, 1, 1)};
    drawing->blocks = blocks_stage(&stage->staging, &widened, &surface.placement, &cubes);

    const surface_code code = {
        .surface = &surface, .color = shape->coloring.formula, .color_id = shape->coloring.code_id};
    program_recipe recipe = drawing_recipe(drawing, stage, "marks.vert", "marks.frag");
    recipe.constants |= shape->marks.kind == MARKS_ARROWS ? WITH_ARROW_HEADS : 0;
    TRY(program_request_for_surface(stage->cache, recipe, &code, &batch->program, error));
    return batch_repeat(batch, &rectangle, drawing->instance_size, stage->cache, error);
}
