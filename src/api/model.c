#include "api/model.h"

#include "api/kernel_points.h"
#include "core/file.h"
#include "os/clock.h"
#include "scene/file/write.h"

#include <stdlib.h>

typedef struct loaded_kernel {
    surface_kernel *kernel;
    uint64_t id;
} loaded_kernel;

static void destroy_kernel(void *value) {
    loaded_kernel *loaded = value;
    if (loaded->kernel)
        surface_kernel_destroy(loaded->kernel);
    free(loaded);
}

static uint64_t hash_pairs(uint64_t key, const pair_list *list) {
    for (size_t k = 0; k < list->count; k++)
        key = hash_string(hash_string(key, list->items[k].name), list->items[k].value);
    return hash64(key);
}

static uint64_t kernel_key(const object *object, const load_desc *desc) {
    uint64_t key = hash_string(hash64(desc->kernel_revision), object->kernel);
    key = hash_string(key, object->entry ? object->entry : "");
    key = hash_string(key, object->points_buffer ? object->points_buffer : "");
    return hash_pairs(hash_pairs(key, &object->sets), &object->macros);
}

static wg_status compile_kernel(const shape *shape, const load_desc *desc, loaded_kernel *loaded,
                                wg_error *error) {
    const object *object = &shape->object;
    const wg_surface_kernel_desc kernel = {.struct_size = sizeof kernel,
                                           .path = object->kernel,
                                           .entry = object->entry,
                                           .buffer = object->points_buffer,
                                           .settings = object->sets.items,
                                           .setting_count = object->sets.count,
                                           .macros = object->macros.items,
                                           .macro_count = object->macros.count,
                                           .time_limit = desc->time_limit,
                                           .files = desc->kernel_files};
    // The same file may hold other code each time that it is read.
    loaded->id = hash64((uint64_t)(clock_seconds() * 1e9)) ^ (uintptr_t)loaded;
    shape_notes relay;
    return surface_kernel_load(&kernel, shape_notes_open(&relay, shape, &desc->notes), &loaded->kernel,
                               error);
}

static wg_status load_kernel(model *model, shape *shape, const load_desc *desc, wg_error *error) {
    const uint64_t key = kernel_key(&shape->object, desc);
    loaded_kernel *loaded = cache_find(&model->cache, key);
    if (!loaded) {
        loaded = calloc(1, sizeof *loaded);
        TRY(cache_add(&model->cache, key, loaded, destroy_kernel, error));
    }
    if (!loaded->kernel)
        TRY(compile_kernel(shape, desc, loaded, error));
    shape->kernel = loaded->kernel;
    shape->kernel_id = loaded->id;
    shape->kernel_uses_time = surface_kernel_uses_time(loaded->kernel);
    return kernel_check_resolution(shape->surface.resolution, error);
}

wg_status model_load(model *model, const scene *scene, const load_desc *desc, wg_error *error) {
    model->reader =
        (data_reader){.read = desc->data.read, .user = desc->data.user, .revision = desc->kernel_revision};
    for (size_t k = 0; k < scene->object_count; k++)
        if (scene->objects[k].data)
            note(&desc->kernel_files, "%s", scene->objects[k].data);
    TRY(model_build(model, scene, desc->params ? desc->params : scene->params.items,
                    desc->params ? desc->param_count : scene->params.count, &desc->notes, error));
    FOR_EACH_SHAPE (shape, model)
        if (shape->object.kernel)
            TRY(shape_blame(shape, load_kernel(model, shape, desc, error), error));
    model_recall_extents(model);
    return WG_OK;
}

wg_status model_measure(wg_context *context, model *model, wg_error *error) {
    return model_frame(model, &(kernel_measurer){kernel_measure, context}, error);
}

wg_surface_info model_describe(const model *model, const shape *shape) {
    const box *box = shape ? &shape->extent->box : &model->box;
    const struct shape *first = shape ? shape : model->shapes;
    wg_surface_info info = {.resolution = first->surface.resolution,
                            .up = model->up_axis == 1 ? WG_UP_Y : WG_UP_Z,
                            .cube_edge = shape_cube_edge(first, &model->box)};
    FOR_EACH_SHAPE (each, model)
        info.animated |= (!shape || each == shape) && shape_moves(each);
    memcpy(info.lower, box->lower.at, sizeof info.lower);
    memcpy(info.upper, box->upper.at, sizeof info.upper);
    memcpy(info.color_lower, first->extent->color_lower.at, sizeof info.color_lower);
    memcpy(info.color_upper, first->extent->color_upper.at, sizeof info.color_upper);
    memcpy(info.scale, model->box.scale.at, sizeof info.scale);
    return info;
}

static void explain_shape(const shape *shape, text *out) {
    for (size_t k = 0; k < shape->surface.part_count; k++) {
        const surface_part *part = &shape->surface.parts[k];
        text_add(out, out->length > 0 ? "\n" : "");
        if (!shape->is_alone && k == 0)
            text_printf(out, "[%s]\n", shape->name);
        formula_print(part->formula, out);
        text_add(out, "\n\n");
        formula_emit_glsl(part->formula,
                          shape_is_implicit(shape)             ? "implicit_value"
                          : surface_is_arrows(&shape->surface) ? "arrow_formula"
                                                               : "surface_point",
                          part->first_uniform, out);
    }
}

wg_status model_explain(const model *model, text *out, wg_error *error) {
    FOR_EACH_SHAPE (shape, model)
        explain_shape(shape, out);
    TRY(text_check(out, error));
    return out->length > 0 ? WG_OK
                           : fail_input(error, "%s has no formula to explain",
                                        model->shapes->surface.data ? "data" : "a kernel");
}

wg_status scene_save(const scene *scene, const char *path, wg_error *error) {
    text contents = {0};
    wg_status status = scene_format(scene, path, &contents, error);
    if (status == WG_OK)
        status = file_write(path, contents.data, contents.length, error);
    text_free(&contents);
    return status;
}
