#include "scene/open_sides.h"

#include "scene/implicit/locate.h"
#include "scene/preset.h"

enum { NO_VARIABLE = 2, TRIALS = 16 };

// ---- What a shape is ----

// The variable of a sheet that runs along an axis.
static size_t variable_along(const shape *shape, size_t axis) {
    const surface *surface = &shape->surface;
    if (!shape->object.formula || shape->marks.kind != MARKS_NONE)
        return NO_VARIABLE;
    if (surface_kind(surface) == FORMULA_CYLINDRICAL)
        return axis == 2 ? 1 : NO_VARIABLE;
    for (size_t variable = 0; variable < 2 && surface_is_height_field(surface); variable++)
        if (surface_variable_axis(surface, variable) == axis)
            return variable;
    return NO_VARIABLE;
}

// At time 0, many a moving sheet is flat.
static void set_odd_time(const shape *shape) {
    formula_evaluator_set(shape->surface.parts[0].evaluator, 0.7, shape->surface.param_values);
}

// Places at which to try a formula, far from the origin and near it.
static vec3 trial_inputs(int index) {
    return vec3_scale(vec3_of(sin(index), sin(2.3 * index), sin(3.7 * index)),
                      PLOT_REACH / (1 + index / 2.0));
}

bool shape_is_extruded(const shape *shape, size_t axis) {
    if (shape_is_implicit(shape))
        return !formula_uses_input(shape->implicit.formula, axis);
    const size_t variable = variable_along(shape, axis);
    if (variable == NO_VARIABLE)
        return false;
    set_odd_time(shape);
    bool is_defined = false;
    for (int k = 1; k <= TRIALS; k++) {
        vec3 inputs = trial_inputs(k);
        vec3 points[2];
        for (size_t n = 0; n < 2; n++) {
            formula_evaluate(shape->surface.parts[0].evaluator, inputs.at, 1, points[n].at);
            points[n].at[axis] = 0;
            inputs.at[variable] *= -0.6;
        }
        const double shift = vec3_length(vec3_sub(points[0], points[1]));
        if (shift > 0)
            return false;
        is_defined |= shift == 0;
    }
    return is_defined;
}

static double height_or_value(const shape *shape, vec3 inputs) {
    double outputs[3] = {0};
    formula_evaluate(shape->surface.parts[0].evaluator, inputs.at, 1, outputs);
    return outputs[shape_is_implicit(shape) ? 0 : surface_height_axis(&shape->surface)];
}

// Only a plane's value halfway between any two places is the mean of its values there.
static bool is_plane(const shape *shape) {
    if (!shape->object.formula || !(shape_is_implicit(shape) || surface_is_height_field(&shape->surface)))
        return false;
    set_odd_time(shape);
    for (int k = 1; k <= TRIALS; k++) {
        const vec3 from = trial_inputs(k);
        const vec3 to = trial_inputs(k + TRIALS);
        const double ends[2] = {height_or_value(shape, from), height_or_value(shape, to)};
        const double middle = height_or_value(shape, vec3_scale(vec3_add(from, to), 0.5));
        if (!(fabs(ends[0] + ends[1] - 2 * middle) <= 1e-12 * (fabs(ends[0]) + fabs(ends[1]))))
            return false;
    }
    return true;
}

static bool is_open(const model *model, const shape *shape, size_t axis) {
    if (model->walls[axis].given || shape_is_implicit(shape))
        return !model->walls[axis].given;
    const size_t variable = variable_along(shape, axis);
    return variable != NO_VARIABLE && !shape->object.ranges[variable].given;
}

// Shapes get their sides in this order, each from those before it.
typedef enum role {
    ROLE_FIXED,    // it has ends of its own
    ROLE_GRAPH,    // a curved height
    ROLE_FLOOR,    // a plane that is a height along the vertical
    ROLE_ENDLESS,  // any other implicit surface without bounds
    ROLE_CYLINDER, // an upright one
    ROLE_PLANE,
    ROLE_COUNT
} role;

static role role_of(const model *model, const shape *shape) {
    const bool has_open_side =
        is_open(model, shape, 0) || is_open(model, shape, 1) || is_open(model, shape, 2);
    if (!has_open_side || (shape_is_implicit(shape) && (model->count == 1 || !shape->extent->is_endless)))
        return ROLE_FIXED;
    if (is_plane(shape))
        return surface_height_axis(&shape->surface) == model->up_axis ? ROLE_FLOOR : ROLE_PLANE;
    if (shape_is_extruded(shape, model->up_axis))
        return ROLE_CYLINDER;
    return shape_is_implicit(shape) ? ROLE_ENDLESS : ROLE_GRAPH;
}

// ---- The room that other shapes make ----

// Each box is inside out until a shape is added.
typedef struct room {
    box all;
    box firm; // without planes and cylinders, whose sides say nothing of what is worth seeing
    box data;
} room;

