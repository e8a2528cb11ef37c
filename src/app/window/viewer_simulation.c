// What the window does for simulations: it paces their time, and hands them the pointer.
#include "api/sim.h"
#include "app/window/viewer.h"
#include "core/number.h"

void viewer_follow_simulations(viewer *viewer) {
    viewer_subject *subject = &viewer->subject;
    uint64_t states = 0;
    subject->dt = 0;
    FOR_EACH_SHAPE (shape, &viewer->model) {
        if (!shape->sim)
            continue;
        states = hash64(states + shape->kernel_id);
        subject->dt = subject->dt > 0 ? fmin(subject->dt, sim_dt(shape->sim)) : sim_dt(shape->sim);
    }
    // A new state would have to run through all the time so far before it could be shown.
    if (subject->dt > 0 && states != subject->states) {
        subject->time = viewer->picture.time = viewer_scene(viewer)->time;
        subject->pace = (pace){0};
    }
    subject->states = states;
}

// ---- The pointer ----

static const shape *pointer_reader(const viewer *viewer) {
    FOR_EACH_SHAPE (shape, &viewer->model)
        if (shape->sim && sim_reads_pointer(shape->sim))
            return shape;
    return NULL;
}

// The axis across the plane in which the simulation lies.
static size_t normal_axis(const shown_state *shown) {
    return shown->is_flat ? 2 : shown->up_axis;
}

// A grid reaches half a step past its outer points. Its longer side runs from -1 to 1.
static box pointer_box(const shape *shape) {
    const shown_state *shown = &shape->shown;
    if (shown->kind == FORMULA_AS_POINTS)
        return shape->extent->box;
    const vec3 half =
        vec3_scale(vec3_of(shown->size[0], shown->size[1], shown->size[1]), 1.0 / shown_columns(shown));
    // Heights mostly rest at 0, however far they swing.
    const size_t normal = normal_axis(shown);
    const box *own = &shape->extent->box;
    vec3 centre = vec3_of(0, 0, 0);
    centre.at[normal] = fmax(own->lower.at[normal], fmin(0, own->upper.at[normal]));
    return (box){.lower = vec3_sub(centre, half), .upper = vec3_add(centre, half)};
}

// Where the pointer is on that plane, as in an image: from 0 to 1 across it, and from its top or far side.
static void locate_pointer(const viewer *viewer, const shape *shape, double place[2]) {
    const box area = pointer_box(shape);
    const orbit_camera *camera = &viewer->subject.camera;
    const vec3 aimed = orbit_camera_point_at(camera, viewer_pointer_place(viewer));
    const vec3 sight = vec3_sub(camera->is_parallel ? camera->target : aimed, camera->eye);
    const size_t normal = normal_axis(&shape->shown);
    const double along = (box_middle(&area).at[normal] - aimed.at[normal]) / sight.at[normal];
    const vec3 met = vec3_add(aimed, vec3_scale(sight, along));
    const vec3 share = vec3_div(vec3_sub(met, area.lower), box_size(&area));
    const bool is_ahead = camera->is_parallel || along > -1;
    place[0] = is_ahead ? share.x : NAN;
    place[1] = normal == 1 ? share.z : 1 - share.y;
}

bool viewer_feed_pointer(viewer *viewer, const window_event *event) {
    fed_pointer *fed = &viewer->fed;
    const shape *reader = pointer_reader(viewer);
    const bool is_button = event->kind == EVENT_BUTTON && event->code <= GLFW_MOUSE_BUTTON_RIGHT;
    if (is_button && !event->down)
        fed->is_down[event->code] = false;
    if (!reader)
        return false;
    double place[2];
    locate_pointer(viewer, reader, place);
    const bool is_over = place[0] >= 0 && place[0] <= 1 && place[1] >= 0 && place[1] <= 1;
    const bool is_held = fed->is_down[0] || fed->is_down[1];
    const bool is_pending = fed->was_pressed[0] || fed->was_pressed[1];
    const bool presses =
        is_button && event->down && is_over && !(event->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT));
    for (size_t k = 0; k < 2 && isfinite(place[0] + place[1]) && (is_held || presses || !is_pending); k++)
        fed->place[k] = fmax(0, fmin(place[k], 1));
    if (presses)
        fed->is_down[event->code] = fed->was_pressed[event->code] = true;
    return presses;
}

void viewer_describe_pointer(const viewer *viewer, double pointer[4]) {
    for (size_t k = 0; k < 2; k++) {
        pointer[k] = viewer->fed.place[k];
        pointer[2 + k] = viewer->fed.is_down[k] || viewer->fed.was_pressed[k];
    }
}

void viewer_count_steps(viewer *viewer, double earlier_time, double seconds) {
    viewer_subject *subject = &viewer->subject;
    const double steps = subject->dt > 0 ? viewer_steps(viewer) - round(earlier_time / subject->dt) : 0;
    pace_learn(&subject->pace, steps, seconds);
    if (steps != 0)
        viewer->fed.was_pressed[0] = viewer->fed.was_pressed[1] = false;
}
