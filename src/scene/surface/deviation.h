// How far a point from the device is from the true one, judged by what a picture shows.
#pragma once

#include "scene/surface/reference.h"

// About a pixel, as a share of the box.
#define VISIBLE_SHARE 1e-3

// As a share of the field of view. It is infinite if just one of the two is a hole, and 0 if neither would be
// in the picture. A height field's other two coordinates do not count, since pictures place them exactly.
double deviation(const surface *surface, const field_of_view *field, vec3 found, vec3 exact);

// Whether the surface passes through `found` right beside this grid point. Then the point has only slipped
// along a steep slope or across a jump, which no picture shows.
bool lies_nearby(const surface_moment *moment, const field_of_view *field, const uint32_t index[2],
                 vec3 found);

// Whether rounding may put the reference itself visibly out near this grid point.
bool is_beyond_doubles(const surface_moment *moment, const field_of_view *field, const uint32_t index[2]);
