// Closing a seam whose two sides are sampled at different places, as a Klein bottle's may be. Each side gains
// the points of the other, so that their edges come to match.
#pragma once

#include "mesh/grid/noise.h"

enum { MAX_STITCHES = 15 }; // in one edge

// An extra point in the border's edge from place `edge` to the next.
typedef struct stitch {
    uint32_t edge;
    double share;
    uint32_t anchor;
} stitch;

// In the order of the border.
typedef LIST(stitch) stitch_list;

// `is_open` says which edges of the border have no partner yet. The grid must have a formula.
wg_status stitches_find(stitch_list *stitches, anchor_list *anchors, const point_grid *grid,
                        const noise *noise, const bool *is_open, wg_error *error);

// Points to the first in an edge, and returns how many it has.
size_t stitches_in_edge(const stitch_list *stitches, uint32_t edge, const stitch **first);
