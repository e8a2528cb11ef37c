#include "scene/edit.h"

#include "core/file.h"
#include "core/names.h"
#include "scene/data/data.h"
#include "scene/examples.h"
#include "scene/file/read.h"
#include "scene/functions.h"
#include "scene/options/table.h"
#include "scene/preset.h"

#include <string.h>

static void *holder_of(scene *scene, object *object, const option *option) {
    return option->group == GROUP_OBJECT ? (void *)object : scene;
}

static author *author_of(scene *scene, object *object, const option *option) {
    return (option->group == GROUP_OBJECT ? object->authors : scene->authors) + (option - scene_options);
}

const void *scene_holder(const scene *scene, size_t index, const option *option) {
    if (option->group != GROUP_OBJECT)
        return scene;
    return index == WG_ALL_OBJECTS ? &scene->defaults : &scene->objects[index];
}

author scene_author(const scene *scene, size_t index, const option *option) {
    return (option->group == GROUP_OBJECT ? scene->objects[index].authors
                                          : scene->authors)[option - scene_options];
}

void scene_set_author(scene *scene, size_t index, const option *option, author by) {
    *author_of(scene, &scene->objects[index], option) = by;
}

static wg_status reset(scene *scene, object *object, const option *option, wg_error *error) {
    *author_of(scene, object, option) = BY_DEFAULT;
    struct option with_preset = *option;
    with_preset.initial = preset_initial(scene, option);
    return option_reset(&with_preset, holder_of(scene, object, option), scene->pool, error);
}

// Gives the options that nobody has set the defaults that the scene's preset now has for them.
static wg_status follow_preset(scene *scene, wg_error *error) {
    FOR_EACH_SCENE_OPTION (row) {
        for (size_t k = 0; k <= scene->object_count && preset_changes(row); k++) {
            object *each = k < scene->object_count ? &scene->objects[k] : &scene->defaults;
            if (*author_of(scene, each, row) == BY_DEFAULT)
                TRY(reset(scene, each, row, error));
        }
    }
    return WG_OK;
}

static wg_status assign(scene *scene, object *object, const option *option, const char *value, author by,
                        wg_error *error) {
    const bool leaves_it_open = (option->traits & OPTION_OWN_IF_AUTO) && names_equal(value, "auto");
    *author_of(scene, object, option) = leaves_it_open ? BY_DEFAULT : by;
    return option_read(option, value, holder_of(scene, object, option), scene->pool, error);
}

wg_status scene_init(scene *scene, pool *pool, wg_error *error) {
    memset(scene, 0, sizeof *scene);
    scene->pool = pool;
    FOR_EACH_SCENE_OPTION (row)
        TRY(reset(scene, &scene->defaults, row, error));
    return WG_OK;
}

wg_status scene_reset(scene *scene, size_t index, const option *option, wg_error *error) {
    object *changed = &scene->objects[index];
    if (option->group != GROUP_OBJECT)
        return reset(scene, changed, option, error);
    *author_of(scene, changed, option) = *author_of(scene, &scene->defaults, option);
    memcpy((char *)changed + option->offset, (const char *)&scene->defaults + option->offset, option->size);
    return WG_OK;
}

bool object_has_default(const object *object, const option *option) {
    return object->authors[option - scene_options] == BY_DEFAULT;
}

bool object_takes(const object *object, const option *option) {
    if (option->traits & OPTION_OF_KERNEL)
        return object->kernel != NULL;
    return !(option->traits & OPTION_OF_FUNCTION) || object->function != NULL;
}

// ---- Built-in functions ----

static wg_status parse_function(size_t function, pool *pool, scene_keys *keys, wg_error *error) {
    const scene_text file = {.source = function_scene(function), .path = function_name(function)};
    return scene_parse(&file, pool, keys, error);
}

wg_status function_formula(size_t function, pool *pool, const char **formula, wg_error *error) {
    scene_keys keys;
    const wg_status status = parse_function(function, pool, &keys, error);
    FOR_EACH_ASSIGNMENT (key, &keys.list)
        if (key->option->traits & OPTION_SOURCE)
            *formula = key->value;
    assignments_free(&keys.list);
    return status;
}

// The user's value stands, and so do their ends for the slider if they gave any.
static wg_status offer_param(scene *scene, object *object, const assignment *key, wg_error *error) {
    pair_list *names = &object->function_params;
    TRY(value_pair.read(key->option, key->value, names, scene->pool, error));
    param *present = param_find(&scene->params, names->items[names->count - 1].name);
    const param before = present ? *present : (param){0};
    TRY(option_read(key->option, key->value, scene, scene->pool, error));
    if (present && before.has_limits)
        *present = before;
    else if (present)
        present->value = before.value;
    return WG_OK;
}

// Only the first object has a say in the scene's own options.
static wg_status offer(scene *scene, object *object, const assignment *key, wg_error *error) {
    if (key->option->traits & OPTION_SOURCE) {
        object->function_formula = key->value;
        return WG_OK;
    }
    if (key->option->type == &value_param)
        return offer_param(scene, object, key, error);
    const bool has_say = key->option->group == GROUP_OBJECT || object == scene->objects;
    if (!has_say || *author_of(scene, object, key->option) == BY_USER)
        return WG_OK;
    return assign(scene, object, key->option, key->value, BY_FUNCTION, error);
}

static wg_status take_back_offers(scene *scene, object *object, wg_error *error) {
    FOR_EACH_SCENE_OPTION (row)
        if (*author_of(scene, object, row) == BY_FUNCTION &&
            (row->group == GROUP_OBJECT || object == scene->objects))
            TRY(reset(scene, object, row, error));
    return WG_OK;
}

