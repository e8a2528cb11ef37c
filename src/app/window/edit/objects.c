#include "app/window/edit/objects.h"

#include "app/window/edit/sliders.h"
#include "core/names.h"
#include "scene/edit.h"
#include "scene/options/table.h"
#include "scene/preset.h"

#include <stdlib.h>
#include <string.h>

static const char *formula_of(const object *object) {
    return object->function ? object->function_formula : object->formula;
}

void object_add_source(const object *object, text *out) {
    for (const char *in = object->function ? object->function_formula : ""; *in; in++) {
        text_add_bytes(out, *in == ';' ? "\n" : in, 1);
        in += *in == ';' ? strspn(in + 1, " ") : 0;
    }
    FOR_EACH_SCENE_OPTION (row)
        if ((row->traits & OPTION_SOURCE) && !object->function)
            option_write(row, object, 0, out);
}

wg_status objects_forget_defaults(scene *scene, wg_error *error) {
    FOR_EACH_SCENE_OPTION (row) {
        const bool suits_any = row == scene_option("resolution") || row == scene_option("style") ||
                               row == scene_option("renderer") || row == scene_option("evaluate");
        if (scene->object_count > 1 || row->group != GROUP_OBJECT || suits_any)
            continue;
        scene->defaults.authors[row - scene_options] = BY_DEFAULT;
        TRY(option_reset(row, &scene->defaults, scene->pool, error));
    }
    return WG_OK;
}

// ---- What a built-in function brought ----

// Whether most of the old text is still there, counted in overlapping pieces so that edits may be anywhere.
static bool is_variation(const char *old, const char *typed) {
    enum { PIECE = 5 };
    size_t pieces = 0;
    size_t found = 0;
    for (const size_t length = strlen(old); pieces + PIECE <= length; pieces++) {
        char piece[PIECE + 1] = "";
        found += strstr(typed, memcpy(piece, old + pieces, PIECE)) != NULL;
    }
    return 2 * found > pieces;
}

static bool mentions(const char *source, const char *name) {
    return source && strstr(source, name);
}

// Products need no sign, so any text that holds the name may use it.
static bool others_may_use(const scene *scene, size_t index, const char *name) {
    bool used = mentions(scene->definitions, name);
    for (size_t k = 0; k < scene->object_count; k++) {
        const object *other = &scene->objects[k];
        const bool has_color_formula = mentions(other->color, ",");
        used |= k != index && mentions(formula_of(other), name);
        used |= (has_color_formula && mentions(other->color, name)) || mentions(other->color_by, name);
    }
    return used;
}

static void drop_function_sliders(scene *scene, size_t index) {
    const pair_list *brought = &scene->objects[index].function_params;
    for (size_t k = 0; k < brought->count; k++) {
        const param *found = param_find(&scene->params, brought->items[k].name);
        if (found && !others_may_use(scene, index, found->name))
            sliders_remove(&scene->params, (size_t)(found - scene->params.items));
    }
}

// A saved scene spells out what its function gave, so there those values look like the user's own.
static wg_status credit_function(scene *edited, size_t index, wg_error *error) {
    scene *plain = malloc(sizeof *plain);
    pool scratch = {0};
    wg_status status = plain ? scene_init(plain, &scratch, error) : fail_memory(error);
    if (status == WG_OK)
        status = scene_add(plain, scene_option("function"), edited->objects[index].function, error);
    FOR_EACH_SCENE_OPTION (row) {
        if (status != WG_OK || scene_author(plain, 0, row) != BY_FUNCTION)
            continue;
        text values[2] = {{0}};
        option_write(row, scene_holder(plain, 0, row), 0, &values[0]);
        option_write(row, scene_holder(edited, index, row), 0, &values[1]);
        const bool has_say = row->group == GROUP_OBJECT || index == 0;
        if (has_say && strcmp(text_string(&values[0]), text_string(&values[1])) == 0)
            scene_set_author(edited, index, row, BY_FUNCTION);
        text_free(&values[0]);
        text_free(&values[1]);
    }
    pool_free(&scratch);
    free(plain);
    return status;
}

// The style stays, as it is in plain sight and suits any formula. Other objects go on sharing the box.
static wg_status drop_function_options(scene *scene, size_t index, wg_error *error) {
    FOR_EACH_SCENE_OPTION (row)
        if (scene_author(scene, index, row) == BY_FUNCTION && row != scene_option("style") &&
            (row->group == GROUP_OBJECT || scene->object_count == 1))
            TRY(scene_reset(scene, index, row, error));
    return WG_OK;
}

wg_status objects_retype(scene *scene, size_t index, const char *typed, wg_error *error) {
    object *retyped = &scene->objects[index];
    const option *source = scene_source_for(typed);
    TRY(objects_forget_defaults(scene, error));
    if (object_shows_phase(retyped)) // the default, for as long as it is complex
        TRY(scene_reset(scene, index, scene_option("color"), error));
    if (source == scene_option("function"))
        return scene_switch_function(scene, index, typed, error);
    if (retyped->function)
        TRY(credit_function(scene, index, error));
    const pair_list brought = retyped->function_params;
    const bool varies = formula_of(retyped) && is_variation(formula_of(retyped), typed);
    if (!varies) {
        TRY(drop_function_options(scene, index, error));
        drop_function_sliders(scene, index);
    }
    TRY(scene_set(scene, index, source, typed, error));
    if (varies)
        retyped->function_params = brought;
    return WG_OK;
}

// ---- The list ----

static bool has_color(const scene *scene, const char *color) {
    for (size_t k = 0; k < scene->object_count; k++)
        if (scene->objects[k].color && names_equal(scene->objects[k].color, color))
            return true;
    return false;
}

static const char *unused_color(const scene *scene) {
    size_t index = 1;
    while (index < scene->object_count && has_color(scene, preset_distinct_color(index)))
        index++;
    return preset_distinct_color(index);
}

wg_status objects_add(scene *scene, const char *typed, wg_error *error) {
    objects_show(scene, 0, scene_shows(scene, 0));
    const option *source = scene_source_for(typed);
    TRY(objects_forget_defaults(scene, error));
    TRY(scene_add(scene, source, typed, error));
    const size_t index = scene->object_count - 1;
    object *added = &scene->objects[index];
    added->is_hidden = false;
    if (added->kernel)
        return WG_OK;
    if (added[-1].style == WG_STYLE_SURFACE && object_has_default(added, scene_option("style")))
        TRY(scene_set(scene, index, scene_option("style"), "surface", error));
    if (scene_is_plot(scene) || !object_has_default(added, scene_option("color")))
        return WG_OK;
    return scene_set(scene, index, scene_option("color"), unused_color(scene), error);
}

wg_status objects_remove(scene *scene, size_t index, wg_error *error) {
    if (scene->object_count == 1)
        return fail_input(error, "a scene needs an object: type over this one instead");
    objects_show(scene, index, false);
    scene->objects[index].color = NULL;
    drop_function_sliders(scene, index);
    scene->object_count--;
    memmove(&scene->objects[index], &scene->objects[index + 1],
            (scene->object_count - index) * sizeof *scene->objects);
    return WG_OK;
}

// One object that was chosen to be alone is, from here on, simply the one that is not hidden.
void objects_show(scene *scene, size_t index, bool shown) {
    for (size_t k = 0; k < scene->object_count; k++)
        scene->objects[k].is_hidden = !scene_shows(scene, k);
    scene->only = 0;
    scene->objects[index].is_hidden = !shown;
}
