#include "mesh/paint.h"

#include "core/scalar.h"

box shape_kept_box(const shape *shape) {
    box kept = shape->extent->box;
    for (size_t axis = 0; axis < 3 && shape->is_cut; axis++) {
        kept.lower.at[axis] = fmax(kept.lower.at[axis], shape->cut.lower.at[axis]);
        kept.upper.at[axis] = fmin(kept.upper.at[axis], shape->cut.upper.at[axis]);
    }
    return kept;
}

// Colours by position span the object's own box, so that a file has the whole range of them.
paint shape_paint(const model *model, const shape *shape, double time) {
    const box own = shape_kept_box(shape);
    return (paint){shape->coloring,
                   own.lower,
                   own.upper,
                   {shape->value_range[0], shape->value_range[1]},
                   model->up_axis,
                   time,
                   model->scope.param_values,
                   shape_image_paint(shape),
                   .shape = shape};
}

wg_status painter_create(painter *painter, const paint *paint, wg_error *error) {
    *painter = (struct painter){.paint = paint};
    if (!paint->coloring.formula)
        return WG_OK;
    TRY(formula_evaluator_create(paint->coloring.formula, &painter->evaluator, error));
    formula_evaluator_set(painter->evaluator, paint->time, paint->params);
    return formula_evaluator_check(painter->evaluator, error);
}

void painter_destroy(painter *painter) {
    formula_evaluator_destroy(painter->evaluator);
    painter->evaluator = NULL;
}

static double share_of_span(const paint *paint, vec3 point, size_t axis) {
    const double size = paint->upper.at[axis] - paint->lower.at[axis];
    return size > 0 ? (point.at[axis] - paint->lower.at[axis]) / size : 0.5;
}

static size_t nearest_place(const surface *surface, size_t variable, double value) {
    const double *range = surface->range[variable], side = surface_side(surface, variable);
    return (size_t)fmin(fmax(round((value - range[0]) / (range[1] - range[0]) * side), 0), side - 1);
}

static const uint8_t *own_word(const paint *paint, double u, double v) {
    const surface *surface = &paint->shape->surface;
    return (const uint8_t *)paint->own_words +
           4 * (nearest_place(surface, 0, u) + surface->resolution * nearest_place(surface, 1, v));
}

static vec3 find_color(const painter *painter, double u, double v, vec3 point) {
    const paint *paint = painter->paint;
    if (paint->image.surface)
        return image_color_near(&paint->image, u, v);
    vec3 outputs = vec3_of(point.at[paint->height_axis], 0, 0);
    if (painter->evaluator)
        formula_evaluate(painter->evaluator, (const double[]){u, v, point.x, point.y, point.z}, 1,
                         outputs.at);
    const uint8_t *own = paint->own_words ? own_word(paint, u, v) : NULL;
    if (own && paint->shape->shown.paint == PAINT_COLORS)
        return vec3_scale(vec3_of(own[0], own[1], own[2]), 1.0 / 255);
    outputs.x = own ? scalar_load(WG_FLOAT32, own) : outputs.x;
    if (isnan(outputs.x))
        return vec3_of(0.5, 0.5, 0.5);
    const double size = paint->value_range[1] - paint->value_range[0];
    const double place = size != 0 ? (outputs.x - paint->value_range[0]) / size : 0.5;
    switch (paint->coloring.kind) {
    case COLOR_BY_MAP:
        return color_map_sample(paint->coloring.map, place);
    case COLOR_UNIFORM:
        return color_unpack(paint->coloring.rgb);
    case COLOR_BY_FORMULA:
        return outputs;
    default:
        return vec3_of(share_of_span(paint, point, 0), share_of_span(paint, point, 1),
                       share_of_span(paint, point, 2));
    }
}

void painter_color(const painter *painter, double u, double v, vec3 point, uint8_t rgb[3]) {
    const vec3 color = find_color(painter, u, v, point);
    for (int k = 0; k < 3; k++)
        rgb[k] = (uint8_t)(255 * MIN(MAX(color.at[k], 0), 1) + 0.5);
}
