// The functions for a wg_scene.
#include "api/scene.h"

#include "api/points.h"
#include "api/renderer.h"
#include "api/structs.h"
#include "core/file.h"
#include "core/strings.h"
#include "scene/edit.h"
#include "scene/load.h"
#include "scene/options/table.h"

#include <stdlib.h>

wg_status api_scene_init(wg_scene *scene, wg_error *error) {
    return scene_init(&scene->scene, &scene->pool, error);
}

void api_scene_release(wg_scene *scene) {
    model_free(&scene->model);
    pool_free(&scene->pool);
}

wg_status api_scene_load(wg_scene *scene, wg_error *error) {
    if (scene->is_loaded)
        return WG_OK;
    TRY(model_load(&scene->model, &scene->scene, &scene->loading, error));
    model_settle_defaults(&scene->model, &scene->scene);
    model_trim(&scene->model);
    scene->is_loaded = true;
    return WG_OK;
}

// ---- Making ----

static wg_status read_scene(wg_scene *scene, const wg_scene_desc *desc, wg_error *error) {
    text contents = {0};
    wg_status status =
        desc->text ? WG_OK : file_read_text(desc->path, "scene file", SCENE_MAX_BYTES, &contents, error);
    const scene_layers layers = {.file = {.source = desc->text ? desc->text : text_string(&contents),
                                          .path = desc->path ? desc->path : "scene"},
                                 .notes = &desc->notes};
    if (status == WG_OK)
        status = scene_load(&scene->scene, &layers, error);
    text_free(&contents);
    TRY(status);
    return api_scene_load(scene, error);
}

wg_status wg_scene_create(const wg_scene_desc *desc, wg_scene **scene, wg_error *error) {
    REQUIRE_ARGUMENTS(scene);
    *scene = NULL;
    wg_scene_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_scene *created = calloc(1, sizeof *created);
    if (!created)
        return fail_memory(error);
    created->loading = (load_desc){.notes = ours.notes, .time_limit = ours.time_limit};
    wg_status status = api_scene_init(created, error);
    if (status == WG_OK && (ours.path || ours.text))
        status = read_scene(created, &ours, error);
    if (status == WG_OK)
        *scene = created;
    else
        wg_scene_destroy(created);
    return status;
}

void wg_scene_destroy(wg_scene *scene) {
    if (scene)
        api_scene_release(scene);
    free(scene);
}

// ---- Changing ----

static wg_status check_index(const wg_scene *scene, size_t object, bool may_be_all, wg_error *error) {
    if (object < scene->scene.object_count || (may_be_all && object == WG_ALL_OBJECTS))
        return WG_OK;
    if (object == WG_ALL_OBJECTS)
        return fail_input(error, "this is for one object, not for all");
    return fail_input(error, "there is no object %zu: the scene has %zu, counted from 0", object,
                      scene->scene.object_count);
}

static wg_status find_key(const wg_scene *scene, size_t object, const char *key, const option **found,
                          wg_error *error) {
    *found = scene_option(key);
    if (!*found)
        return fail_unknown_option(key, error);
    return (*found)->group == GROUP_OBJECT ? check_index(scene, object, true, error) : WG_OK;
}

// The object one past the last is a new one.
static wg_status change(wg_scene *scene, size_t object, const option *option, const char *value,
                        wg_error *error) {
    struct scene *changed = malloc(sizeof *changed);
    if (!changed)
        return fail_memory(error);
    *changed = scene->scene;
    const bool is_new = (option->traits & OPTION_SOURCE) && object == changed->object_count;
    const wg_status status =
        is_new ? scene_add(changed, option, value, error) : scene_set(changed, object, option, value, error);
    if (status == WG_OK) {
        scene->scene = *changed;
        scene->is_loaded = false;
    } else {
        error_prefix(error, "%s: ", option->name);
    }
    free(changed);
    return status;
}

wg_status wg_scene_add(wg_scene *scene, const char *source, size_t *index, wg_error *error) {
    REQUIRE_ARGUMENTS(scene && source);
    TRY(change(scene, scene->scene.object_count, scene_source_for(source), source, error));
    if (index)
        *index = scene->scene.object_count - 1;
    return WG_OK;
}

wg_status wg_scene_set(wg_scene *scene, size_t object, const char *key, const char *value, wg_error *error) {
    REQUIRE_ARGUMENTS(scene && key && value);
    const option *option = NULL;
    TRY(find_key(scene, object, key, &option, error));
    return change(scene, object, option, value, error);
}

wg_status api_scene_set_param(wg_scene *scene, param *params, size_t count, const wg_param *changed,
                              wg_error *error) {
    if (!isfinite(changed->value))
        return fail_input(error, "the value of parameter '%s' must be finite", changed->name);
    for (param *param = params; param < params + count; param++) {
        if (strcmp(param->name, changed->name) == 0) {
            scene->is_loaded &= param->value == changed->value;
            param->value = changed->value;
            return WG_OK;
        }
    }
    return fail_input(error, "there is no parameter '%s'", changed->name);
}

wg_status wg_scene_set_param(wg_scene *scene, const char *name, double value, wg_error *error) {
    REQUIRE_ARGUMENTS(scene && name);
    param_list *params = &scene->scene.params;
    return api_scene_set_param(scene, params->items, params->count, &(wg_param){name, value}, error);
}

