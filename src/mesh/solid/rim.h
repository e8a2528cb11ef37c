// The wall that joins a solid's two layers along the open edges of its sheet.
#pragma once

#include "mesh/edges.h"

// The two layers' ends of an open edge: front from, front to, back from, back to. The sheet's vertex n has
// the numbers 2n and 2n + 1.
typedef struct rim_panel {
    piece_vertex corners[4];
} rim_panel;

typedef struct rim {
    bool has_hard_edges; // panels have vertices of their own, which shade better but are not joined by number
    uint64_t vertices, triangles; // that it adds
    LIST(rim_panel) panels;       // filled in each walk
} rim;

// Counts, and makes room for a panel on each open edge.
wg_status rim_open(rim *made, const edge_census *edges, bool has_hard_edges, wg_error *error);

// Its own vertices are numbered from `first_number`.
wg_status rim_hand_out(const rim *self, uint32_t first_number, const mesh_sink *sink, wg_error *error);

void rim_close(rim *made);
