// The functions for a wg_surface.
#include "api/surface.h"

#include "api/kernel_points.h"
#include "api/model.h"
#include "scene/edit.h"
#include "scene/options/table.h"

#include <stdlib.h>

// ---- From a wg_surface_desc to a scene ----

static wg_status check_desc(const wg_surface_desc *desc, wg_error *error) {
    if ((desc->function != NULL) + (desc->formula != NULL) + (desc->kernel != NULL) > 1)
        return fail_input(error, "give only one of a function, a formula and a kernel");
    if ((unsigned)desc->sampling > WG_SAMPLING_ENDS || (unsigned)desc->morph > WG_MORPH_RANDOM ||
        (unsigned)desc->up > WG_UP_Z || (unsigned)desc->aspect > WG_ASPECT_GRAPH)
        return fail_input(error, "the sampling, morph, up axis or aspect is not one that exists");
    if (!isfinite(desc->hold) || !isfinite(desc->transition) || !isfinite(desc->start_time))
        return fail_input(error, "times must be finite");
    for (size_t k = 0; k < desc->param_count; k++)
        if (!desc->params || !desc->params[k].name || !isfinite(desc->params[k].value))
            return fail_input(error, "every parameter needs a name and a finite value");
    return desc->resolution ? surface_check_resolution(desc->resolution, error) : WG_OK;
}

static wg_status keep(pool *pool, const char *string, const char **kept, wg_error *error) {
    *kept = string ? pool_keep(pool, string) : NULL;
    return *kept || !string ? WG_OK : fail_memory(error);
}

static wg_status keep_pairs(pool *pool, const wg_setting *pairs, size_t count, pair_list *kept,
                            wg_error *error) {
    *kept = (pair_list){count, pool_allocate(pool, count * sizeof *pairs)};
    if (!kept->items)
        return fail_memory(error);
    for (size_t k = 0; k < count; k++) {
        if (!pairs || !pairs[k].name || !pairs[k].value)
            return fail_input(error, "every setting needs a name and a value");
        TRY(keep(pool, pairs[k].name, &kept->items[k].name, error));
        TRY(keep(pool, pairs[k].value, &kept->items[k].value, error));
    }
    return WG_OK;
}

static wg_status take_kernel(wg_scene *base, const wg_surface_kernel_desc *theirs, wg_error *error) {
    wg_surface_kernel_desc kernel;
    TRY(READ_STRUCT(&kernel, theirs, error));
    base->loading.time_limit = kernel.time_limit;
    base->loading.kernel_files = kernel.files;
    if (!kernel.path || (kernel.setting_count > 0 && !kernel.settings))
        return fail_input(error, "a kernel needs its path, and as many settings as it counts");
    object *object = base->scene.objects;
    TRY(keep(&base->pool, kernel.path, &object->kernel, error));
    TRY(keep(&base->pool, kernel.entry, &object->entry, error));
    TRY(keep(&base->pool, kernel.buffer, &object->points_buffer, error));
    TRY(keep_pairs(&base->pool, kernel.settings, kernel.setting_count, &object->sets, error));
    return keep_pairs(&base->pool, kernel.macros, kernel.macro_count, &object->macros, error);
}

static wg_status add_object(wg_scene *base, const wg_surface_desc *desc, wg_error *error) {
    scene *scene = &base->scene;
    if (!desc->formula && !desc->kernel) {
        size_t function = 0;
        TRY(function_find(desc->function ? desc->function : "wave", &function, error));
        return scene_add(scene, scene_option("function"), function_name(function), error);
    }
    scene->objects[scene->object_count++] = scene->defaults;
    return desc->kernel ? take_kernel(base, desc->kernel, error)
                        : keep(&base->pool, desc->formula, &scene->objects->formula, error);
}

static void take_range(const double ends[2], optional_range *range) {
    if (ends[0] != 0 || ends[1] != 0)
        *range = (optional_range){true, {ends[0], ends[1]}};
}

static double seconds_or_default(double seconds) {
    return seconds == 0 ? 1 : fmax(seconds, 0);
}

