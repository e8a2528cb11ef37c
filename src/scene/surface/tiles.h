// Splitting a sheet's cells into tiles, by whether a rim, a jump or a pole may pass through them. Looking for
// those costs many times more than drawing, and most tiles need none of it.
#pragma once

#include "core/list.h"
#include "scene/surface/surface.h"

typedef struct tile {
    uint32_t first_column, first_row, columns, rows;
    bool is_smooth;
} tile;

// Start from {0}, and free `list.items`.
typedef struct tiling {
    LIST(tile) list;
    uint64_t id; // of what it was made for
} tiling;

// For a surface of one formula. It keeps the tiles that it has if they still hold.
wg_status tiling_update(tiling *tiling, const surface *surface, double time, wg_error *error);
