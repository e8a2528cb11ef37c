// Turning the window's state into the description of a picture.
#include "app/window/viewer.h"
#include "core/number.h"
#include "os/clock.h"
#include "scene/figure/compose.h"

enum { MOVING_SAMPLES = 2, STILL_SAMPLES = 64 };

static bool is_software(const viewer *viewer) {
    return gpu_is_software(viewer->window.context->gpu);
}

bool viewer_is_playing(const viewer *viewer) {
    const scene *scene = viewer_scene(viewer);
    const bool moves = (viewer->subject.animated && scene->speed != 0) || scene->camera.orbit != 0;
    return moves && !viewer->paused && !viewer->time_held;
}

bool viewer_has_shadows(const viewer *viewer) {
    const toggle shadows = viewer_scene(viewer)->look.shadows;
    return shadows == TOGGLE_DEFAULT ? !is_software(viewer) : shadows == TOGGLE_ON;
}

uint32_t viewer_moving_samples(const viewer *viewer) {
    if (viewer_scene(viewer)->look.samples)
        return viewer_scene(viewer)->look.samples;
    return is_software(viewer) ? 1 : MOVING_SAMPLES;
}

// The scene's picture at the window's size. A window too large for the device shows its picture enlarged.
static shot_desc sized_picture(const viewer *viewer) {
    const uint32_t limit = MIN(WG_MAX_PICTURE_SIDE, viewer->window.context->gpu->limits.maxImageDimension2D);
    const uint32_t shrink = divide_up(MAX(viewer_width(viewer), viewer->window.height), limit);
    shot_desc desc = shot_describe(viewer_scene(viewer), 0);
    desc.look.size =
        (picture_size){divide_up(viewer_width(viewer), shrink), divide_up(viewer->window.height, shrink)};
    desc.is_watched = true;
    return desc;
}

wg_status viewer_frame_objects(viewer *viewer, wg_error *error) {
    viewer_subject *subject = &viewer->subject;
    const shot_desc desc = sized_picture(viewer);
    shot shot;
    TRY(figure_compose_shot(&viewer->model, &desc, &shot, error));
    subject->camera.eye = shot.camera.eye;
    subject->camera.target = shot.camera.target;
    if (subject->turned != 0)
        orbit_camera_turn(&subject->camera, subject->turned, 0);
    subject->camera_moved =
        desc.camera.eye.given && viewer_scene(viewer)->authors[scene_option_index("eye")] == BY_USER;
    viewer->pointer.has_anchor = false;
    viewer->changed = true;
    return WG_OK;
}

wg_status viewer_begin_picture(viewer *viewer, wg_error *error) {
    shot_desc desc = sized_picture(viewer);
    desc.time = viewer->subject.time;
    desc.camera.eye = given_point(viewer->subject.camera.eye);
    desc.camera.target = given_point(viewer->subject.camera.target);
    desc.look.shadows = viewer_has_shadows(viewer) ? TOGGLE_ON : TOGGLE_OFF;
    desc.look.samples =
        viewer->refine && !viewer_scene(viewer)->look.samples ? STILL_SAMPLES : viewer_moving_samples(viewer);
    viewer_describe_pointer(viewer, desc.pointer);
    // A simulation's steps wait for the last picture, and that wait is no part of their cost.
    if (viewer_simulates(viewer) && desc.time != viewer->picture.time)
        gpu_wait_idle(viewer->window.context->gpu);
    const double started = clock_seconds();
    TRY(live_begin(viewer->renderer, &viewer->model, &desc, error));
    viewer_count_steps(viewer, viewer->picture.time, clock_seconds() - started);
    viewer->picture = (viewer_picture){.width = desc.look.size.width,
                                       .height = desc.look.size.height,
                                       .time = desc.time,
                                       .camera = viewer->subject.camera,
                                       .state = {.goal = desc.look.samples},
                                       .slow = viewer->picture.slow};
    return WG_OK;
}

wg_status viewer_restart_picture(viewer *viewer, double now, wg_error *error) {
    wg_status status = viewer_begin_picture(viewer, error);
    if (status == WG_BAD_INPUT) {
        viewer_complain(viewer, error);
        viewer->subject.time = viewer_simulates(viewer) ? 0 : viewer->picture.time; // it has no way back
        viewer->subject.camera = viewer->picture.camera;
        viewer->paused = true;
        status = viewer_begin_picture(viewer, error);
    }
    viewer->picture.started = now;
    viewer->changed = false;
    return status;
}

void viewer_describe_scene(const viewer *viewer, bool is_exact, scene *shown) {
    const viewer_subject *subject = &viewer->subject;
    *shown = *viewer_scene(viewer);
    // Opening a simulation runs every step up to its time.
    shown->time = viewer_simulates(viewer) && !is_exact ? shown->time : subject->time;
    shown->look.size.width = MIN(viewer->window.width, WG_MAX_PICTURE_SIDE);
    shown->look.size.height = MIN(viewer->window.height, WG_MAX_PICTURE_SIDE);
    if (is_exact || subject->camera_moved || subject->turned != 0) {
        shown->camera.eye = given_point(subject->camera.eye);
        shown->camera.target = given_point(subject->camera.target);
    }
}
