#include "scene/projection.h"

basis basis_along(vec3 forward, vec3 up) {
    vec3 right = vec3_cross(forward, up);
    right = vec3_length(right) > 1e-12 ? vec3_unit(right) : vec3_of(1, 0, 0);
    return (basis){right, vec3_cross(forward, right), forward};
}

vec3 key_light_direction(const shot *shot) {
    return shot_direction(shot, -1, 2, 1);
}

static projection looking_along(const shot *shot, vec3 forward) {
    return (projection){.axes = basis_along(forward, shot_direction(shot, 0, 1, 0)),
                        .to_radii = vec3_scale(shot->box.scale, 1 / shot->box.radius)};
}

static vec3 line_of_sight(const shot *shot) {
    const vec3 sight = vec3_mul(vec3_sub(shot->camera.target, shot->camera.eye), shot->box.scale);
    return vec3_scale(sight, 1 / shot->box.radius);
}

// The eye's distance only sets the scale, so it may move along its line to where it has all the objects
// before it.
static void make_parallel(const shot *shot, projection *eye) {
    const vec3 forward = eye->axes.forward;
    const vec3 to_middle = vec3_mul(vec3_sub(box_middle(&shot->box), shot->camera.target), eye->to_radii);
    const double clear = 4 + shot->largest_cube / shot->box.radius;
    const vec3 from_target = vec3_scale(forward, vec3_dot(to_middle, forward) - clear);
    eye->eye = vec3_add(shot->camera.target, vec3_div(from_target, eye->to_radii));
    eye->focal /= vec3_length(line_of_sight(shot));
    eye->near = 1e-3;
    eye->far = ldexp(4, ilogb(clear));
    eye->is_parallel = true;
}

projection eye_projection(const shot *shot) {
    const vec3 sight = line_of_sight(shot);
    projection eye = looking_along(shot, vec3_unit(sight));
    eye.eye = shot->camera.eye;
    eye.width = shot->look.size.width;
    eye.height = shot->look.size.height;
    eye.focal = eye.height / (2 * tan(shot->camera.fov * (M_PI / 180) / 2));
    eye.near = fmax(fmin(shot->smallest_step / shot->box.radius, vec3_length(sight)) / 256, 1e-12);
    if (shot->camera.is_parallel)
        make_parallel(shot, &eye);
    return eye;
}

// The map covers the whole box; in a close-up, just the target's surroundings, for finer shadows.
projection light_projection(const shot *shot) {
    projection light = looking_along(shot, vec3_scale(key_light_direction(shot), -1));
    const vec3 forward = light.axes.forward;
    const double whole = 1.1 + shot->largest_cube / shot->box.radius;
    const double reach = fmin(fmax(2 * vec3_length(line_of_sight(shot)), whole / 64), whole);
    vec3 to_target = vec3_mul(vec3_sub(shot->camera.target, box_middle(&shot->box)), light.to_radii);
    to_target = vec3_sub(to_target, vec3_scale(forward, vec3_dot(to_target, forward)));
    const double shift = fmin(1, (whole - reach) / fmax(vec3_length(to_target), 1e-30));
    const vec3 from_middle = vec3_sub(vec3_scale(to_target, shift), vec3_scale(forward, LIGHT_FAR / 2));

    const picture_size *size = &shot->look.size;
    light.eye = vec3_add(box_middle(&shot->box), vec3_div(from_middle, light.to_radii));
    light.width = light.height = MIN(MAX(MIN(size->width, size->height) / 64 * 80, 320), 4096);
    light.focal = light.width / (2 * reach);
    light.near = 1e-3;
    light.far = LIGHT_FAR;
    light.is_parallel = true;
    return light;
}

vec3 project(const projection *projection, vec3 point) {
    const basis *axes = &projection->axes;
    const vec3 offset = vec3_mul(vec3_sub(point, projection->eye), projection->to_radii);
    return vec3_of(vec3_dot(offset, axes->right) * projection->focal,
                   vec3_dot(offset, axes->down) * projection->focal, vec3_dot(offset, axes->forward));
}

bool projection_to_pixel(const projection *projection, vec3 point, vec3 *pixel) {
    const vec3 camera = project(projection, point);
    const double divisor = projection_divisor(projection, camera.z);
    *pixel = vec3_of(camera.x / divisor + projection->width / 2.0,
                     camera.y / divisor + projection->height / 2.0, camera.z);
    return camera.z >= projection->near;
}

vec3 projection_sight(const projection *projection, vec3 point) {
    return projection->is_parallel
               ? projection->axes.forward
               : vec3_unit(vec3_mul(vec3_sub(point, projection->eye), projection->to_radii));
}

vec3 unproject(const projection *projection, double pixel_x, double pixel_y, double depth) {
    const basis *axes = &projection->axes;
    const vec3 right = vec3_scale(axes->right, (pixel_x - projection->width / 2.0) / projection->focal);
    const vec3 down = vec3_scale(axes->down, (pixel_y - projection->height / 2.0) / projection->focal);
    const vec3 offset = vec3_add(vec3_scale(axes->forward, depth),
                                 vec3_scale(vec3_add(right, down), projection_divisor(projection, depth)));
    return vec3_add(projection->eye, vec3_div(offset, projection->to_radii));
}
