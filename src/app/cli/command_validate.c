// wavegrid validate: each object on the device against the reference.
#include "api/model.h"
#include "app/cli/validate_report.h"
#include "app/commands.h"
#include "app/progress.h"

#include <float.h>
#include <math.h>

static wg_status validate(const settings *settings, wg_context *context, validation_run *run,
                          wg_error *error) {
    progress_bar bar = progress_bar_start("Validating", settings->quiet);
    // To the library a zero means the default, so an exact comparison is asked for by the least there is.
    const wg_validate_desc desc = {.time = settings->scene.time,
                                   .tolerance =
                                       settings->tolerance < 0 ? 0 : fmax(settings->tolerance, DBL_MIN),
                                   .seed = settings->scene.seed,
                                   .evaluation = run->evaluation,
                                   .progress = progress_bar_callback(&bar)};
    const wg_status status = shape_validate(context, run->shape, &desc, &run->result, &run->lattice, error);
    progress_bar_finish(&bar);
    if (settings->tolerance == 0)
        run->result.tolerance = 0;
    return shape_blame(run->shape, status, error);
}

static wg_status validate_all(const settings *settings, const model *model, wg_context *context, bool *passed,
                              wg_error *error) {
    const wg_notes notes = app_notes(settings);
    wg_device_info device = {.struct_size = sizeof device};
    TRY(wg_context_device(context, &device, error));
    validation_run runs[WG_MAX_OBJECTS] = {0};
    size_t count = 0;
    FOR_EACH_SHAPE (shape, model) {
        if (shape->kernel || shape->surface.data) {
            note(&notes, "%s is %s, which has no reference, so it is not checked", shape->name,
                 shape->kernel ? "a kernel" : "data");
            continue;
        }
        runs[count] = (validation_run){shape, device.name, .resolution = shape->object.resolution,
                                       .evaluation = shape->object.evaluation};
        TRY(validate(settings, context, &runs[count++], error));
    }
    return count > 0 ? validation_report(runs, count, settings->json, passed, error) : WG_OK;
}

static wg_status require_reference(const scene *scene, wg_error *error) {
    bool has_kernel = false;
    bool has_data = false;
    for (size_t k = 0; k < scene->object_count; k++) {
        const object *object = &scene->objects[k];
        if (!scene_shows(scene, k))
            continue;
        if (!object->kernel && !object->data)
            return WG_OK;
        has_kernel |= object->kernel != NULL;
        has_data |= object->data != NULL;
    }
    if (has_kernel)
        return fail_input(error, "a kernel has no reference to be validated against. 'wavegrid kernel "
                                 "--expect' compares its results with values of your own.");
    return has_data ? fail_input(error, "data has no reference to be validated against") : WG_OK;
}

wg_status command_validate(settings *settings, bool *passed, wg_error *error) {
    TRY(require_reference(&settings->scene, error));
    model model = {0};
    wg_context *context = NULL;
    wg_status status = app_open_model(settings, NULL, &model, error);
    if (status == WG_OK)
        status = app_open_context(settings, &context, error);
    if (status == WG_OK)
        status = model_measure(context, &model, error);
    if (status == WG_OK)
        status = validate_all(settings, &model, context, passed, error);
    model_free(&model);
    wg_context_destroy(context);
    return status;
}
