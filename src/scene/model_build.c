// From a scene to its model.
#include "scene/color/choose.h"
#include "scene/edit.h"
#include "scene/model.h"
#include "scene/options/table.h"
#include "scene/preset.h"

#include <stdlib.h>

static wg_status fill_scope(scope *scope, const param *params, size_t count, wg_error *error) {
    if (count != scope->param_count || !scope->param_names || !scope->param_values) {
        free(scope->param_names);
        free(scope->param_values);
        scope->param_names = calloc(count + 1, sizeof *scope->param_names);
        scope->param_values = calloc(count + 1, sizeof *scope->param_values);
        if (!scope->param_names || !scope->param_values)
            return fail_memory(error);
    }
    scope->param_count = count;
    for (size_t k = 0; k < count; k++) {
        scope->param_names[k] = params[k].name;
        scope->param_values[k] = params[k].value;
    }
    return WG_OK;
}

// Even definitions that nothing uses must be right.
static wg_status check_definitions(model *model, const scene *scene, const wg_notes *notes, wg_error *error) {
    const formula_desc desc = scope_describe(&model->scope, "", notes);
    if (!desc.definitions || cache_find(&model->cache, ~formula_desc_id(&desc)))
        return WG_OK;
    const wg_status status = formula_check_definitions(&desc, error);
    if (status != WG_OK) {
        scene_cite(scene, scene->definitions, error);
        return status;
    }
    return cache_mark(&model->cache, ~formula_desc_id(&desc), error);
}

// `source` is the text that was being read.
static wg_status place_error(const scene *scene, const shape *shape, const char *source, wg_status status,
                             wg_error *error) {
    if (shape_blame(shape, status, error) == WG_BAD_INPUT)
        scene_cite(scene, source, error);
    return status;
}

// A misspelt function's name is read as a formula, whose error says little.
static void suggest_function(const char *formula, wg_error *error) {
    const char *nearest = formula && error && strlen(formula) > 3 ? function_nearest(formula) : NULL;
    if (nearest)
        error_set(error, WG_BAD_INPUT, "%s\nDid you mean the built-in function '%s'?", error->message,
                  nearest);
}

static wg_status build_surface(model *model, const scene *scene, shape *shape, const wg_notes *notes,
                               wg_error *error) {
    object *object = &shape->object;
    surface *surface = &shape->surface;
    const bool is_open = object_has_default(object, scene_option("resolution")) &&
                         (object->resolution == scene->defaults.resolution ||
                          object->resolution == object->settled_resolution);
    if (is_open)
        object->resolution = object->data ? WG_MAX_STORED_RESOLUTION : scene->defaults.resolution;
    if (object->data) {
        const dataset *data = NULL;
        TRY(dataset_find(&model->reader, object->data, object->kind, &model->cache, notes, &data, error));
        TRY(surface_of_data(surface, data, object, scene->walls, notes, error));
        surface->param_values = model->scope.param_values;
        object->resolution = MAX(surface->resolution, surface->rows);
    } else {
        TRY(surface_build(surface, object, &model->scope, scene, &model->cache, notes, error));
    }
    if (object->kernel && model->kernels.load)
        TRY(model->kernels.load(model->kernels.user, model, scene, shape, notes, error));
    if (surface_is_arrows(surface) && is_open)
        object->resolution = surface->resolution = DEFAULT_ARROWS_ACROSS;
    object->settled_resolution = is_open ? object->resolution : 0;
    return marks_build(&shape->marks, surface, object->kind, error);
}

// A curve or a point that is alone keeps its cubes, unless one of its options is for marks.
static bool starts_smooth(const shape *shape) {
    const object *object = &shape->object;
    const bool asks_for_marks = object->width > 0 || object->label ||
                                (object->kind != FORMULA_AS_TYPED && object->kind != FORMULA_AS_PARAMETRIC);
    return shape_is_implicit(shape) || object->data || shape->marks.kind == MARKS_ARROWS ||
           (shape->marks.kind != MARKS_NONE && (asks_for_marks || !shape->is_alone));
}

// Lines that are a default for all objects are meant for the surfaces among them.
static void note_if_unlined(const scene *scene, const shape *shape, const wg_notes *notes) {
    const object *own = &shape->object;
    const bool has_own_levels = shape->contours.count > 0 &&
                                (shape->is_alone || strcmp(own->contours, scene->defaults.contours) != 0);
    const bool has_own_grid =
        own->grid_lines > 0 && (shape->is_alone || own->grid_lines != scene->defaults.grid_lines);
    if (shape_has_marks(shape) && (has_own_levels || has_own_grid))
        note(notes, "tubes, balls and arrows have no contour lines or grid lines");
}

