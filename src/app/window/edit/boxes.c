#include "app/window/edit/boxes.h"

#include "app/window/edit/objects.h"
#include "app/window/edit/sliders.h"
#include "core/strings.h"
#include "scene/edit.h"
#include "scene/options/table.h"

#include <stdlib.h>

bool box_holds_formula(box_id id) {
    return id.kind == BOX_NEW_OBJECT || id.kind == BOX_SOURCE || id.option == scene_option("define");
}

enum { TYPED_DIGITS = 10 };

// Short, and in the form that was probably typed.
static void add_number(double number, int digits, text *out) {
    const double half_turns = round(4 * number / M_PI) / 4;
    if (half_turns == 0 || fabs(half_turns) > 100 || fabs(number / (half_turns * M_PI) - 1) > 1e-14)
        text_printf(out, "%.*g", digits, number);
    else if (fabs(half_turns) == 1)
        text_add(out, half_turns < 0 ? "-pi" : "pi");
    else
        text_printf(out, "%gpi", half_turns);
}

// ---- Ranges ----

bool shape_has_own_range(const shape *shape, size_t variable) {
    const surface *surface = &shape->surface;
    if (surface->part_count == 0 || shape_is_implicit(shape))
        return false;
    if (surface_is_height_field(surface))
        return shape->object.ranges[variable].given;
    return formula_uses_input(surface->parts[0].formula, variable);
}

// As it was given, or else as the model has it.
static optional_range range_in_use(box_id id, const scene *scene, const model *model) {
    const optional_range *field =
        (const void *)((const char *)scene_holder(scene, id.index, id.option) + id.option->offset);
    if (field->given)
        return *field;
    if (id.option->group != GROUP_OBJECT) {
        const size_t axis = (size_t)(field - scene->walls);
        return (optional_range){false, {model->box.lower.at[axis], model->box.upper.at[axis]}};
    }
    const shape *shape = model_shape(model, id.index);
    const double *ends = shape ? shape->surface.range[field - scene->objects[id.index].ranges] : field->ends;
    return (optional_range){false, {ends[0], ends[1]}};
}

static bool read_range(box_id id, const scene *scene, const model *model, text *out) {
    const optional_range range = range_in_use(id, scene, model);
    // Enough digits to tell the ends of a narrow range apart.
    const double narrowness = fabs(range.ends[id.part] / (range.ends[1] - range.ends[0]));
    const int digits = (int)fmin(4 + log10(fmax(narrowness, 1)), 15);
    add_number(range.ends[id.part], range.given ? MAX(digits, TYPED_DIGITS) : digits, out);
    return range.given;
}

static wg_status write_range(box_id id, const char *typed, scene *scene, const model *model,
                             wg_error *error) {
    optional_range range = range_in_use(id, scene, model);
    TRY(formula_constant(typed, &range.ends[id.part], error));
    char ends[2][NUMBER_TEXT_SIZE];
    char value[sizeof ends];
    c_snprintf(value, sizeof value, "%s:%s", number_format(range.ends[0], ends[0]),
               number_format(range.ends[1], ends[1]));
    return scene_set(scene, id.index, id.option, value, error);
}

// ---- Any box ----

static bool read_slider(box_id id, const scene *scene, text *out) {
    const param slider = slider_of(&scene->params.items[id.index]);
    const double parts[] = {slider.minimum, slider.maximum, slider.step};
    if (id.part != SLIDER_STEP || slider.step > 0)
        add_number(parts[id.part], TYPED_DIGITS, out);
    return true;
}

static bool read_option(box_id id, const scene *scene, text *out) {
    if (id.option->type == &value_object_name) {
        char spare[OBJECT_NAME_SIZE];
        text_add(out, scene_object_name(scene, id.index, spare));
        return scene->objects[id.index].name != NULL;
    }
    option_write(id.option, scene_holder(scene, id.index, id.option), 0, out);
    return scene_author(scene, id.index, id.option) != BY_DEFAULT;
}

bool box_read(box_id id, const scene *scene, const model *model, text *out) {
    switch (id.kind) {
    case BOX_SOURCE:
        object_add_source(&scene->objects[id.index], out);
        return true;
    case BOX_OPTION:
        return read_option(id, scene, out);
    case BOX_RANGE:
        return read_range(id, scene, model, out);
    case BOX_SLIDER:
        return read_slider(id, scene, out);
    default:
        return false;
    }
}

static wg_status write_trimmed(box_id id, const char *typed, scene *scene, const model *model,
                               wg_error *error) {
    if (id.kind == BOX_SLIDER)
        return slider_set(&scene->params.items[id.index], (slider_part)id.part, typed, error);
    if (id.kind == BOX_NEW_OBJECT)
        return objects_add(scene, typed, error);
    if (id.kind == BOX_SOURCE)
        return objects_retype(scene, id.index, typed, error);
    const bool is_open = !typed[0] || (id.kind == BOX_RANGE && caseless_equal(typed, "auto"));
    if (id.kind == BOX_RANGE && !is_open)
        return write_range(id, typed, scene, model, error);
    TRY(objects_forget_defaults(scene, error));
    TRY(scene_reset(scene, id.index, id.option, error)); // some options add to their old value
    if (id.kind == BOX_RANGE)
        return scene_set(scene, id.index, id.option, "auto", error);
    return is_open ? WG_OK : scene_set(scene, id.index, id.option, typed, error);
}

wg_status box_write(box_id id, const char *typed, scene *scene, const model *model, wg_error *error) {
    typed += strspn(typed, " \n");
    size_t length = strlen(typed);
    while (length > 0 && strchr(" \n", typed[length - 1]))
        length--;
    char *trimmed = string_copy_start(typed, length);
    const wg_status status = trimmed ? write_trimmed(id, trimmed, scene, model, error) : fail_memory(error);
    free(trimmed);
    return status;
}
