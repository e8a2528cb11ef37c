// Pairing the edges of a mesh as its pieces go by. Memory follows the number of edges that still wait for
// their partner.
#pragma once

#include "core/list.h"
#include "media/mesh_source.h"
#include "mesh/key_map.h"

// `from` and `to` are the numbers of its vertices, in the order of its triangle.
typedef struct mesh_edge {
    uint32_t from, to;
    uint32_t triangle; // counted through the whole walk
} mesh_edge;

// Start from {0}. It takes up to 2^31 triangles.
typedef struct edge_census {
    mesh_edge *recent; // most edges meet their partner here, which is quicker than in the map
    key_map waiting;
    uint32_t triangles;
    LIST(mesh_edge) open; // those with one triangle, in its order. Filled by census_finish
} edge_census;

wg_status census_add(edge_census *census, const mesh_piece *piece, wg_error *error);
wg_status census_finish(edge_census *census, wg_error *error);
void census_free(edge_census *census);
