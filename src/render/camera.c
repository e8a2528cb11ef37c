#include "render/camera.h"

#include "core/number.h"

#include <float.h>

static double radians(double degrees) {
    return degrees * (M_PI / 180);
}

vec3 scene_direction(const render_scene *scene, double x, double up, double z) {
    return vec3_unit(scene->surface.up == WG_UP_Y ? vec3_of(x, up, z) : vec3_of(x, -z, up));
}

vec3 key_light_direction(const render_scene *scene) {
    return scene_direction(scene, -1, 2, 1);
}

static double cube_edge(const render_scene *scene) {
    return scene_is_sheet(scene) ? 0 : framing_cube_edge(&scene->framing, &scene->surface);
}

// A sphere that fits looks the same size from every side, so an orbit never crops the surface.
static double framing_distance(const render_scene *scene, double fov) {
    const framing *framing = &scene->framing;
    const vec3 size = vec3_mul(vec3_sub(framing->upper, framing->lower), framing->scale);
    // A round surface fills its sphere, so it needs more of a margin; the axes need room for their labels.
    const double radius = scene->axes ? fmax(0.57 * vec3_length(size), 1.14 * framing->radius)
                                      : fmax(1.04 * framing->radius, 0.58 * vec3_largest(size));
    const double narrowest = atan(tan(radians(fov) / 2) * fmin(1, (double)scene->width / scene->height));
    return fmax(radius, 0.8 * radius + 0.9 * cube_edge(scene)) / sin(narrowest);
}

camera camera_place(const render_scene *scene, const double *eye, const double *target, double fov) {
    camera placed = {.target = target ? vec3_load(target) : framing_middle(&scene->framing), .fov = fov};
    const vec3 away = vec3_scale(scene_direction(scene, 2.6, 2.2, 3.4), framing_distance(scene, fov));
    placed.eye = eye ? vec3_load(eye) : vec3_add(placed.target, vec3_div(away, scene->framing.scale));
    return placed;
}

camera camera_turn(const render_scene *scene, camera camera, double degrees) {
    const double turn = remainder(degrees, 360);
    if (turn == 0)
        return camera;
    const vec3 away = vec3_mul(vec3_sub(camera.eye, camera.target), scene->framing.scale);
    const vec3 turned = vec3_rotate(away, scene_direction(scene, 0, 1, 0), radians(turn));
    camera.eye = vec3_add(camera.target, vec3_div(turned, scene->framing.scale));
    return camera;
}

static projection looking_along(const render_scene *scene, vec3 forward) {
    vec3 right = vec3_cross(forward, scene_direction(scene, 0, 1, 0));
    // Looking straight up or down, x points right.
    right = vec3_length(right) > 1e-12 ? vec3_unit(right) : vec3_of(1, 0, 0);
    return (projection){.right = right,
                        .down = vec3_cross(forward, right),
                        .forward = forward,
                        .to_radii = vec3_scale(scene->framing.scale, 1 / scene->framing.radius)};
}

static vec3 line_of_sight(const render_scene *scene) {
    const vec3 sight = vec3_mul(vec3_sub(scene->camera.target, scene->camera.eye), scene->framing.scale);
    return vec3_scale(sight, 1 / scene->framing.radius);
}

projection eye_projection(const render_scene *scene) {
    const vec3 sight = line_of_sight(scene);
    projection eye = looking_along(scene, vec3_unit(sight));
    eye.eye = scene->camera.eye;
    eye.width = scene->width;
    eye.height = scene->height;
    eye.focal = scene->height / (2 * tan(radians(scene->camera.fov) / 2));
    const double edge = framing_cube_edge(&scene->framing, &scene->surface) / scene->framing.radius;
    eye.near = fmax(fmin(edge, vec3_length(sight)) / 256, 1e-12);
    return eye;
}

// The map covers the whole surface; in a close-up, just the target's surroundings, for finer shadows.
projection light_projection(const render_scene *scene) {
    projection light = looking_along(scene, vec3_scale(key_light_direction(scene), -1));
    const double whole = 1.1 + cube_edge(scene) / scene->framing.radius;
    const double reach = fmin(fmax(2 * vec3_length(line_of_sight(scene)), whole / 64), whole);
    vec3 to_target =
        vec3_mul(vec3_sub(scene->camera.target, framing_middle(&scene->framing)), light.to_radii);
    to_target = vec3_sub(to_target, vec3_scale(light.forward, vec3_dot(to_target, light.forward)));
    const double shift = fmin(1, (whole - reach) / fmax(vec3_length(to_target), 1e-30));
    const vec3 from_middle = vec3_sub(vec3_scale(to_target, shift), vec3_scale(light.forward, LIGHT_FAR / 2));

    light.eye = vec3_add(framing_middle(&scene->framing), vec3_div(from_middle, light.to_radii));
    light.width = light.height = MIN(MAX(MIN(scene->width, scene->height) / 64 * 80, 320), 4096);
    light.focal = light.width / (2 * reach);
    light.near = 1e-3;
    light.is_parallel = true;
    return light;
}

