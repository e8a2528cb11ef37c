#include "scene/blank.h"

#include "scene/implicit/notes.h"
#include "scene/open_sides.h"
#include "scene/projection.h"

enum { MOST_SAMPLES_ACROSS = 200, MOST_MARKS = 10000 };

// Where the object's points fall in the picture.
typedef struct coverage {
    const box *walls;
    size_t stubs; // arrows of no length
    size_t defined, kept, ahead, inside;
    vec3 lower, upper; // of those ahead, in pixels
} coverage;

static void look_at(const projection *eye, vec3 point, coverage *seen) {
    if (isnan(point.x))
        return;
    seen->defined++;
    if (!box_holds(seen->walls, point))
        return;
    seen->kept++;
    vec3 pixel;
    if (!projection_to_pixel(eye, point, &pixel))
        return;
    seen->inside += pixel.x >= 0 && pixel.x <= eye->width && pixel.y >= 0 && pixel.y <= eye->height;
    for (size_t axis = 0; axis < 2; axis++) {
        seen->lower.at[axis] = seen->ahead ? fmin(seen->lower.at[axis], pixel.at[axis]) : pixel.at[axis];
        seen->upper.at[axis] = seen->ahead ? fmax(seen->upper.at[axis], pixel.at[axis]) : pixel.at[axis];
    }
    seen->ahead++;
}

static void look_at_grid(const surface *surface, const projection *eye, double time, coverage *seen) {
    const surface_moment moment = surface_at(surface, time);
    const uint32_t stride = divide_up(surface->resolution, MOST_SAMPLES_ACROSS);
    for (uint32_t row = 0; row < surface->resolution; row += stride) {
        for (uint32_t column = 0; column < surface->resolution; column += stride) {
            const double u = surface_coordinate(surface, 0, column);
            vec3 point;
            surface_evaluate_row(&moment, &u, surface_coordinate(surface, 1, row), 1, point.at);
            look_at(eye, point, seen);
        }
    }
}

static void look_at_marks(const marks *marks, const projection *eye, double time, coverage *seen) {
    marks_set_time(marks, time);
    for (size_t k = 0; k < marks->count; k += 1 + marks->count / MOST_MARKS) {
        const mark one = marks_at(marks, k);
        seen->stubs += marks->kind == MARKS_ARROWS && vec3_length(vec3_sub(one.to, one.from)) == 0 ? 2 : 0;
        look_at(eye, one.from, seen);
        look_at(eye, one.to, seen);
    }
}

// For an object that has no grid of a formula's points.
static void look_at_box(const box *box, const projection *eye, coverage *seen) {
    const vec3 size = vec3_sub(box->upper, box->lower);
    for (int k = 0; k < 27; k++) {
        const int place[3] = {k % 3, k / 3 % 3, k / 9};
        look_at(eye,
                vec3_add(box->lower, vec3_mul(size, vec3_scale(vec3_of(place[0], place[1], place[2]), 0.5))),
                seen);
    }
}

static const char *plane_curve_example(const shape *shape) {
    if (shape_is_implicit(shape))
        return "r(t) = <2 cos t, 2 sin t>";
    if (surface_kind(&shape->surface) == FORMULA_CYLINDRICAL)
        return "r(t) = (1 + cos t) * <cos t, sin t>";
    return surface_height_axis(&shape->surface) == 0 ? "r(t) = <t^2, t>" : "r(t) = <t, t^2>";
}

static void add_reason(const model *model, const shape *shape, const shot *shot, text *out) {
    const projection eye = eye_projection(shot);
    const surface drawn = shape_drawn_surface(shape);
    const vec3 middle = box_middle(&shape->extent->box);
    coverage seen = {.walls = &shape->cut};
    if (shape_has_marks(shape))
        look_at_marks(&shape->marks, &eye, shot->time, &seen);
    else if (drawn.part_count > 0 && !shape_is_implicit(shape))
        look_at_grid(&drawn, &eye, shot->time, &seen);
    else if (shape->extent->is_found || shape_is_implicit(shape))
        look_at_box(&shape->extent->box, &eye, &seen);

    if (shape->object.opacity < 1.0 / 255)
        text_printf(out, "its opacity is %g", shape->object.opacity);
    else if (seen.defined == 0 && shape->extent->is_found)
        text_printf(out, "at time %g, none of the grid's points is defined", shot->time);
    else if (seen.defined == 0)
        text_add(out, "it has no point within its ranges");
    else if (shape_is_sheet(shape) && !shape_is_implicit(shape) && drawn.resolution == 1)
        text_add(out, "a smooth surface needs a resolution of 2 or more");
    else if (seen.stubs == seen.defined)
        text_printf(out, "at time %g, no arrow has any length", shot->time);
    else if (seen.kept == 0)
        text_add(out, "none of its points lies inside the box");
    else if (seen.inside == 0)
        text_printf(out, "it lies %s the camera's view, around (%g, %g, %g)",
                    seen.ahead ? "outside" : "behind", middle.x, middle.y, middle.z);
    else if (vec3_largest(vec3_sub(seen.upper, seen.lower)) < 2 && shape->marks.kind != MARKS_POINTS)
        text_add(out, "from this camera it is no larger than a pixel");
    else if (shape_has_marks(shape))
        text_add(out, "it is too thin to meet a pixel's ray");
    else if (model->is_seen_from_top && shape_is_sheet(shape) && model->up_axis == 2 &&
             shape_is_extruded(shape, 2))
        text_printf(out,
                    "it is a surface that runs along z, so from the top it is seen edge on. "
                    "Write a curve in the plane by its points, such as '%s'",
                    plane_curve_example(shape));
    else if (shape_is_implicit(shape))
        text_add(out, "the surface is thinner than a pixel, is seen edge on, or is in a part of its box that "
                      "is out of view");
    else if (shape_is_sheet(shape))
        text_add(out, "the surface has no area, or is seen edge on. Its points can be drawn as cubes");
    else
        text_add(out, "its cubes are too small and too few to meet a pixel's ray. A lower resolution makes "
                      "them larger");
}

// What holds at the start time has been said already.
static bool is_absent(const model *model, const shape *shape, double time, const wg_notes *notes) {
    const bool is_news = shape_moves(shape) && time != model->start_time;
    return shape_is_implicit(shape) &&
           implicit_advise(&shape->implicit, time, !shape_is_sheet(shape), is_news ? notes : NULL);
}

void note_blank_shape(const model *model, const shape *shape, const shot *shot, const char *known_reason,
                      const wg_notes *notes) {
    shape_notes relay;
    const wg_notes *named = shape_notes_open(&relay, shape, notes);
    if (shape->is_outside || is_absent(model, shape, shot->time, named))
        return;
    text reason = {0};
    if (!known_reason)
        add_reason(model, shape, shot, &reason);
    note(named, "nothing is drawn: %s", known_reason ? known_reason : text_string(&reason));
    text_free(&reason);
}

void note_blank_picture(const model *model, const shot *shot, const wg_notes *notes) {
    FOR_EACH_SHAPE (shape, model)
        note_blank_shape(model, shape, shot, NULL, notes);
}