// Offers the keys of the object's function; or just `only`, if that is not NULL.
static wg_status offer_keys(scene *scene, object *object, const option *only, wg_error *error) {
    size_t function = 0;
    TRY(function_find(object->function, &function, error));
    scene_keys keys;
    wg_status status = parse_function(function, scene->pool, &keys, error);
    FOR_EACH_ASSIGNMENT (key, &keys.list)
        if (status == WG_OK && (!only || key->option == only))
            status = offer(scene, object, key, error);
    assignments_free(&keys.list);
    return status;
}

static wg_status become_function(scene *scene, object *object, const char *name, wg_error *error) {
    size_t function = 0;
    TRY(function_find(name, &function, error));
    TRY(take_back_offers(scene, object, error));
    object->function = function_name(function);
    return offer_keys(scene, object, NULL, error);
}

// Each of these two says where the camera stands, so the later one counts.
static void settle_camera(scene *scene, const option *changed) {
    viewpoint *camera = &scene->camera;
    if (changed == scene_option("view") && camera->view.kind != VIEW_AUTO) {
        camera->eye = (optional_point){0};
        scene->authors[scene_option_index("eye")] = BY_USER;
    } else if (changed == scene_option("eye") && camera->eye.given) {
        camera->view = (view_angles){0};
    }
}

static wg_status assign_for_user(scene *scene, object *object, const option *option, const char *value,
                                 wg_error *error) {
    TRY(assign(scene, object, option, value, BY_USER, error));
    if (preset_depends_on(option))
        TRY(follow_preset(scene, error));
    settle_camera(scene, option);
    const bool is_open = *author_of(scene, object, option) == BY_DEFAULT;
    return is_open && object->function ? offer_keys(scene, object, option, error) : WG_OK;
}

// ---- Objects ----

static wg_status set_source(scene *scene, object *object, const option *source, const char *value,
                            wg_error *error) {
    object->function = object->formula = object->kernel = object->data = object->function_formula = NULL;
    object->function_params = (pair_list){0};
    if (source == scene_option("function") && example_find(value))
        source = scene_option("kernel");
    if (source == scene_option("function") && value[0])
        TRY(become_function(scene, object, value, error));
    else
        TRY(assign(scene, object, source, value, BY_USER, error));
    FOR_EACH_SCENE_OPTION (row)
        if (!object_takes(object, row))
            TRY(reset(scene, object, row, error));
    return WG_OK;
}

wg_status scene_add(scene *scene, const option *source, const char *value, wg_error *error) {
    if (scene->object_count == WG_MAX_OBJECTS)
        return fail_input(error, "a scene has at most %u objects", WG_MAX_OBJECTS);
    object *added = &scene->objects[scene->object_count++];
    *added = scene->defaults;
    FOR_EACH_SCENE_OPTION (row) {
        const bool has_pairs = row->group == GROUP_OBJECT && row->type->is_list;
        pair_list *list = has_pairs ? (void *)((char *)added + row->offset) : NULL;
        if (list && list->items)
            TRY(pair_list_detach(list, scene->pool, error));
    }
    return set_source(scene, added, source, value, error);
}

const option *scene_source_for(const char *word) {
    if (path_is_kernel(word) || example_find(word))
        return scene_option("kernel");
    if (path_is_data(word))
        return scene_option("data");
    size_t function = 0;
    return scene_option(function_find(word, &function, NULL) == WG_OK ? "function" : "formula");
}

wg_status scene_switch_function(scene *scene, size_t index, const char *name, wg_error *error) {
    object *switched = &scene->objects[index];
    size_t function = 0;
    TRY(function_find(name, &function, error));
    FOR_EACH_SCENE_OPTION (row)
        if ((row->traits & OPTION_OF_SOURCE) && (row->group == GROUP_OBJECT || scene->object_count == 1))
            TRY(reset(scene, switched, row, error));
    if (function >= BASIC_FUNCTIONS)
        switched->morph = WG_MORPH_OFF;
    return set_source(scene, switched, scene_option("function"), name, error);
}

static wg_status check_name_is_free(const scene *scene, size_t index, const char *name, wg_error *error) {
    for (size_t k = 0; k < scene->object_count; k++)
        if (k != index && scene->objects[k].name && strcmp(scene->objects[k].name, name) == 0)
            return fail_input(error, "another object is called '%s' already", scene->objects[k].name);
    return WG_OK;
}

static wg_status set_in_object(scene *scene, size_t index, const option *option, const char *value,
                               wg_error *error) {
    object *changed = &scene->objects[index];
    if (option->traits & OPTION_SOURCE)
        return set_source(scene, changed, option, value, error);
    if ((option->traits & OPTION_OF_KERNEL) && !changed->kernel)
        return fail_input(error, "it is for a kernel; a formula takes 'param'");
    if (option->type == &value_object_name)
        TRY(check_name_is_free(scene, index, value, error));
    return assign_for_user(scene, changed, option, value, error);
}

wg_status scene_set(scene *scene, size_t index, const option *option, const char *value, wg_error *error) {
    if (option->group != GROUP_OBJECT)
        return assign_for_user(scene, scene->objects, option, value, error);
    if (index != WG_ALL_OBJECTS)
        return set_in_object(scene, index, option, value, error);
    if ((option->traits & OPTION_SOURCE) || option->type == &value_object_name)
        return fail_input(error, "it is for one object, so it must follow that object");
    TRY(assign(scene, &scene->defaults, option, value, BY_USER, error));
    for (size_t k = 0; k < scene->object_count; k++)
        if (object_takes(&scene->objects[k], option))
            TRY(set_in_object(scene, k, option, value, error));
    return WG_OK;
}
