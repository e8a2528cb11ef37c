// Where the camera stands: as it was given, or so that the objects fill the picture.
#pragma once

#include "scene/box.h"
#include "scene/scene.h"

typedef struct camera {
    vec3 eye, target; // in the objects' own coordinates
    double fov;       // degrees
    bool is_parallel; // orthographic, with the height that `fov` gives at the target
} camera;

// What a camera has to fit, and into what.
typedef struct camera_subject {
    const box *box;
    size_t up_axis;
    double cube_edge; // of the largest cubes, which reach past the box
    const look *look;
} camera_subject;

// A direction given with y up, for either vertical.
static inline vec3 upright(size_t up_axis, double x, double up, double z) {
    return vec3_unit(up_axis == 1 ? vec3_of(x, up, z) : vec3_of(x, -z, up));
}

// `turn` is in degrees, about the vertical through the target.
camera camera_place(const camera_subject *subject, const viewpoint *asked, double turn);