// ---- Asking ----

static void write_values(const scene *scene, size_t object, const option *option, text *out) {
    char spare[OBJECT_NAME_SIZE];
    if (option->type == &value_object_name && object != WG_ALL_OBJECTS) {
        text_add(out, scene_object_name(scene, object, spare));
        return;
    }
    const void *holder = scene_holder(scene, object, option);
    text value = {0};
    for (size_t k = 0; option_write(option, holder, k, &value); k++) {
        text_printf(out, "%s%s", k > 0 ? "\n" : "", text_string(&value));
        out->failed |= value.failed;
        text_free(&value);
    }
    text_free(&value);
}

wg_status wg_scene_get(const wg_scene *scene, size_t object, const char *key, char **value, wg_error *error) {
    REQUIRE_ARGUMENTS(value);
    *value = NULL;
    REQUIRE_ARGUMENTS(scene && key);
    const option *option = NULL;
    TRY(find_key(scene, object, key, &option, error));
    text out = {0};
    write_values(&scene->scene, object, option, &out);
    *value = out.failed ? NULL : string_copy(text_string(&out));
    text_free(&out);
    return *value ? WG_OK : fail_memory(error);
}

size_t wg_scene_count(const wg_scene *scene) {
    return scene ? scene->scene.object_count : 0;
}

wg_status wg_scene_find(const wg_scene *scene, const char *name, size_t *index, wg_error *error) {
    REQUIRE_ARGUMENTS(scene && name && index);
    return scene_find_name(&scene->scene, name, index, error);
}

void wg_scene_size(const wg_scene *scene, uint32_t *width, uint32_t *height) {
    if (width)
        *width = scene ? scene->scene.look.size.width : 0;
    if (height)
        *height = scene ? scene->scene.look.size.height : 0;
}

// ---- Using ----

wg_status wg_scene_check(wg_scene *scene, wg_error *error) {
    REQUIRE_ARGUMENTS(scene);
    TRY(api_scene_load(scene, error));
    const shot_desc first = shot_describe(&scene->scene, 0);
    return model_check_picture(&scene->model, &first, error);
}

// A scene that cannot be read must not replace a good file.
wg_status wg_scene_save(wg_scene *scene, const char *path, wg_error *error) {
    REQUIRE_ARGUMENTS(scene && path);
    TRY(api_scene_load(scene, error));
    return scene_save(&scene->scene, path, error);
}

static wg_status find_shape(wg_scene *scene, size_t object, bool may_be_all, const shape **found,
                            wg_error *error) {
    TRY(check_index(scene, object, may_be_all, error));
    TRY(api_scene_load(scene, error));
    *found = object == WG_ALL_OBJECTS ? NULL : model_shape(&scene->model, object);
    if (!*found && object != WG_ALL_OBJECTS)
        return fail_input(error, "that object is hidden");
    return WG_OK;
}

wg_status wg_scene_describe(wg_context *context, wg_scene *scene, size_t object, wg_surface_info *info,
                            wg_error *error) {
    REQUIRE_ARGUMENTS(scene);
    const shape *shape = NULL;
    TRY(find_shape(scene, object, true, &shape, error));
    TRY(model_measure(context, &scene->model, error));
    const wg_surface_info ours = model_describe(&scene->model, shape);
    return WRITE_STRUCT(info, &ours, error);
}

wg_status wg_scene_evaluate(wg_context *context, wg_scene *scene, size_t object, const wg_evaluate_desc *desc,
                            float *points, size_t capacity, wg_error *error) {
    wg_evaluate_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    REQUIRE_ARGUMENTS(scene && points);
    const shape *shape = NULL;
    TRY(find_shape(scene, object, false, &shape, error));
    // Measuring also settles the ranges of a plot.
    if (!shape->kernel && (shape->is_plotted || (context && ours.evaluation != WG_EVALUATE_CPU)))
        TRY(model_measure(context, &scene->model, error));
    return shape_evaluate(context, shape, &ours, points, capacity, error);
}

wg_status wg_scene_validate(wg_context *context, wg_scene *scene, size_t object, const wg_validate_desc *desc,
                            wg_validation *result, wg_error *error) {
    REQUIRE_ARGUMENTS(context && scene);
    wg_validate_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_validation found = {0};
    TRY(WRITE_STRUCT(result, &found, error));
    const shape *shape = NULL;
    TRY(find_shape(scene, object, false, &shape, error));
    if (!shape->kernel)
        TRY(model_measure(context, &scene->model, error));
    TRY(shape_validate(context, shape, &ours, &found, &(lattice_validation){0}, error));
    return WRITE_STRUCT(result, &found, error);
}

wg_status wg_scene_render(wg_renderer *renderer, wg_scene *scene, const wg_frame_desc *desc, uint8_t *pixels,
                          size_t capacity, wg_error *error) {
    REQUIRE_ARGUMENTS(renderer && scene);
    wg_frame_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    TRY(api_scene_load(scene, error));
    const shot_desc shot = shot_describe(&scene->scene, ours.seconds);
    return model_render(renderer, &scene->model, &shot, &ours.progress, pixels, capacity, error);
}
