#include "mesh/grid/cell.h"

#include <string.h>

typedef struct polygon_corner {
    uint32_t vertex;
    unsigned sides; // a bit for each side of the cell that it lies on
} polygon_corner;

// Convex in u and v, but with corners in a line along a side.
typedef struct cell_polygon {
    size_t count;
    polygon_corner corners[MAX_CELL_VERTICES];
} cell_polygon;

static void add_corner(cell_polygon *shape, uint32_t vertex, unsigned sides) {
    if (vertex == NO_ANCHOR)
        return;
    if (shape->count > 0 && shape->corners[shape->count - 1].vertex == vertex)
        shape->corners[shape->count - 1].sides |= sides;
    else
        shape->corners[shape->count++] = (polygon_corner){vertex, sides};
}

// Shorter diagonals make better triangles. One along a side would make a triangle of no width, and one
// between two anchors may be welded to a diagonal elsewhere.
static double diagonal_cost(const grid_cell *cell, polygon_corner from, polygon_corner to) {
    const vec3 span =
        vec3_sub(piece_position(&cell->vertices[to.vertex]), piece_position(&cell->vertices[from.vertex]));
    const double length = vec3_length(vec3_div(span, cell->size));
    const bool joins_anchors = from.vertex < cell->anchor_count && to.vertex < cell->anchor_count;
    return ((from.sides & to.sides) ? 2 : 0) + joins_anchors + length / (1 + length);
}

// Cuts off one corner after another, and leaves the polygon empty.
static size_t clip_ears(const grid_cell *cell, cell_polygon *shape, piece_triangle *triangles) {
    polygon_corner *at = shape->corners;
    size_t left = shape->count;
    shape->count = 0;
    if (left > 1 && at[0].vertex == at[left - 1].vertex)
        at[0].sides |= at[--left].sides;
    size_t count = 0;
    for (; left >= 3; left--) {
        size_t ear = 0;
        double least = INFINITY;
        for (size_t k = 0; k < left; k++) {
            const double cost = diagonal_cost(cell, at[(k + left - 1) % left], at[(k + 1) % left]);
            ear = cost < least ? k : ear;
            least = fmin(least, cost);
        }
        triangles[count++] = (piece_triangle){
            {at[(ear + left - 1) % left].vertex, at[ear].vertex, at[(ear + 1) % left].vertex}};
        memmove(&at[ear], &at[ear + 1], (left - ear - 1) * sizeof *at);
    }
    return count;
}

// A cut that ends inside the cell parts nothing, so any triangles would bridge it.
static bool has_loose_cut(const grid_cell *cell) {
    int cuts = 0;
    bool has_rims = true;
    for (const cell_side *side = cell->sides; side < cell->sides + 4; side++) {
        cuts += side->is_cut;
        has_rims &= !side->is_cut || (side->rims[0] != NO_ANCHOR && side->rims[1] != NO_ANCHOR);
    }
    return cuts == 1 && !has_rims;
}

// Goes round the cell, from just after a cut to the same place. Each cut ends one polygon and starts the
// next.
size_t cell_triangulate(const grid_cell *cell, piece_triangle triangles[MAX_CELL_VERTICES]) {
    if (has_loose_cut(cell))
        return 0;
    unsigned last = 3;
    while (last > 0 && !cell->sides[last].is_cut)
        last--;
    cell_polygon shape = {0};
    if (cell->sides[last].is_cut)
        add_corner(&shape, cell->sides[last].rims[1], 1U << last);
    size_t count = 0;
    for (unsigned step = 1; step <= 4; step++) {
        const unsigned k = (last + step) % 4;
        const cell_side *side = &cell->sides[k];
        if (!side->is_hole)
            add_corner(&shape, side->corner, 1U << k | 1U << (k + 3) % 4);
        for (size_t n = 0; n < side->stitch_count && !side->is_cut; n++)
            add_corner(&shape, side->stitches[n], 1U << k);
        if (!side->is_cut)
            continue;
        add_corner(&shape, side->rims[0], 1U << k);
        if (!cell->is_bridged)
            count += clip_ears(cell, &shape, triangles + count);
        if (step < 4)
            add_corner(&shape, side->rims[1], 1U << k);
    }
    return count + clip_ears(cell, &shape, triangles + count);
}