// Of a built-in function's own scene, only what shapes the surface is kept.
static void take_numbers(scene *scene, const wg_surface_desc *desc) {
    object *object = scene->objects;
    object->resolution = desc->resolution ? desc->resolution : scene->defaults.resolution;
    take_range(desc->u_range, &object->ranges[0]);
    take_range(desc->v_range, &object->ranges[1]);
    object->sampling = desc->sampling ? desc->sampling : object->sampling;
    object->morph = desc->morph;
    object->hold = seconds_or_default(desc->hold);
    object->transition = seconds_or_default(desc->transition);
    object->color = NULL;
    scene->seed = desc->seed;
    scene->up = desc->up ? desc->up : scene->up;
    scene->aspect = desc->aspect ? desc->aspect : scene->aspect;
    scene->time = desc->start_time;
}

// A later value of a name replaces the earlier, and a function's own come first.
static wg_status take_params(wg_surface *surface, const wg_surface_desc *desc, wg_error *error) {
    const param_list *own = &surface->base.scene.params;
    param *params = surface->params = calloc(own->count + desc->param_count + 1, sizeof *params);
    if (!params)
        return fail_memory(error);
    memcpy(params, own->items, own->count * sizeof *params);
    size_t count = own->count;
    for (const wg_param *given = desc->params; given && given < desc->params + desc->param_count; given++) {
        size_t k = 0;
        while (k < count && strcmp(params[k].name, given->name) != 0)
            k++;
        count += k == count;
        params[k].value = given->value;
        TRY(keep(&surface->base.pool, given->name, &params[k].name, error));
    }
    surface->base.loading.params = params;
    surface->base.loading.param_count = count;
    return WG_OK;
}

static wg_status load_surface(wg_surface *surface, const wg_surface_desc *desc, wg_error *error) {
    wg_scene *base = &surface->base;
    TRY(check_desc(desc, error));
    TRY(api_scene_init(base, error));
    TRY(add_object(base, desc, error));
    take_numbers(&base->scene, desc);
    TRY(take_params(surface, desc, error));
    base->loading.notes = desc->notes;
    TRY(api_scene_load(base, error));
    base->loading.notes = base->loading.kernel_files = (wg_notes){0};
    return WG_OK;
}

wg_status wg_surface_create(const wg_surface_desc *desc, wg_surface **surface, wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    *surface = NULL;
    wg_surface_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_surface *created = calloc(1, sizeof *created);
    if (!created)
        return fail_memory(error);
    const wg_status status = load_surface(created, &ours, error);
    if (status == WG_OK)
        *surface = created;
    else
        wg_surface_destroy(created);
    return status;
}

void wg_surface_destroy(wg_surface *surface) {
    if (!surface)
        return;
    api_scene_release(&surface->base);
    free(surface->params);
    free(surface->color);
    free(surface);
}

// ---- Changing and asking ----

wg_status wg_surface_set_param(wg_surface *surface, const char *name, double value, wg_error *error) {
    REQUIRE_ARGUMENTS(surface && name);
    return api_scene_set_param(&surface->base, surface->params, surface->base.loading.param_count,
                               &(wg_param){name, value}, error);
}

wg_status wg_surface_set_resolution(wg_surface *surface, uint32_t resolution, wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    object *object = surface->base.scene.objects;
    TRY(surface_check_resolution(resolution, error));
    if (object->kernel)
        TRY(kernel_check_resolution(resolution, error));
    object->resolution = resolution;
    surface->base.is_loaded = false;
    return WG_OK;
}

wg_status wg_surface_describe(wg_context *context, wg_surface *surface, wg_surface_info *info,
                              wg_error *error) {
    REQUIRE_ARGUMENTS(surface);
    return wg_scene_describe(context, &surface->base, 0, info, error);
}

wg_status wg_surface_explain(const wg_surface *surface, char **explanation, wg_error *error) {
    REQUIRE_ARGUMENTS(surface && explanation);
    *explanation = NULL;
    TRY(api_scene_load(&surface_for_loading(surface)->base, error));
    text out = {0};
    const wg_status status = model_explain(&surface->base.model, &out, error);
    if (status == WG_OK)
        *explanation = out.data;
    else
        text_free(&out);
    return status;
}

wg_status wg_evaluate(wg_context *context, wg_surface *surface, const wg_evaluate_desc *desc, float *points,
                      size_t capacity, wg_error *error) {
    REQUIRE_ARGUMENTS(surface && points);
    return wg_scene_evaluate(context, &surface->base, 0, desc, points, capacity, error);
}

wg_status wg_validate(wg_context *context, wg_surface *surface, const wg_validate_desc *desc,
                      wg_validation *result, wg_error *error) {
    REQUIRE_ARGUMENTS(context && surface);
    return wg_scene_validate(context, &surface->base, 0, desc, result, error);
}
