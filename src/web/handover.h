// What the program that writes a page and the module inside it agree on.
#pragma once

#include "scene/shot.h"

// The most points or cells each way that a phone still draws at a fair rate.
static inline uint32_t page_most_resolution(const shape *shape) {
    if (shape_is_implicit(shape))
        return shape_is_sheet(shape) ? WG_MAX_RESOLUTION : 1024;
    return shape_is_sheet(shape) && surface_may_have(&shape->surface) ? 256 : 512;
}

// An object whose points a browser cannot compute, as it was at one time. Its points follow, three floats
// each. Every member has the same place in WebAssembly as in a 64-bit program.
typedef struct still {
    char name[208]; // of the object
    uint64_t size;  // with all that follows; a multiple of 8
    uint32_t columns, rows;
    extent extent;
} still;

static inline const float *still_points(const still *still) {
    return (const float *)(still + 1);
}
