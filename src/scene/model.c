#include "scene/model.h"

#include "core/names.h"
#include "scene/edit.h"
#include "scene/options/table.h"
#include "scene/preset.h"

#include <stdlib.h>

wg_status shape_blame(const shape *shape, wg_status status, wg_error *error) {
    if (status != WG_OK && status != WG_CANCELLED && !shape->is_alone)
        error_prefix(error, "%s: ", shape->name);
    return status;
}

static void relay_note(void *user, const char *message) {
    const shape_notes *relay = user;
    note(relay->receiver, "%s: %s", relay->shape->name, message);
}

const wg_notes *shape_notes_open(shape_notes *relay, const shape *shape, const wg_notes *receiver) {
    *relay = (shape_notes){{relay_note, relay}, shape, receiver};
    return shape->is_alone ? receiver : &relay->notes;
}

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
    return cache_add(&model->cache, ~formula_desc_id(&desc), malloc(1), free, error);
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

// A field or a cloud of points that is alone reads better with depth in its colours.
static bool takes_map(const shape *shape) {
    const marks *marks = &shape->marks;
    const dataset *data = shape->surface.data;
    const bool is_cloud = data && marks->kind == MARKS_POINTS && box_size(&data->bounds).z > 0;
    return marks->kind == MARKS_NONE || (shape->is_alone && (is_cloud || marks->counts[2] > 1));
}

// A plot's only surface shows its height, and the rest are told apart.
static const char *color_in_plot(const model *model, const shape *colored) {
    size_t surfaces = 0;
    FOR_EACH_SHAPE (shape, model)
        surfaces += takes_map(shape);
    return takes_map(colored) && surfaces == 1 ? "viridis" : preset_distinct_color(colored->index);
}

// A built-in function's colour gives way to a value that the user wants shown, unless it is a map.
static bool has_own_color(const object *object) {
    const author by = object->authors[scene_option_index("color")];
    for (size_t k = 0; by == BY_FUNCTION && color_map_at(k); k++)
        if (names_equal(object->color, color_map_at(k)->name))
            return true;
    return by == BY_USER;
}

static wg_status build_coloring(model *model, shape *shape, const wg_notes *notes, wg_error *error) {
    object *object = &shape->object;
    const bool is_complex = surface_kind(&shape->surface) == FORMULA_COMPLEX;
    const dataset *image = shape->surface.data && shape->surface.data->is_image ? shape->surface.data : NULL;
    if (object_has_default(object, scene_option("color")))
        object->color = is_complex          ? "phase"
                        : image             ? (image->colors ? "picture" : "viridis")
                        : shape->is_plotted ? color_in_plot(model, shape)
                                            : scene_option("color")->initial;
    const bool asks_for_map = object->color_by || (object->color_range.given && !shape->contours.count);
    if (asks_for_map && !has_own_color(object))
        object->color = "viridis";
    if (object->color_range.given && object->color_range.ends[0] == object->color_range.ends[1])
        return fail_input(error, "the two ends of the colour range must differ");
    const bool shows_phase = object->color && names_equal(object->color, "phase");
    if (shows_phase && !is_complex)
        return fail_input(error, "the colour 'phase' is for a complex function, such as w = z^2");
    const bool shows_picture = object->color && names_equal(object->color, "picture");
    if (shows_picture && !(image && image->colors))
        return fail_input(error, "the colour 'picture' is for a PNG or JPEG whose kind is image");
    const char *color = shows_phase ? FORMULA_PHASE_COLOR : shows_picture ? "#808080" : object->color;
    formula_desc desc = scope_describe(&model->scope, color, notes);
    if (shape->surface.part_count == 1)
        desc.object = object->function ? object->function_formula : object->formula;
    desc.read_as = object->formula ? object->kind : FORMULA_AS_TYPED;
    TRY(coloring_build(&shape->coloring, desc, object->color_by, &model->cache, error));
    shape->has_stored_colors = shows_picture || shape->shown.paint != PAINT_NONE ||
                               (image && shape->coloring.map && !shape->coloring.shows_value);
    return WG_OK;
}

wg_status shape_check(const shape *shape, double time, wg_error *error) {
    formula_evaluator *const evaluators[] = {shape->surface.parts[0].evaluator, shape->coloring.evaluator};
    for (size_t k = 0; k < COUNT_OF(evaluators); k++) {
        if (evaluators[k]) {
            formula_evaluator_set(evaluators[k], time, shape->surface.param_values);
            TRY(formula_evaluator_check(evaluators[k], error));
        }
    }
    return WG_OK;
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
        note(notes, "tubes, balls and arrows have no level lines or grid lines");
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
    const wg_status status = build_coloring(model, built, shape_notes_open(&relay, built, receiver), error);
    TRY(place_error(scene, built, built->object.color, status, error));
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

bool model_is_color_chart(const model *model) {
    size_t maps = 0;
    FOR_EACH_SHAPE (shape, model) {
        const bool shows_phase = shape->object.color && names_equal(shape->object.color, "phase");
        if (!shape_has_marks(shape) && !shape->coloring.map && !shows_phase)
            return false;
        maps += !shape_has_marks(shape);
    }
    return model->is_seen_from_top && maps > 0;
}

void model_settle_defaults(const model *model, scene *scene) {
    if (preset_leaves_lighting_open(scene))
        scene->look.shading.is_lit = !model_is_color_chart(model);
    FOR_EACH_SHAPE (shape, model) {
        if (shape->sim) // what it settles is no default, and lasts only as long as its program
            continue;
        scene->objects[shape->index].style = shape->object.style;
        scene->objects[shape->index].resolution = shape->object.resolution;
        scene->objects[shape->index].settled_resolution = shape->object.settled_resolution;
        scene->objects[shape->index].color = shape->object.color;
    }
}

const shape *model_shape(const model *model, size_t index) {
    FOR_EACH_SHAPE (shape, model)
        if (shape->index == index)
            return shape;
    return NULL;
}

void model_trim(model *model) {
    cache_trim(&model->cache, 0);
}

void model_free(model *model) {
    cache_free(&model->cache);
    free(model->scope.param_names);
    free(model->scope.param_values);
    free(model->shapes);
    *model = (struct model){0};
}

bool shape_moves(const shape *shape) {
    return shape->kernel_uses_time || surface_uses_time(&shape->surface);
}

bool model_is_animated(const model *model) {
    FOR_EACH_SHAPE (shape, model)
        if (shape_moves(shape) || (shape->coloring.formula && formula_uses_time(shape->coloring.formula)))
            return true;
    return false;
}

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
