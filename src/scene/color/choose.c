#include "scene/color/choose.h"

#include "scene/edit.h"
#include "scene/options/table.h"
#include "scene/preset.h"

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
    return by == BY_USER || (by == BY_FUNCTION && color_map_find(object->color));
}

wg_status shape_choose_coloring(model *model, shape *shape, const wg_notes *notes, wg_error *error) {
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
    const bool shows_phase = object_shows_phase(object);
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
