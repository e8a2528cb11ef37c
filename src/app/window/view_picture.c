// Turning the window's state into the description of a picture.
#include "app/options.h"
#include "app/window/view.h"
#include "core/number.h"

enum { MOVING_SAMPLES = 2, STILL_SAMPLES = 64 };

static bool is_software(const view *view) {
    return gpu_is_software(view->window.context->gpu);
}

bool view_is_playing(const view *view) {
    const scene *scene = view_scene(view);
    const bool moves = (view->subject.animated && scene->speed != 0) || scene->orbit != 0;
    return moves && !view->paused && !view->time_held;
}

bool view_has_shadows(const view *view) {
    const toggle shadows = view_scene(view)->shadows;
    return shadows == TOGGLE_DEFAULT ? !is_software(view) : shadows == TOGGLE_ON;
}

uint32_t view_moving_samples(const view *view) {
    if (view_scene(view)->samples)
        return view_scene(view)->samples;
    return is_software(view) ? 1 : MOVING_SAMPLES;
}

// The scene's picture at the window's size. A window too large for the device shows its picture enlarged.
static wg_picture_desc sized_picture(const view *view) {
    const uint32_t limit = MIN(WG_MAX_PICTURE_SIDE, view->window.context->gpu->limits.maxImageDimension2D);
    const uint32_t shrink = divide_up(MAX(view_width(view), view->window.height), limit);
    wg_picture_desc desc = app_picture_desc(view_scene(view));
    desc.width = divide_up(view_width(view), shrink);
    desc.height = divide_up(view->window.height, shrink);
    desc.turn = 0; // the camera does its own turning
    return desc;
}

wg_status view_frame_surface(view *view, wg_error *error) {
    view_subject *subject = &view->subject;
    const wg_picture_desc desc = sized_picture(view);
    TRY(live_camera(view->window.context, subject->surface, &desc, subject->camera.eye.at,
                    subject->camera.target.at, error));
    if (subject->turned != 0)
        orbit_camera_turn(&subject->camera, subject->turned, 0);
    subject->camera_moved = view->settings->given[option_named("eye") - options].value != NULL;
    view->pointer.has_anchor = false;
    view->changed = true;
    return WG_OK;
}

wg_status view_begin_picture(view *view, wg_error *error) {
    wg_picture_desc desc = sized_picture(view);
    desc.time = view->subject.time;
    desc.eye = view->subject.camera.eye.at;
    desc.target = view->subject.camera.target.at;
    desc.no_shadows = !view_has_shadows(view);
    desc.samples = view->refine && !view_scene(view)->samples ? STILL_SAMPLES : view_moving_samples(view);
    TRY(live_begin(view->renderer, view->subject.surface, &desc, error));
    view->picture = (view_picture){.width = desc.width,
                                   .height = desc.height,
                                   .time = desc.time,
                                   .camera = view->subject.camera,
                                   .state = {.goal = desc.samples},
                                   .slow = view->picture.slow};
    return WG_OK;
}

wg_status view_restart_picture(view *view, double now, wg_error *error) {
    wg_status status = view_begin_picture(view, error);
    if (status == WG_BAD_INPUT) {
        view_complain(view, error);
        view->subject.time = view->picture.time;
        view->subject.camera = view->picture.camera;
        view->paused = true;
        status = view_begin_picture(view, error);
    }
    view->picture.started = now;
    view->changed = false;
    return status;
}
