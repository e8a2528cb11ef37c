#include "api/model.h"

#include "api/kernel_load.h"
#include "api/kernel_points.h"
#include "core/file.h"
#include "scene/file/write.h"
#include "shader/compile.h"

#include <stdlib.h>

wg_status model_load(model *model, const scene *scene, const load_desc *desc, wg_error *error) {
    model->kernels = (kernel_loader){shape_load_kernel, desc};
    model->reader =
        (data_reader){.read = desc->data.read, .user = desc->data.user, .revision = desc->kernel_revision};
    for (size_t k = 0; k < scene->object_count; k++)
        if (scene->objects[k].data)
            note(&desc->kernel_files, "%s", scene->objects[k].data);
    TRY(model_build(model, scene, desc->params ? desc->params : scene->params.items,
                    desc->params ? desc->param_count : scene->params.count, &desc->notes, error));
    model_recall_extents(model);
    return WG_OK;
}

wg_status model_measure(wg_context *context, model *model, wg_error *error) {
    return model_frame(model, &(kernel_measurer){kernel_measure, context}, error);
}

// The compiler takes almost as long to start as the device does. That is wasted if the cache has all the
// shaders, so it is only for a processor that would be idle.
thread *model_warm_compiler(const model *model) {
    bool has_formula = false;
    FOR_EACH_SHAPE (shape, model) {
        if (shape->kernel) // compiling HLSL forks, which no other thread in the compiler should meet
            return NULL;
        has_formula |= shape->object.formula != NULL;
    }
    return has_formula && processor_count() > 2 ? thread_start(shader_warm_up, NULL) : NULL;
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