static wg_status build_shape(model *model, const scene *scene, size_t index, const wg_notes *receiver,
                             wg_error *error) {
    shape *built = &model->shapes[model->count++];
    *built = (shape){.object = scene->objects[index], .index = index, .is_alone = scene->object_count == 1};
    built->is_plotted = scene_is_plot(scene);
    memcpy(built->walls, model->walls, sizeof built->walls);
    const object *object = &built->object;
    char spare[OBJECT_NAME_SIZE];
    const char *name = scene_object_name(scene, index, spare);
    memcpy(built->name, name, MIN(strlen(name), sizeof built->name - 1));

    shape_notes relay;
    const wg_notes *notes = shape_notes_open(&relay, built, receiver);
    wg_status status = build_surface(model, scene, built, notes, error);
    if (status == WG_BAD_INPUT)
        suggest_function(object->formula, error);
    TRY(place_error(scene, built, object->formula, status, error));
    built->implicit = implicit_of(&built->surface);
    if (object_has_default(object, scene_option("style")))
        built->object.style = starts_smooth(built) ? WG_STYLE_SURFACE : scene->defaults.style;
    TRY(contours_parse(object->contours, &built->contours, error));
    note_if_unlined(scene, built, notes);
    return WG_OK;
}

// A default colour depends on what the other objects are.
static wg_status finish_shape(model *model, const scene *scene, shape *built, const wg_notes *receiver,
                              wg_error *error) {
    shape_notes relay;
    const wg_status status =
        shape_choose_coloring(model, built, shape_notes_open(&relay, built, receiver), error);
    const bool is_in_value = built->coloring.shows_value;
    TRY(place_error(scene, built, is_in_value ? built->object.color_by : built->object.color, status, error));
    return shape_blame(built, shape_check(built, scene->time, error), error);
}

// A height field rises upward. Otherwise a typed formula has z up, as in mathematics, and the rest y.
static size_t choose_up_axis(const scene *scene, const shape *first_shape) {
    const surface *first = &first_shape->surface;
    if (scene->up != WG_UP_DEFAULT)
        return scene->up == WG_UP_Y ? 1 : 2;
    if (first_shape->sim)
        return first_shape->shown.is_flat || first_shape->shown.kind == FORMULA_AS_HEIGHTS ? 2 : 1;
    if (scene_is_plot(scene) && !scene->objects[0].function && !scene->objects[0].kernel)
        return 2;
    return (first->part_count == 1 || first->data) && surface_height_axis(first) != 1 ? 2 : 1;
}

static wg_status build_shapes(model *model, const scene *scene, const wg_notes *notes, wg_error *error) {
    if (scene->object_count == 0)
        return fail_input(error, "the scene has no object");
    if (model->capacity < scene->object_count) {
        shape *shapes = realloc(model->shapes, scene->object_count * sizeof *shapes);
        if (!shapes)
            return fail_memory(error);
        model->shapes = shapes;
        model->capacity = scene->object_count;
    }
    for (size_t k = 0; k < scene->object_count; k++)
        if (scene_shows(scene, k))
            TRY(build_shape(model, scene, k, notes, error));
    FOR_EACH_SHAPE (shape, model)
        TRY(finish_shape(model, scene, shape, notes, error));
    if (model->count == 0)
        return fail_input(error, "every object is hidden, and a scene must show at least one");
    model->up_axis = choose_up_axis(scene, model->shapes);
    FOR_EACH_SHAPE (shape, model)
        shape->shown.up_axis = model->up_axis;
    return WG_OK;
}

static wg_status take_walls(model *model, const scene *scene, wg_error *error) {
    for (size_t axis = 0; axis < 3; axis++) {
        const optional_range *wall = &scene->walls[axis];
        const double width = fabs(wall->ends[1] - wall->ends[0]);
        const double farthest = fmax(fabs(wall->ends[0]), fabs(wall->ends[1]));
        if (wall->given && !(farthest <= 1e30))
            return fail_input(error, "the %c range must lie within -1e30 to 1e30, to fit the GPU's floats",
                              "xyz"[axis]);
        if (wall->given && width == 0)
            return fail_input(error, "the %c range is a side of the box, so its two ends must differ",
                              "xyz"[axis]);
        if (wall->given && width < 1e-30)
            return fail_input(
                error, "the %c range is narrower than 1e-30, the least that the GPU's floats can divide",
                "xyz"[axis]);
        model->walls[axis] = wall->given ? *wall : (optional_range){0};
    }
    return WG_OK;
}

wg_status model_build(model *model, const scene *scene, const param *params, size_t param_count,
                      const wg_notes *notes, wg_error *error) {
    cache_begin(&model->cache);
    model->count = 0;
    model->has_fitted_sides = false;
    model->aspect = scene->aspect;
    model->start_time = scene->time;
    model->is_seen_from_top = scene->camera.view.kind == VIEW_TOP;
    model->scope.definitions = scene->definitions;
    model->notes = notes ? *notes : (wg_notes){0};
    TRY(take_walls(model, scene, error));
    TRY(fill_scope(&model->scope, params, param_count, error));
    TRY(check_definitions(model, scene, notes, error));
    const wg_status status = build_shapes(model, scene, notes, error);
    if (status != WG_OK)
        scene_explain_sections(scene, error);
    return status;
}
