// Finding the scale that gives a mesh a certain longest side. Each vertex lies at scale × point + offset,
// where the offset comes from a thickness or a base and does not grow with the scale.
#pragma once

#include "core/vec3.h"

enum { REACH_BINS = 8192 };

typedef struct reach_entry {
    double point, offset;
} reach_entry;

// For each of the six directions and each small range of offsets, the vertex that reaches farthest.
typedef struct mesh_reach {
    double longest_offset;
    reach_entry farthest[6][REACH_BINS];
} mesh_reach;

// NULL if memory runs out. Free it with `free`.
mesh_reach *reach_create(double longest_offset);

// For a point whose vertices have offsets from `least` to `most` on each axis.
void reach_add(mesh_reach *reach, vec3 point, vec3 least, vec3 most);

// Both must have been created alike.
void reach_merge(mesh_reach *reach, const mesh_reach *other);

// 0 if no scale gives that length: the offsets alone are longer, or there is just one point.
double reach_find_scale(const mesh_reach *reach, double length);
