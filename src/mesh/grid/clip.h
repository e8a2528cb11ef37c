// Clipping a grid's triangles to the walls of the box. Where an edge crosses a wall, it gains an anchor that
// both its triangles share.
#pragma once

#include "mesh/grid/anchors.h"
#include "mesh/key_map.h"

// Each wall can add half as many corners again.
enum { MAX_CLIPPED_CORNERS = 32 };

typedef struct clip_corner {
    uint32_t id; // in the whole grid
    vec3 point;
    uv place; // in the triangle's own cell, since a vertex on a seam has two
} clip_corner;

typedef struct clip_polygon {
    size_t count;
    clip_corner corners[MAX_CLIPPED_CORNERS];
} clip_polygon;

typedef struct crossing {
    uint32_t anchor; // NO_ANCHOR if it is at the edge's inner end
    double share;    // of the edge, from that end
} crossing;

// Zero the rest.
typedef struct clipper {
    const point_grid *grid;
    anchor_list *anchors;
    uint32_t first_id; // a new anchor's id is its index plus this
    LIST(crossing) crossings;
    key_map found[WALLS]; // from the ids of an edge's ends to its crossing
} clipper;

// Leaves the part that is inside the box, which may have fewer than three corners.
void clip_to_walls(clipper *clip, clip_polygon *shape);

bool clipper_has_failed(const clipper *clip);
void clipper_free(clipper *clip);
