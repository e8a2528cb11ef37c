// Sharp edges and corners, which lie where the tangent planes of nearby vertices meet.
#pragma once

#include "mesh/implicit/brick.h"

// Normals that are 16 degrees or more apart may have a crease between them.
static inline bool may_be_creased(const brick_vertex *a, const brick_vertex *b) {
    return vec3_dot(a->normal, b->normal) < 0.96 && a->is_true && b->is_true;
}

typedef struct sharp_search {
    const brick_vertex *const *vertices;
    size_t count;
    vec3 start;    // the point that a smooth mesh would have
    int wall_axis; // the result keeps this coordinate of `start`; or -1
    int planes;    // how many must meet: 2 for an edge, 3 for a corner
} sharp_search;

// The point nearest to the start where the planes meet. False unless the formula shows that it is on the
// surface, which tells a crease from a tight bend.
bool sharp_find(const probe *probe, const sharp_search *search, brick_vertex *found);

// The mean of the normals, or the first where they cancel.
vec3 mean_normal(const brick_vertex *const *vertices, size_t count);
