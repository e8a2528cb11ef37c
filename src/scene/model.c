#include "scene/model.h"

#include "scene/preset.h"

#include <stdlib.h>

wg_status shape_blame(const shape *shape, wg_status status, wg_error *error) {
    if (status != WG_OK && status != WG_CANCELLED && !shape->is_alone)
        error_prefix(error, "%s: ", shape->name);
    return status;
}

static void relay_note(void *user, const char *message) {
    const shape_notes *relay = user;
    note(relay->receiver, "%s: %s", relay->shape->name, message);
}

const wg_notes *shape_notes_open(shape_notes *relay, const shape *shape, const wg_notes *receiver) {
    *relay = (shape_notes){{relay_note, relay}, shape, receiver};
    return shape->is_alone ? receiver : &relay->notes;
}

wg_status shape_check(const shape *shape, double time, wg_error *error) {
    formula_evaluator *const evaluators[] = {shape->surface.parts[0].evaluator, shape->coloring.evaluator};
    for (size_t k = 0; k < COUNT_OF(evaluators); k++) {
        if (evaluators[k]) {
            formula_evaluator_set(evaluators[k], time, shape->surface.param_values);
            TRY(formula_evaluator_check(evaluators[k], error));
        }
    }
    return WG_OK;
}

bool model_is_color_chart(const model *model) {
    size_t maps = 0;
    FOR_EACH_SHAPE (shape, model) {
        if (!shape_has_marks(shape) && !shape->coloring.map && !object_shows_phase(&shape->object))
            return false;
        maps += !shape_has_marks(shape);
    }
    return model->is_seen_from_top && maps > 0;
}

const char *model_axis_name(const model *model, size_t axis) {
    const char *found = NULL;
    FOR_EACH_SHAPE (shape, model) {
        const char *own = shape->surface.data ? shape->surface.data->axis_names[axis] : "";
        if (*own && found && strcmp(own, found) != 0)
            return NULL;
        found = *own ? own : found;
    }
    return found;
}

void model_settle_defaults(const model *model, scene *scene) {
    if (preset_leaves_lighting_open(scene))
        scene->look.shading.is_lit = !model_is_color_chart(model);
    FOR_EACH_SHAPE (shape, model) {
        if (shape->sim) // what it settles is no default, and lasts only as long as its program
            continue;
        scene->objects[shape->index].style = shape->object.style;
        scene->objects[shape->index].resolution = shape->object.resolution;
        scene->objects[shape->index].settled_resolution = shape->object.settled_resolution;
        scene->objects[shape->index].color = shape->object.color;
    }
}

const shape *model_shape(const model *model, size_t index) {
    FOR_EACH_SHAPE (shape, model)
        if (shape->index == index)
            return shape;
    return NULL;
}

void model_trim(model *model) {
    cache_trim(&model->cache, 0);
}

void model_free(model *model) {
    cache_free(&model->cache);
    free(model->scope.param_names);
    free(model->scope.param_values);
    free(model->shapes);
    *model = (struct model){0};
}

bool shape_moves(const shape *shape) {
    return shape->kernel_uses_time || surface_uses_time(&shape->surface);
}

bool model_is_animated(const model *model) {
    FOR_EACH_SHAPE (shape, model)
        if (shape_moves(shape) || (shape->coloring.formula && formula_uses_time(shape->coloring.formula)))
            return true;
    return false;
}
