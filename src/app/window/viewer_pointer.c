// Steering the camera with the pointer.
#include "app/window/viewer.h"
#include "core/number.h"

static const double radians_per_height = 1.2 * M_PI;
static const double zoom_per_notch = 0.8;

// A picked point is only as exact as a pixel, so after this much zoom the rest waits for a new picture.
static const double trusted_notches = 16;

static void camera_moved(viewer *viewer) {
    viewer->subject.camera_moved = true;
    viewer->changed = true;
}

static void move_pointer(viewer *viewer, double x, double y) {
    viewer_pointer *pointer = &viewer->pointer;
    const picture_offset moved = {(x - pointer->x) / viewer->window.height,
                                  (pointer->y - y) / viewer->window.height};
    if (moved.right == 0 && moved.up == 0)
        return;
    pointer->x = x;
    pointer->y = y;
    pointer->has_anchor = false;
    if (pointer->notches_since_pick >= trusted_notches)
        pointer->notches = 0; // what still waits was aimed elsewhere
    if (pointer->drag == DRAG_NONE)
        return;
    if (pointer->drag == DRAG_ORBIT)
        orbit_camera_turn(&viewer->subject.camera, -moved.right * radians_per_height,
                          -moved.up * radians_per_height);
    else
        orbit_camera_pan(&viewer->subject.camera, moved);
    camera_moved(viewer);
}

void viewer_pointer_handle(viewer *viewer, const window_event *event) {
    viewer_pointer *pointer = &viewer->pointer;
    if (event->kind == EVENT_MOVE) {
        move_pointer(viewer, event->x, event->y);
        viewer_feed_pointer(viewer, event);
    } else if (event->kind == EVENT_SCROLL) {
        pointer->notches += event->y;
    } else if (viewer_feed_pointer(viewer, event)) {
        return;
    } else if (event->down && pointer->drag == DRAG_NONE) {
        const bool orbits = event->code == GLFW_MOUSE_BUTTON_LEFT && !(event->modifiers & GLFW_MOD_SHIFT);
        pointer->drag = orbits ? DRAG_ORBIT : DRAG_PAN;
        pointer->drag_button = event->code;
    } else if (!event->down && event->code == pointer->drag_button) {
        pointer->drag = DRAG_NONE;
    }
}

// Close up, gaps open between the cubes. The pointer may then see nothing, or a far part of the surface, and
// the earlier anchor is what keeps the camera from slipping through.
static wg_status update_anchor(viewer *viewer, wg_error *error) {
    viewer_pointer *pointer = &viewer->pointer;
    const viewer_picture *picture = &viewer->picture;
    const double x = (pointer->x - viewer->inset) * picture->width / viewer_width(viewer);
    const double y = pointer->y * picture->height / viewer->window.height;
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return WG_OK;
    bool found = false;
    vec3 picked;
    TRY(live_pick(viewer->renderer, (uint32_t)x, (uint32_t)y, &found, &picked, error));
    const orbit_camera *camera = &viewer->subject.camera;
    if (!found || !(camera->is_parallel || orbit_camera_depth(camera, picked) > 0))
        return WG_OK;
    if (pointer->has_anchor && pointer->anchor_time == viewer->subject.time &&
        orbit_camera_depth(camera, picked) > 1.5 * orbit_camera_depth(camera, pointer->anchor))
        return WG_OK;
    pointer->has_anchor = true;
    pointer->anchor = picked;
    pointer->anchor_time = viewer->subject.time;
    return WG_OK;
}

wg_status viewer_pointer_zoom(viewer *viewer, wg_error *error) {
    viewer_pointer *pointer = &viewer->pointer;
    if (pointer->notches == 0)
        return WG_OK;
    if (viewer->picture.state.samples > 0 && !pointer->zoomed_this_frame) {
        TRY(update_anchor(viewer, error));
        pointer->notches_since_pick = 0;
    }
    const double notches = fmin(pointer->notches, trusted_notches - pointer->notches_since_pick);
    if (pointer->notches > 0 && notches <= 0)
        return WG_OK;
    pointer->zoomed_this_frame = true;
    pointer->notches -= notches;
    pointer->notches_since_pick += fmax(notches, 0);

    orbit_camera *camera = &viewer->subject.camera;
    const picture_offset place = viewer_pointer_place(viewer);
    const vec3 anchor = pointer->has_anchor ? pointer->anchor : orbit_camera_point_at(camera, place);
    const wg_surface_info *info = &viewer->subject.info;
    const vec3 size = vec3_mul(vec3_sub(vec3_load(info->upper), vec3_load(info->lower)), camera->stretch);
    const double nearest = fmin(3 * info->cube_edge, vec3_length(size) / 4 + info->cube_edge);
    const double farthest = 50 * (vec3_length(size) + info->cube_edge) / tan(camera->fov * M_PI / 360);
    orbit_camera_zoom(camera, anchor, pow(zoom_per_notch, notches), nearest, farthest);
    camera_moved(viewer);
    return WG_OK;
}
