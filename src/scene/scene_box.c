#include "scene/scene_box.h"

// ---- The box ----

// How far from the middle of `whole` an object reaches, by its own box or by its own ball, whichever is
// nearer.
static double reach(const box *whole, const box *part) {
    const vec3 offset = vec3_mul(vec3_sub(box_middle(part), box_middle(whole)), whole->scale);
    const vec3 half = vec3_scale(vec3_mul(vec3_sub(part->upper, part->lower), whole->scale), 0.5);
    const vec3 corner = vec3_add(vec3_of(fabs(offset.x), fabs(offset.y), fabs(offset.z)), half);
    const double ball =
        vec3_length(offset) + part->radius * vec3_largest(vec3_div(whole->scale, part->scale));
    return fmin(vec3_length(corner), ball);
}

// By the first height field, if there is one. In a plot an upright one comes first, and data counts as one.
static void choose_scale(model *model) {
    size_t height_axis = NO_AXIS;
    wg_aspect aspect = model->aspect;
    FOR_EACH_SHAPE (shape, model) {
        const bool is_data = shape->is_plotted && shape->surface.data;
        const size_t own = is_data ? 2 : surface_value_axis(&shape->surface);
        if (shape->extent->is_found &&
            (height_axis == NO_AXIS || (shape->is_plotted && own == model->up_axis)))
            height_axis = own;
        if (is_data && shape->extent->box.scale.x != shape->extent->box.scale.y)
            aspect = WG_ASPECT_FIT;
    }
    const bool has_function = height_axis != NO_AXIS;
    box_choose_scale(&model->box, has_function ? height_axis : model->up_axis, has_function, aspect);
}

// Whether it is a curve that never turns back along x.
static bool is_graph_over_x(const shape *shape) {
    enum { STEPS = 64 };
    const marks *marks = &shape->marks;
    if (marks->kind != MARKS_CURVE || !shape->object.formula)
        return false;
    marks_set_time(marks, 0);
    bool rises = false;
    bool falls = false;
    double before = NAN;
    for (int k = 0; k <= STEPS; k++) {
        const double x = marks_curve_point(marks, (double)marks->count * k / STEPS).x;
        rises |= x > before;
        falls |= x < before;
        before = x;
    }
    return rises != falls;
}

// A plot in the plane z = 0 that has a function's graph is stretched along y, as others are along z.
static void stretch_plane_graph(model *model) {
    box *whole = &model->box;
    const vec3 size = box_size(whole);
    if (!model->shapes->is_plotted || model->aspect != WG_ASPECT_GRAPH || size.z > 0 || size.x == 0)
        return;
    bool has_graph = false;
    FOR_EACH_SHAPE (shape, model)
        has_graph |= is_graph_over_x(shape);
    box upright = {.upper = vec3_of(size.x, size.y, size.x)};
    box_choose_scale(&upright, 1, true, model->aspect);
    if (!has_graph || upright.scale.y == 1)
        return;
    whole->scale = upright.scale;
    box_fit_radius(whole);
}

// An object that is nowhere has no say, and one that is alone keeps its own box.
static void enclose(model *model) {
    box *whole = &model->box;
    *whole = model->shapes[0].extent->box;
    size_t found = 0;
    FOR_EACH_SHAPE (shape, model) {
        if (!shape->extent->is_found)
            continue;
        if (found++ == 0)
            *whole = shape->extent->box;
        box_include_box(whole, &shape->extent->box);
    }
    if (found < 2)
        return;
    choose_scale(model);
    double radius = 0;
    FOR_EACH_SHAPE (shape, model)
        radius = fmax(radius, shape->extent->is_found ? reach(whole, &shape->extent->box) : 0);
    whole->radius = radius > 0 ? round_up(radius, radius) : whole->radius;
}

// A ball that is all there is gets room around it, for axes to show where it is.
static void surround_ball(model *model) {
    box *whole = &model->box;
    if (vec3_largest(box_size(whole)) > 0 || !shape_has_marks(model->shapes))
        return;
    const vec3 half = vec3_of(whole->radius, whole->radius, whole->radius);
    whole->lower = vec3_sub(whole->lower, half);
    whole->upper = vec3_add(whole->upper, half);
    whole->radius = vec3_length(half);
}

