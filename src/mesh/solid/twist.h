// The seam of a one-sided sheet, where a vertex has triangles that face opposite ways. Its normal can point
// out of the front of only some of them.
#pragma once

#include "core/list.h"
#include "media/mesh_source.h"
#include "mesh/key_map.h"

typedef struct triangle_corner {
    uint32_t triangle; // counted through the whole walk
    uint32_t corner;
} triangle_corner;

typedef LIST(triangle_corner) corner_list;

// Start from {0}.
typedef struct twist_finder {
    uint32_t triangles;
    key_map sides;
    LIST(struct fan_corner) corners;
} twist_finder;

wg_status twist_add(twist_finder *finder, const mesh_piece *piece, wg_error *error);

// Lists, in order, the corners whose normal points out of their triangle's back. It goes by how the triangles
// are joined, so the two faces of a solid meet up even where the sheet is pinched.
wg_status twist_list_back_corners(twist_finder *finder, corner_list *corners, wg_error *error);

void twist_free(twist_finder *finder);
