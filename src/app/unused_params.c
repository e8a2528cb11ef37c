// Finds the parameters that do nothing, by asking the library whether the scene still reads without each.
#include "app/commands.h"

#include "core/names.h"

#include <string.h>

// Whether a formula and the scene's colour read, with every parameter but `left_out`.
static bool reads_without(const scene *scene, const char *formula, size_t left_out) {
    wg_param params[SETTINGS_MAX_PARAMS];
    size_t count = 0;
    for (size_t k = 0; k < scene->param_count; k++)
        if (k != left_out)
            params[count++] = (wg_param){scene->params[k].name, scene->params[k].value};
    const wg_surface_desc desc = {.struct_size = sizeof desc,
                                  .function = formula ? NULL : scene->function,
                                  .formula = formula,
                                  .params = params,
                                  .param_count = count,
                                  .resolution = 1};
    const wg_picture_desc picture = {.struct_size = sizeof picture, .color = scene->color};
    wg_surface *surface = NULL;
    const bool reads = wg_surface_create(&desc, &surface, NULL) == WG_OK &&
                       wg_check_picture(surface, &picture, NULL) == WG_OK;
    wg_surface_destroy(surface);
    return reads;
}

// A name such as theta or xy means something without its parameter, so leaving that out proves nothing.
static bool has_other_meaning(const scene *scene, size_t index) {
    text alone = {0};
    text_printf(&alone, "%s (1)", scene->params[index].name);
    const bool has = alone.failed || reads_without(scene, alone.data, index);
    text_free(&alone);
    return has;
}

static bool has_param(const settings *function, const char *name) {
    for (size_t k = 0; function && k < function->scene.param_count; k++)
        if (strcmp(function->scene.params[k].name, name) == 0)
            return true;
    return false;
}

static void note_unused(const settings *settings, const char *name, const char *const *used, size_t count) {
    const char *nearest = names_nearest(name, used, count);
    text hint = {0};
    if (nearest)
        text_printf(&hint, " Did you mean '%s'?", nearest);
    else if (settings->scene.kernel)
        text_add(&hint, " A kernel's values are given with --set.");
    for (size_t k = 0; !nearest && k < count; k++)
        text_printf(&hint, "%s%s%s", k ? ", " : " Those in use are: ", used[k], k + 1 == count ? "." : "");
    const wg_notes notes = app_notes(settings);
    note(&notes, "neither the surface nor the colour uses the parameter '%.60s'.%s", name,
         text_string(&hint));
    text_free(&hint);
}

// `function` is the built-in function's own scene, which would supply a parameter that is left out.
static void note_each(const settings *settings, const struct settings *function) {
    const scene *scene = &settings->scene;
    const char *used[SETTINGS_MAX_PARAMS];
    const char *unused[SETTINGS_MAX_PARAMS];
    size_t used_count = 0;
    size_t unused_count = 0;
    for (size_t k = 0; k < scene->param_count; k++) {
        const char *name = scene->params[k].name;
        if (has_param(function, name) || !reads_without(scene, scene->formula, k))
            used[used_count++] = name;
        else if (!has_other_meaning(scene, k))
            unused[unused_count++] = name;
    }
    for (size_t k = 0; k < unused_count; k++)
        note_unused(settings, unused[k], used, used_count);
}

void app_note_unused_params(const settings *settings) {
    const scene *scene = &settings->scene;
    // A scene that does not read at all gets its error from the command.
    if (settings->quiet || scene->param_count == 0 || !reads_without(scene, scene->formula, SIZE_MAX))
        return;
    const char *source = scene->function ? wg_function_scene(scene->function) : NULL;
    struct settings *function = NULL;
    if (!source || settings_from_scene(source, scene->function, &function, NULL) == WG_OK)
        note_each(settings, function);
    settings_destroy(function);
}
