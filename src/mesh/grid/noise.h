// How near two points must be to count as one.
#pragma once

#include "mesh/grid/anchors.h"

typedef struct noise {
    vec3 absolute;   // on each axis
    double relative; // to a coordinate's own size
} noise;

// `anchors` starts with the border.
noise noise_measure(const point_grid *grid, const anchor_list *anchors);

// The distance in units of noise. NaN at a hole.
double noise_distance(const noise *noise, vec3 a, vec3 b);

// Something to be sorted by where it lies, so that what is near it can be found.
typedef struct sorted_item {
    double key;
    uint32_t index;
} sorted_item;

// Where a point lies, in units of absolute noise, along a line that no seam is likely to cross squarely.
double noise_key(const noise *noise, vec3 point);

void sort_items(sorted_item *items, size_t count);

// The first of the sorted items whose key is at least this.
size_t search_items(const sorted_item *items, size_t count, double key);
