// Finding where a grid's border meets itself: seams, as on a torus, and poles, as on a sphere.
#pragma once

#include "media/mesh/survey.h"

typedef struct mesh_welds {
    uint32_t *roots; // for each place on the border, the place whose point stands in for it
    bool twisted;    // a seam joins the front to the back, as on a Möbius strip
} mesh_welds;

// Fills in `welds`, whose `roots` has room for border_length places.
wg_status mesh_weld(const mesh_grid *grid, const vec3 *border, mesh_welds *welds, wg_error *error);
