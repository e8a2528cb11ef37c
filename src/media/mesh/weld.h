// Finding where a grid's border meets itself: seams, as on a torus, and poles, as on a sphere.
#pragma once

#include "media/mesh/survey.h"

typedef struct mesh_welds {
    uint32_t *roots; // for each place on the border, the place whose point stands in for it
    bool *collapsed; // for each row, then each column: it is all one point, as at the tip of a cone
    bool closed;     // no border is left
    bool twisted;    // a seam joins the front to the back, as on a Möbius strip
} mesh_welds;

// Destroy it even if this fails.
wg_status mesh_welds_create(mesh_welds *welds, const mesh_grid *grid, const mesh_survey *survey,
                            wg_error *error);
void mesh_welds_destroy(mesh_welds *welds);
