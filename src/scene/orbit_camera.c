#include "scene/orbit_camera.h"

#include "scene/projection.h"

static const double steepest = 89.5 * M_PI / 180;

// In stretched space.
static vec3 line_of_sight(const orbit_camera *camera) {
    return vec3_mul(vec3_sub(camera->target, camera->eye), camera->stretch);
}

static basis basis_of(const orbit_camera *camera) {
    return basis_along(vec3_unit(line_of_sight(camera)), camera->up);
}

static vec3 step_from(const orbit_camera *camera, vec3 point, vec3 stretched_step) {
    return vec3_add(point, vec3_div(stretched_step, camera->stretch));
}

void orbit_camera_turn(orbit_camera *camera, double around_radians, double upward_radians) {
    const basis axes = basis_of(camera);
    vec3 arm = vec3_scale(axes.forward, -vec3_length(line_of_sight(camera)));
    if (upward_radians != 0) {
        const double elevation = asin(fmax(-1, fmin(1, -vec3_dot(axes.forward, camera->up))));
        const double wanted = fmax(-steepest, fmin(steepest, elevation + upward_radians));
        arm = vec3_rotate(arm, axes.right, elevation - wanted);
    }
    camera->eye = step_from(camera, camera->target, vec3_rotate(arm, camera->up, around_radians));
}

vec3 orbit_camera_point_at(const orbit_camera *camera, picture_offset place) {
    const basis axes = basis_of(camera);
    const vec3 across = vec3_add(vec3_scale(axes.right, place.right), vec3_scale(axes.down, -place.up));
    const double height = 2 * vec3_length(line_of_sight(camera)) * tan(camera->fov * M_PI / 360);
    return step_from(camera, camera->target, vec3_scale(across, height));
}

void orbit_camera_pan(orbit_camera *camera, picture_offset moved) {
    const vec3 shift = vec3_sub(camera->target, orbit_camera_point_at(camera, moved));
    camera->eye = vec3_add(camera->eye, shift);
    camera->target = vec3_add(camera->target, shift);
}

double orbit_camera_depth(const orbit_camera *camera, vec3 point) {
    return vec3_dot(vec3_mul(vec3_sub(point, camera->eye), camera->stretch), basis_of(camera).forward);
}

void orbit_camera_zoom(orbit_camera *camera, vec3 anchor, double factor, double nearest, double farthest) {
    // A parallel camera's scale is its distance from the target, wherever the anchor is. Sliding both along
    // their line does not change the picture.
    if (camera->is_parallel) {
        const double beyond = orbit_camera_depth(camera, anchor) - vec3_length(line_of_sight(camera));
        const vec3 slide = vec3_scale(basis_of(camera).forward, beyond);
        camera->eye = step_from(camera, camera->eye, slide);
        camera->target = step_from(camera, camera->target, slide);
    }
    const double depth = orbit_camera_depth(camera, anchor);
    if (!(depth > 0))
        return;
    // A camera that starts outside the limits may come back, but is not pulled in.
    const double wanted = fmax(fmin(nearest, depth), fmin(fmax(farthest, depth), depth * factor));
    const vec3 forward = basis_of(camera).forward;
    camera->eye = vec3_add(anchor, vec3_scale(vec3_sub(camera->eye, anchor), wanted / depth));
    camera->target = step_from(camera, camera->eye, vec3_scale(forward, wanted));
}
