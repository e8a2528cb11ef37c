// The edges of the grid along which the surface does not run all the way: it ends at the edge of its domain,
// or runs off to infinity.
#pragma once

#include "mesh/grid/anchors.h"
#include "mesh/grid/rows.h"

// Edges lead from the point (i, j) to the next in u or in v, and are numbered row by row.
typedef enum edge_axis { ALONG_U, ALONG_V } edge_axis;

static inline uint32_t edge_number(uint32_t side, uint32_t i, uint32_t j, edge_axis axis) {
    return 2 * (j * side + i) + axis;
}

// An edge to a hole is listed only if more than that is known of it.
typedef struct cut {
    uint32_t edge;
    uint32_t
        rims[2]; // the anchors where the surface ends, coming from its start and from its end; or NO_ANCHOR
    bool is_infinite;
    bool is_doubtful; // coarsely sampled ripples would look the same
} cut;

typedef struct cut_list {
    LIST(cut) all; // in the order of their edges
    bool is_rough; // there were too many rims to find them all
} cut_list;

// Adds the cuts in the edges that start in this row, which `rows` must have reached.
void cuts_add_row(cut_list *cuts, anchor_list *anchors, const grid_rows *rows, uint32_t j);

void cuts_drop_doubtful(cut_list *cuts);

// The index of the first cut in this edge or a later one.
size_t cuts_search(const cut_list *cuts, uint32_t edge);

// NULL if the edge is not listed.
const cut *cuts_find(const cut_list *cuts, uint32_t edge);
