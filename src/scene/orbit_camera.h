// The camera of the window and the page: it circles a target, pans, and closes in on a point.
#pragma once

#include "core/error.h"
#include "core/vec3.h"

// Points are in the objects' own coordinates. Angles and distances are those of the picture, where each
// axis is stretched.
typedef struct orbit_camera {
    vec3 eye, target;
    vec3 up;      // a unit axis
    vec3 stretch; // of each axis
    double fov;   // vertical, in degrees
    bool is_parallel;
} orbit_camera;

// A place in the picture, right and up from its middle, in units of its height.
typedef struct picture_offset {
    double right, up;
} picture_offset;

// Moves the eye anticlockwise about the vertical through the target, then upward, stopping short of the
// poles.
void orbit_camera_turn(orbit_camera *camera, double around_radians, double upward_radians);

// What is as far away as the target follows the pointer.
void orbit_camera_pan(orbit_camera *camera, picture_offset moved);

// The point at the target's depth that shows at `place`.
vec3 orbit_camera_point_at(const orbit_camera *camera, picture_offset place);

// How far a point is in front of the eye.
double orbit_camera_depth(const orbit_camera *camera, vec3 point);

// Multiplies the distance to `anchor` by `factor`, but not past the limits on its depth. The anchor keeps its
// place in the picture, and the target moves to its depth, so that later turns circle what was zoomed to.
void orbit_camera_zoom(orbit_camera *camera, vec3 anchor, double factor, double nearest, double farthest);
