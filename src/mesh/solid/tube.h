// A tube round a line of points.
#pragma once

#include "mesh/solid/lathe.h"

typedef struct tube_point {
    vec3 at;
    uint8_t color[3];
} tube_point;

// There are at least two points, and no two neighbours are equal. A loop's last point is its first again;
// any other tube has flat ends. Returns the length over which it bends more tightly than its radius.
double tube_add(lathe *out, const tube_point *points, size_t count, bool is_loop, double radius);
