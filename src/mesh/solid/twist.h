// The seam of a one-sided sheet, where a vertex has triangles that face opposite ways. Its normal can point
// out of the front of only some of them.
#pragma once

#include "mesh/edges.h"

typedef struct triangle_corner {
    uint32_t triangle; // counted through the whole walk
    uint32_t corner;
} triangle_corner;

typedef LIST(triangle_corner) corner_list;

// Lists, in order, the corners whose normal points out of their triangle's back. It goes by how the triangles
// are joined, so the two faces of a solid meet up even where the sheet is pinched.
wg_status twist_find_back_corners(const mesh_source *sheet, const edge_census *census,
                                  const wg_progress *progress, corner_list *corners, wg_error *error);
