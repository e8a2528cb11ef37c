#include "web/drawing.h"

wg_status drawing_fit_uniforms(drawing *drawing, size_t floats, wg_error *error) {
    drawing->uniforms.count = 0;
    if (!LIST_RESERVE(drawing->uniforms, floats))
        return fail_memory(error);
    drawing->uniforms.count = floats;
    return WG_OK;
}

wg_status drawing_set_uniforms(drawing *drawing, const surface *surface, double time, wg_error *error) {
    const shape *shape = drawing->shape;
    TRY(drawing_fit_uniforms(drawing, surface_uniform_floats(surface, shape->coloring.formula), error));
    const surface_moment moment = surface_at(surface, time);
    if (shape->coloring.formula)
        formula_evaluator_set(shape->coloring.evaluator, time, surface->param_values);
    surface_uniforms(&moment, shape->coloring.evaluator, drawing->uniforms.items);
    return WG_OK;
}

void drawing_bind(const drawing *drawing, DrawPass pass) {
    View view = pass.write_mode == WRITE_DEPTH ? drawing->blocks.light : drawing->blocks.eye;
    view.jitter = pass.sample_index > 0 ? view.jitter : 0; // a first sample is often the only one
    pass.columns = drawing->columns;
    pass.rows = drawing->instance_size;
    device_block("ViewBlock", &view, sizeof view);
    device_block("LookBlock", &drawing->blocks.lights, sizeof(Lights) + sizeof(Object));
    device_block("Constants", &pass, sizeof pass);
    if (drawing->uniforms.count > 0)
        device_block("FormulaUniforms", drawing->uniforms.items, drawing->uniforms.count * sizeof(float));
}

void drawing_draw(const drawing *drawing, DrawPass pass) {
    drawing_bind(drawing, pass);
    device_sampler("points", drawing->points.handle);
    for (const batch *each = drawing->batches; each < drawing->batches + COUNT_OF(drawing->batches); each++)
        if (each->count > 0 && each->instances > 0)
            device_draw(each->program, each->indices, each->count, each->instances);
}

program_recipe drawing_recipe(const drawing *drawing, const stage *stage, const char *vertex,
                              const char *fragment) {
    const shape *shape = drawing->shape;
    // The walls are always tested, so that a slider which takes an object to one compiles nothing.
    const bool has_shadows = shot_has_shadows(stage->staging.shot);
    return (program_recipe){.vertex = vertex,
                            .fragment = fragment,
                            .constants = WITH_CUT | (has_shadows ? WITH_SHADOWS : 0),
                            .defines = {shape_is_see_through(shape) ? "SEE_THROUGH" : NULL,
                                        shape_has_lines(shape) ? "LINES" : NULL,
                                        shape->has_stored_colors ? "STORED_COLORS" : NULL,
                                        shape->shown.paint == PAINT_VALUES ? "STORED_VALUES" : NULL}};
}
