#include "scene/surface/tiles.h"

#include "core/number.h"
#include "scene/surface/reference.h"

// Each tile is a draw, and each try a bound of the formula, so a sheet has at most about this many a side.
enum { MOST_TILES_ACROSS = 32, MOST_WHILE_MOVING = 16 };

// The margin covers what floats make of a point on the tile's edge.
static bool is_smooth(const surface *surface, const tile *tile) {
    const uint32_t firsts[2] = {tile->first_column, tile->first_row};
    const uint32_t counts[2] = {tile->columns, tile->rows};
    double low[2];
    double high[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double from = surface_coordinate(surface, axis, firsts[axis]);
        const double to = surface_coordinate(surface, axis, firsts[axis] + counts[axis]);
        const double margin = fabs(surface_step(surface, axis)) / 16;
        low[axis] = fmin(from, to) - margin;
        high[axis] = fmax(from, to) + margin;
    }
    formula_bounds outputs[3];
    formula_bound(surface->parts[0].evaluator, low, high, outputs);
    return (outputs[0].flags | outputs[1].flags | outputs[2].flags) == 0;
}

// Halves that turn out alike are joined again.
static void add_tiles(tiling *tiling, const surface *surface, tile whole, uint32_t least_side) {
    whole.is_smooth = is_smooth(surface, &whole);
    const size_t first = tiling->list.count;
    if (!whole.is_smooth && MAX(whole.columns, whole.rows) > least_side) {
        tile halves[2] = {whole, whole};
        if (whole.columns > whole.rows) {
            halves[1].first_column += halves[0].columns /= 2;
            halves[1].columns -= halves[0].columns;
        } else {
            halves[1].first_row += halves[0].rows /= 2;
            halves[1].rows -= halves[0].rows;
        }
        add_tiles(tiling, surface, halves[0], least_side);
        add_tiles(tiling, surface, halves[1], least_side);
        const tile *added = tiling->list.items;
        if (tiling->list.count != first + 2 || added[first].is_smooth != added[first + 1].is_smooth)
            return;
        whole.is_smooth = added[first].is_smooth;
        tiling->list.count = first;
    }
    LIST_ADD(tiling->list, whole);
}

wg_status tiling_update(tiling *tiling, const surface *surface, double time, wg_error *error) {
    const bool moves = surface_uses_time(surface);
    const uint64_t still = hash64(hash64(surface->shape_id ^ surface->resolution) ^ surface->sampling);
    const uint64_t id = moves ? hash_bytes(still, &time, sizeof time) : still;
    if (tiling->id == id)
        return WG_OK;
    const uint32_t side = surface->resolution - 1;
    const uint32_t least_side = divide_up(side, moves ? MOST_WHILE_MOVING : MOST_TILES_ACROSS);
    tiling->list.count = 0;
    tiling->list.failed = false;
    formula_evaluator_set(surface->parts[0].evaluator, time, surface->param_values);
    add_tiles(tiling, surface, (tile){.columns = side, .rows = side}, MAX(least_side, 2));
    tiling->id = tiling->list.failed ? 0 : id;
    return tiling->list.failed ? fail_memory(error) : WG_OK;
}