static bool has_same_side(const box *a, const box *b, size_t axis) {
    return a->lower.at[axis] == b->lower.at[axis] && a->upper.at[axis] == b->upper.at[axis];
}

// The box of a point, or of a line along an axis, would give a plot no axes to read it from.
static void thicken(box *thin) {
    const vec3 size = box_size(thin);
    if ((size.x == 0) + (size.y == 0) + (size.z == 0) < 2)
        return;
    const double reach =
        vec3_largest(size) > 0 ? vec3_largest(size) / 2 : fmax(vec3_length(thin->lower) / 2, 1);
    for (size_t axis = 0; axis < 3; axis++) {
        thin->lower.at[axis] -= size.at[axis] == 0 ? reach : 0;
        thin->upper.at[axis] += size.at[axis] == 0 ? reach : 0;
    }
}

// Walls where the objects end anyway, as at the ends of a height's ranges, change nothing.
static void move_to_walls(model *model) {
    box *whole = &model->box;
    const box own = *whole;
    if (model->shapes->is_plotted)
        thicken(whole);
    box_set_walls(whole, model->walls);
    if (has_same_side(whole, &own, 0) && has_same_side(whole, &own, 1) && has_same_side(whole, &own, 2))
        return;
    choose_scale(model);
    box_fit_radius(whole);
}

void model_choose_box(model *model) {
    enclose(model);
    surround_ball(model);
    move_to_walls(model);
    stretch_plane_graph(model);
}

// ---- Cutting ----

// An implicit surface ends at the walls by itself. So does a height field, at those that are its ranges.
static void cut_at_given_walls(const model *model, shape *shape) {
    shape->cut = (box){.lower = vec3_of(-1e300, -1e300, -1e300), .upper = vec3_of(1e300, 1e300, 1e300)};
    box_set_walls(&shape->cut, model->walls);
    const size_t height_axis = surface_height_axis(&shape->surface);
    shape->is_cut = false;
    for (size_t axis = 0; axis < 3 && !shape_is_implicit(shape); axis++) {
        const bool is_range = height_axis != NO_AXIS && axis != height_axis &&
                              has_same_side(&shape->cut, &shape->extent->box, axis);
        if (!model->walls[axis].given || is_range)
            continue;
        shape->is_cut = true;
        shape->color_lower.at[axis] = shape->cut.lower.at[axis];
        shape->color_upper.at[axis] = shape->cut.upper.at[axis];
    }
}

// A plot also cuts at the walls that were found, but only what may pass them: a pole, or a sheet that moves,
// whose peaks were measured at a few times alone.
static void cut_at_found_walls(const model *model, shape *shape) {
    const bool moves = shape_moves(shape) && !shape->surface.is_basic && shape->marks.kind == MARKS_NONE &&
                       shape->object.style == WG_STYLE_SURFACE;
    if (!shape->is_plotted || shape_is_implicit(shape) || !(shape->extent->has_poles || moves))
        return;
    const size_t height_axis = surface_height_axis(&shape->surface);
    for (size_t axis = 0; axis < 3; axis++) {
        const double slack = (shape->extent->has_poles ? 1e-3 : 0.05) * box_size(&model->box).at[axis];
        if (model->walls[axis].given || slack == 0 || (height_axis != NO_AXIS && axis != height_axis))
            continue;
        shape->is_cut = true;
        shape->cut.lower.at[axis] = model->box.lower.at[axis] - slack;
        shape->cut.upper.at[axis] = model->box.upper.at[axis] + slack;
    }
}

// An extent leaves out the far part of a pole, which may yet cross the box.
static bool lies_outside(const shape *shape) {
    const box *own = &shape->extent->box;
    const bool is_apart = vec3_largest(vec3_sub(own->lower, shape->cut.upper)) > 0 ||
                          vec3_largest(vec3_sub(shape->cut.lower, own->upper)) > 0;
    return shape->is_cut && shape->extent->is_found && is_apart &&
           !(surface_may_have(&shape->surface) & FORMULA_POLE);
}

void shape_cut_at_walls(const model *model, shape *shape) {
    shape->color_lower = shape->extent->color_lower;
    shape->color_upper = shape->extent->color_upper;
    cut_at_given_walls(model, shape);
    cut_at_found_walls(model, shape);
    shape->is_outside = lies_outside(shape);
}