vec3 project(const projection *projection, vec3 point) {
    const vec3 offset = vec3_mul(vec3_sub(point, projection->eye), projection->to_radii);
    return vec3_of(vec3_dot(offset, projection->right) * projection->focal,
                   vec3_dot(offset, projection->down) * projection->focal,
                   vec3_dot(offset, projection->forward));
}

vec3 unproject(const projection *projection, double pixel_x, double pixel_y, double depth) {
    const vec3 right = vec3_scale(projection->right, (pixel_x - projection->width / 2.0) / projection->focal);
    const vec3 down = vec3_scale(projection->down, (pixel_y - projection->height / 2.0) / projection->focal);
    const vec3 offset = vec3_scale(vec3_add(projection->forward, vec3_add(right, down)), depth);
    return vec3_add(projection->eye, vec3_div(offset, projection->to_radii));
}

// Points are rounded to floats, which would open cracks between cubes that should touch, unless the edge is a
// power of two. Half a float's last place closes them.
static vec3 half_edge(const render_scene *scene) {
    const framing *framing = &scene->framing;
    vec3 half;
    for (size_t axis = 0; axis < 3; axis++) {
        const double exact = framing_cube_edge(framing, &scene->surface) / 2 / framing->scale.at[axis];
        const double rounding =
            fmax(fabs(framing->lower.at[axis]), fabs(framing->upper.at[axis])) * FLT_EPSILON / 2;
        const bool on_lattice = exact == ldexp(1, ilogb(exact)) && exact > rounding;
        half.at[axis] = on_lattice ? exact : exact + rounding;
    }
    return half;
}

static double reach_along(vec3 row, vec3 half) {
    return fabs(row.x) * half.x + fabs(row.y) * half.y + fabs(row.z) * half.z;
}

View view_of(const render_scene *scene, const projection *projection) {
    const vec3 to_x = vec3_scale(vec3_mul(projection->right, projection->to_radii), projection->focal);
    const vec3 to_y = vec3_scale(vec3_mul(projection->down, projection->to_radii), projection->focal);
    const vec3 to_depth = vec3_mul(projection->forward, projection->to_radii);
    const vec3 pixel_to_radii = vec3_scale(projection->to_radii, projection->focal);
    const vec3 half = half_edge(scene);
    const vec3 reach = vec3_of(reach_along(to_x, half), reach_along(to_y, half), reach_along(to_depth, half));
    const float4 eye = float4_of(projection->eye, 0);
    return (View){
        .eye = eye,
        .eye_rest = float4_of(vec3_sub(projection->eye, vec3_of(eye.x, eye.y, eye.z)), 0),
        .to_x = float4_of(to_x, 0),
        .to_y = float4_of(to_y, 0),
        .to_depth = float4_of(to_depth, 0),
        .forward = float4_of(vec3_div(projection->forward, projection->to_radii), 0),
        .right = float4_of(vec3_div(projection->right, pixel_to_radii), 0),
        .down = float4_of(vec3_div(projection->down, pixel_to_radii), 0),
        .half_edge =
            float4_of(half, framing_cube_edge(&scene->framing, &scene->surface) / scene->framing.radius),
        .cube_reach = float4_of(reach, 0),
        .to_radii = float4_of(projection->to_radii, 0),
        .rounding = float4_of(vec3_scale(vec3_of(projection->focal, projection->focal, 1), 1e-6), 0),
        .half_width = (float)projection->width / 2,
        .half_height = (float)projection->height / 2,
        .width = projection->width,
        .resolution = scene->surface.resolution,
        .near = (float)projection->near,
        .perspective = projection->is_parallel ? 0 : 1,
        .z_base = projection->is_parallel ? 1 : (float)projection->near,
        .z_slope = projection->is_parallel ? (float)(-1 / LIGHT_FAR) : 0,
        // A shadow map of gaps between tiny cubes would have moire of its own.
        .jitter = (projection->is_parallel ? scene->method == WG_METHOD_COMPUTE : scene->samples > 1) ? 1 : 0,
        .pixel_size = (float)(1 / projection->focal),
    };
}
