// Vectors of doubles: a camera that closes in on one cube in a million needs more than floats hold.
#pragma once

#include <math.h>

typedef union vec3 {
    struct {
        double x, y, z;
    };
    double at[3];
} vec3;

static inline vec3 vec3_of(double x, double y, double z) {
    return (vec3){.at = {x, y, z}};
}

static inline vec3 vec3_load(const double v[3]) {
    return vec3_of(v[0], v[1], v[2]);
}

static inline vec3 vec3_load_floats(const float v[3]) {
    return vec3_of(v[0], v[1], v[2]);
}

// Stands for a point that is undefined.
static inline vec3 vec3_hole(void) {
    return vec3_of(NAN, NAN, NAN);
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return vec3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return vec3_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 vec3_mul(vec3 a, vec3 b) {
    return vec3_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec3 vec3_div(vec3 a, vec3 b) {
    return vec3_of(a.x / b.x, a.y / b.y, a.z / b.z);
}

static inline vec3 vec3_scale(vec3 a, double factor) {
    return vec3_of(a.x * factor, a.y * factor, a.z * factor);
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline double vec3_largest(vec3 a) {
    return fmax(a.x, fmax(a.y, a.z));
}

static inline vec3 vec3_unit(vec3 a) {
    return vec3_scale(a, 1 / vec3_length(a));
}

// Turns `a` anticlockwise about a unit axis.
static inline vec3 vec3_rotate(vec3 a, vec3 axis, double radians) {
    const vec3 along = vec3_scale(axis, vec3_dot(a, axis));
    const vec3 across = vec3_scale(vec3_sub(a, along), cos(radians));
    return vec3_add(vec3_add(along, across), vec3_scale(vec3_cross(axis, a), sin(radians)));
}
