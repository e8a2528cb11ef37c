// The eye's and the light's view of a scene.
#pragma once

#include "render/scene.h"
#include "shaders/shared.h"

// Directions are unit vectors in the picture's proportions, and lengths are in radii of the surface.
typedef struct projection {
    vec3 eye; // in the surface's own coordinates
    vec3 right, down, forward;
    vec3 to_radii; // from the surface's own coordinates
    double focal;  // pixels for a unit of length at depth 1
    double near;
    uint32_t width, height;
    bool is_parallel;
} projection;

// The light's depths run from 0 to this.
#define LIGHT_FAR 6.0

// Fills in the eye and the target where they are NULL, so as to frame the surface.
camera camera_place(const render_scene *scene, const double *eye, const double *target, double fov);
camera camera_turn(const render_scene *scene, camera camera, double degrees);

// A direction given with y up, for this scene's own vertical.
vec3 scene_direction(const render_scene *scene, double x, double up, double z);
vec3 key_light_direction(const render_scene *scene);

projection eye_projection(const render_scene *scene);
projection light_projection(const render_scene *scene);

// Pixels from the picture's middle times depth, and depth.
vec3 project(const projection *projection, vec3 point);
vec3 unproject(const projection *projection, double pixel_x, double pixel_y, double depth);

View view_of(const render_scene *scene, const projection *projection);

static inline float4 float4_of(vec3 v, double w) {
    return (float4){(float)v.x, (float)v.y, (float)v.z, (float)w};
}
