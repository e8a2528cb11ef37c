// The vertices that last from one walk to the next, because a weld may join any of them: first the border's,
// by their place, and then those that lie between samples.
#pragma once

#include "core/list.h"
#include "mesh/grid/grid.h"

#define NO_ANCHOR UINT32_MAX

typedef struct anchor {
    vec3 point;
    uv place;
    uint32_t parent; // itself, unless it is welded to another
} anchor;

typedef LIST(anchor) anchor_list;

// NO_ANCHOR if memory runs out.
static inline uint32_t anchor_add(anchor_list *anchors, vec3 point, uv place) {
    const uint32_t index = (uint32_t)anchors->count;
    LIST_ADD(*anchors, (anchor){point, place, index});
    return anchors->failed ? NO_ANCHOR : index;
}

// The anchor that stands in for all that are welded to this one.
static inline uint32_t anchor_root(const anchor_list *anchors, uint32_t index) {
    anchor *all = anchors->items;
    for (; all[index].parent != index; index = all[index].parent)
        all[index].parent = all[all[index].parent].parent;
    return index;
}

static inline void anchor_weld(const anchor_list *anchors, uint32_t kept, uint32_t other) {
    if (!is_hole(anchors->items[kept].point) && !is_hole(anchors->items[other].point))
        anchors->items[anchor_root(anchors, other)].parent = anchor_root(anchors, kept);
}
