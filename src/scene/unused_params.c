#include "scene/unused_params.h"

#include "core/names.h"

static bool uses_param(const model *model, size_t index) {
    FOR_EACH_SHAPE (shape, model)
        if (surface_uses_param(&shape->surface, index) ||
            (shape->coloring.formula && formula_uses_param(shape->coloring.formula, index)))
            return true;
    return false;
}

static void note_unused(const model *model, const char *name, const char *const *used, size_t count,
                        const wg_notes *notes) {
    const char *nearest = names_nearest(name, used, count);
    text hint = {0};
    if (nearest)
        text_printf(&hint, " Did you mean '%s'?", nearest);
    else if (model->shapes[0].object.kernel)
        text_add(&hint, " A kernel's values are given with 'set'.");
    for (size_t k = 0; !nearest && k < count; k++)
        text_printf(&hint, "%s%s%s", k ? ", " : " Those in use are: ", used[k], k + 1 == count ? "." : "");
    note(notes, "no object and no colour uses the parameter '%.60s'.%s", name, text_string(&hint));
    text_free(&hint);
}

void model_note_unused_params(const model *model, const scene *scene, const wg_notes *notes) {
    const char *used[MAX_PARAMS];
    size_t count = 0;
    for (size_t k = 0; k < scene->params.count; k++)
        if (uses_param(model, k))
            used[count++] = scene->params.items[k].name;
    // The objects that are left out may use the rest.
    for (size_t k = 0; k < scene->params.count && model->count == scene->object_count; k++)
        if (!uses_param(model, k))
            note_unused(model, scene->params.items[k].name, used, count, notes);
}
