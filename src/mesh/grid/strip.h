// Building the triangles of a grid. Strip j is the row of cells between rows j and j + 1 of the points.
#pragma once

#include "mesh/grid/clip.h"
#include "mesh/grid/weld.h"
#include "mesh/mesh.h"

// A row's normals are complete once the strip above it is built, and a strip can be handed out once both its
// rows are. So three rows are alive at a time.
enum { LIVE_ROWS = 3 };

typedef struct vertex_state {
    vec3 normal; // summed over its triangles
    bool is_used, is_numbered;
    uint8_t walls; // that it lies beyond
} vertex_state;

typedef LIST(piece_triangle) triangle_list;

typedef struct strip_builder {
    const point_grid *grid;
    grid_rows rows;
    grid_outline outline;
    grid_welds welds;

    clipper clipper;

    // The outline's anchors, then a ring of rows, then the anchors that clipping adds.
    piece_vertex *vertices;
    vertex_state *states;
    uint32_t anchor_count, ring_size;
    size_t vertex_count, vertex_capacity;
    bool *is_cut; // for each cell of the strip

    // The first walk sums the anchors' normals, and fills in the report.
    bool is_first_walk;
    unsigned wants;
    key_map open_edges;
    mesh_report report;
} strip_builder;

static inline bool strip_is_anchor(const strip_builder *b, uint32_t vertex) {
    return vertex < b->anchor_count || vertex >= b->anchor_count + b->ring_size;
}

static inline const anchor *strip_anchor(const strip_builder *b, uint32_t vertex) {
    return &b->outline.anchors.items[vertex < b->anchor_count ? vertex : vertex - b->ring_size];
}

// Gives the ring its vertices, and each anchor that has none yet. False if memory runs out.
bool strip_make_vertices(strip_builder *b);

// The index of the vertex that stands for a point in one of the live rows.
static inline uint32_t strip_vertex(const strip_builder *b, uint32_t i, uint32_t j) {
    const uint32_t side = b->grid->side;
    if (!is_on_border(side, i, j)) {
        if (b->welds.collapsed[j])
            i = 0;
        else if (b->welds.collapsed[side + i])
            j = 0;
        else
            return b->anchor_count + j % LIVE_ROWS * side + i;
    }
    return b->outline.anchors.items[border_place(side, i, j)].parent;
}

// Brings row j + 1 to life, and replaces the list's triangles. Strips are built in order, from 0.
wg_status strip_build(strip_builder *b, uint32_t j, triangle_list *triangles, wg_error *error);
