// The eye's and the light's view of a shot.
#pragma once

#include "scene/shot.h"

// Unit vectors in the picture's proportions.
typedef struct basis {
    vec3 right, down, forward;
} basis;

// For a camera that looks along `forward`. Looking straight up or down, x points right.
basis basis_along(vec3 forward, vec3 up);

// Lengths are in radii of the shot's box.
typedef struct projection {
    vec3 eye; // in the objects' own coordinates
    basis axes;
    vec3 to_radii; // from the objects' own coordinates
    double focal;  // pixels for a unit of length at depth 1
    double near;
    double far; // where a parallel projection's depths end
    uint32_t width, height;
    bool is_parallel;
} projection;

// The light's depths run from 0 to this.
#define LIGHT_FAR 6.0

vec3 key_light_direction(const shot *shot);

projection eye_projection(const shot *shot);
projection light_projection(const shot *shot);

// What perspective divides by.
static inline double projection_divisor(const projection *projection, double depth) {
    return projection->is_parallel ? 1 : depth;
}

// Pixels from the picture's middle times the divisor, and depth.
vec3 project(const projection *projection, vec3 point);

// Pixels from the picture's top left corner, and depth. False if the point is behind the eye.
bool projection_to_pixel(const projection *projection, vec3 point, vec3 *pixel);

// The unit vector, in the picture's proportions, along which a point is seen.
vec3 projection_sight(const projection *projection, vec3 point);

vec3 unproject(const projection *projection, double pixel_x, double pixel_y, double depth);