// A lone point or an arrow is too small to say how much of a plane is wanted.
static void add_to_room(room *room, const shape *shape, role role) {
    if (!shape->extent->is_found)
        return;
    box_include_box(&room->all, &shape->extent->box);
    if (shape->surface.data)
        box_include_box(&room->data, &shape->extent->box);
    const bool is_small =
        shape->marks.kind == MARKS_ARROWS || (shape->marks.kind == MARKS_POINTS && shape->marks.count == 1);
    if (!is_small && (role == ROLE_FIXED || role == ROLE_GRAPH || role == ROLE_ENDLESS))
        box_include_box(&room->firm, &shape->extent->box);
}

// It is not given if the box has no size there that the GPU could divide.
static optional_range side_of(const box *box, size_t axis) {
    const double lower = box->lower.at[axis];
    const double upper = box->upper.at[axis];
    return (optional_range){upper - lower > 1e-30 && fmax(-lower, upper) < 1e30, {lower, upper}};
}

// The usual side, grown to hold the room.
static optional_range grown_side(const room *room, size_t axis) {
    box grown = room->all;
    grown.lower.at[axis] = fmin(grown.lower.at[axis], -PLOT_REACH);
    grown.upper.at[axis] = fmax(grown.upper.at[axis], PLOT_REACH);
    return side_of(&grown, axis);
}

static optional_range filling_side(const room *room, size_t axis) {
    return side_of(&room->firm, axis).given ? side_of(&room->all, axis) : grown_side(room, axis);
}

static optional_range choose_side(const model *model, const shape *shape, role role, const room *room,
                                  size_t axis) {
    if (role == ROLE_FLOOR || role == ROLE_PLANE || (role == ROLE_CYLINDER && axis == model->up_axis))
        return filling_side(room, axis);
    if (role == ROLE_ENDLESS && !side_of(&room->data, axis).given)
        return grown_side(room, axis);
    // An implicit cylinder finds its own cross-section.
    return role == ROLE_CYLINDER && shape_is_implicit(shape) ? (optional_range){0}
                                                             : side_of(&room->data, axis);
}

// ---- Fitting ----

static void set_side(shape *shape, size_t axis, optional_range side) {
    if (side.given && shape_is_implicit(shape))
        shape->walls[axis] = side;
    else if (side.given)
        surface_move_range(&shape->surface, variable_along(shape, axis), side.ends);
}

// A function that exists only well inside its ranges, as a hemisphere does, gets ranges that just hold it.
static void shrink_to_domain(const model *model, shape *shape) {
    const box *domain = &shape->extent->domain;
    optional_range sides[3] = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        if (axis == surface_height_axis(&shape->surface))
            continue;
        const double size = box_size(domain).at[axis];
        if (!(size > 0))
            return;
        const box snug = {.lower.x = -round_up(0.05 * size - domain->lower.at[axis], size),
                          .upper.x = round_up(0.05 * size + domain->upper.at[axis], size)};
        sides[axis] = side_of(&snug, 0);
        if (!is_open(model, shape, axis) || !sides[axis].given ||
            snug.lower.x <= shape->extent->box.lower.at[axis] ||
            snug.upper.x >= shape->extent->box.upper.at[axis])
            return;
    }
    for (size_t axis = 0; axis < 3; axis++)
        set_side(shape, axis, sides[axis]);
}

// Such a surface gets a larger box, since it may pass beside the other objects.
static bool misses_its_box(const model *model, const shape *shape) {
    if (!shape_is_implicit(shape))
        return false;
    const box *own = &shape->extent->box;
    implicit_set_time(&shape->implicit, model->start_time);
    return implicit_is_absent(&shape->implicit, own, box_size(own));
}

static wg_status fit(model *model, shape *shape, role role, const room *room, const extent_finder *finder,
                     wg_error *error) {
    for (size_t axis = 0; axis < 3; axis++)
        if (is_open(model, shape, axis))
            set_side(shape, axis, choose_side(model, shape, role, room, axis));
    TRY(finder->find(finder->user, model, shape, error));
    if (role == ROLE_GRAPH && surface_is_height_field(&shape->surface) && shape->extent->is_found)
        shrink_to_domain(model, shape);
    const bool needs_more = misses_its_box(model, shape);
    for (size_t axis = 0; axis < 3 && needs_more; axis++)
        if (is_open(model, shape, axis))
            set_side(shape, axis, grown_side(room, axis));
    return finder->find(finder->user, model, shape, error);
}

wg_status model_fit_open_sides(model *model, const extent_finder *finder, wg_error *error) {
    role roles[WG_MAX_OBJECTS] = {0};
    for (size_t k = 0; k < model->count; k++) {
        shape *shape = &model->shapes[k];
        if (shape_is_implicit(shape))
            TRY(finder->find(finder->user, model, shape, error));
        roles[k] = role_of(model, shape);
    }
    room after = {box_empty(), box_empty(), box_empty()};
    for (int turn = 0; turn < ROLE_COUNT; turn++) {
        const room before = after;
        for (size_t k = 0; k < model->count; k++) {
            shape *shape = &model->shapes[k];
            if (roles[k] != (role)turn || marks_fill_box(&shape->marks))
                continue;
            TRY(turn == ROLE_FIXED ? finder->find(finder->user, model, shape, error)
                                   : fit(model, shape, roles[k], &before, finder, error));
            add_to_room(&after, shape, roles[k]);
        }
    }
    return WG_OK;
}
