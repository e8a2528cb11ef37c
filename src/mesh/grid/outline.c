#include "mesh/grid/outline.h"

// Sums over the grid's cells.
typedef struct facing {
    double volume;       // of the cones from the middle of the box, signed
    double upward, seen; // the area seen from above: signed, and not
} facing;

static void add_strip(const point_grid *grid, const vec3 *below, const vec3 *above, facing *sums) {
    const vec3 middle = vec3_scale(vec3_add(grid->lower, grid->upper), 0.5);
    for (uint32_t i = 0; i + 1 < grid->side; i++) {
        const vec3 a = below[i];
        const vec3 b = below[i + 1];
        const vec3 c = above[i + 1];
        const vec3 d = above[i];
        const vec3 area = vec3_cross(vec3_sub(c, a), vec3_sub(d, b));
        if (is_hole(area))
            continue;
        const vec3 centre = vec3_scale(vec3_add(vec3_add(a, b), vec3_add(c, d)), 0.25);
        sums->volume += vec3_dot(area, vec3_sub(centre, middle));
        sums->upward += area.at[grid->up_axis];
        sums->seen += fabs(area.at[grid->up_axis]);
    }
}

// A surface that hardly overlaps itself when seen from above faces up. Any other faces outward.
static bool is_inside_out(const facing *sums) {
    return fabs(sums->upward) > 0.9 * sums->seen ? sums->upward < 0 : sums->volume < 0;
}

static void widen(vec3 *spread, vec3 first, vec3 point) {
    for (int axis = 0; axis < 3; axis++) {
        const double distance = fabs(point.at[axis] - first.at[axis]);
        if (distance > spread->at[axis] || isnan(distance))
            spread->at[axis] = distance;
    }
}

static void add_row(grid_outline *outline, const point_grid *grid, uint32_t j, const vec3 *row) {
    const uint32_t side = grid->side;
    anchor *border = outline->anchors.items;
    for (uint32_t i = 0; i < side; i++) {
        outline->holes += is_hole(row[i]) || walls_passed(&grid->walls, row[i]);
        if (is_on_border(side, i, j))
            border[border_place(side, i, j)] =
                (anchor){row[i], grid_place(grid, i, j), border_place(side, i, j)};
        widen(&outline->spreads[j], row[0], row[i]);
        widen(&outline->spreads[side + i], border[border_place(side, i, 0)].point, row[i]);
    }
}

wg_status outline_trace(grid_outline *outline, grid_rows *rows, const wg_progress *progress,
                        wg_error *error) {
    const point_grid *grid = rows->grid;
    outline->spreads = calloc((size_t)2 * grid->side, sizeof(vec3));
    if (!outline->spreads || !LIST_RESERVE(outline->anchors, border_length(grid->side)))
        return fail_memory(error);
    outline->anchors.count = border_length(grid->side);
    facing sums = {0};
    for (uint32_t j = 0; j < grid->side; j++) {
        TRY(progress_report(progress, (double)j / grid->side, error));
        TRY(rows_reach(rows, j, error));
        add_row(outline, grid, j, rows_at(rows, j));
        cuts_add_row(&outline->cuts, &outline->anchors, rows, j);
        if (j > 0)
            add_strip(grid, rows_at(rows, j - 1), rows_at(rows, j), &sums);
    }
    outline->inside_out = is_inside_out(&sums);
    return outline->anchors.failed || outline->cuts.all.failed ? fail_memory(error) : WG_OK;
}

void outline_free(grid_outline *outline) {
    free(outline->anchors.items);
    free(outline->cuts.all.items);
    free(outline->spreads);
    *outline = (grid_outline){0};
}
