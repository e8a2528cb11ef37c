#include "render/draw/surface/pieces.h"

#include "core/number.h"

static uint64_t region_size(const region *region) {
    return (uint64_t)region->columns * region->rows;
}

void pieces_start(pieces *pieces, const surface_points *points, uint64_t most_cubes, bool whole_rows) {
    const uint32_t columns = points->surface.resolution - points->is_sheet;
    const uint32_t rows = surface_side(&points->surface, 1) - points->is_sheet;
    *pieces = (struct pieces){.points = points,
                              .most_cubes = most_cubes,
                              .whole_rows = whole_rows,
                              .waiting = {{.columns = columns, .rows = rows}},
                              .waiting_count = 1,
                              .total = (uint64_t)columns * rows};
}

// Keeps the first `rows` rows, or else half the columns, and leaves the rest waiting.
static void split_off(pieces *pieces, region *kept, uint32_t rows) {
    region rest = *kept;
    if (rows < kept->rows) {
        kept->rows = rows;
        rest.first_row += rows;
        rest.rows -= rows;
    } else {
        kept->columns = divide_up(kept->columns, 2);
        rest.first_column += kept->columns;
        rest.columns -= kept->columns;
    }
    if (region_size(&rest) > 0)
        pieces->waiting[pieces->waiting_count++] = rest;
}

static void halve(pieces *pieces, region *kept) {
    const bool across_rows = pieces->whole_rows || kept->rows >= kept->columns;
    split_off(pieces, kept, across_rows ? divide_up(kept->rows, 2) : kept->rows);
}

static bool visits_every_cube(const pieces *pieces, const region *region) {
    return pieces->points->source != WG_SOURCE_DESCENT || region->by_force;
}

static bool overflowed_before(const overflows *overflows, const region *taken) {
    for (uint32_t k = 0; overflows && k < overflows->count; k++) {
        const region *known = &overflows->regions[k];
        if (known->first_column == taken->first_column && known->first_row == taken->first_row &&
            known->columns == taken->columns && known->rows == taken->rows)
            return true;
    }
    return false;
}

static region take_region(pieces *pieces) {
    const grid_bands *bands = &pieces->points->bands;
    region taken = pieces->waiting[--pieces->waiting_count];
    const grid_band *band = bands->count ? bands_find(bands, taken.first_row) : NULL;
    if (band && taken.first_row + taken.rows > band->end_row)
        split_off(pieces, &taken, band->end_row - taken.first_row);
    while (visits_every_cube(pieces, &taken) && region_size(&taken) > pieces->most_cubes)
        halve(pieces, &taken);
    for (; region_size(&taken) > 1 && overflowed_before(pieces->overflows, &taken); pieces->failures++)
        halve(pieces, &taken);
    return taken;
}

step pieces_take(pieces *pieces, const canvas *canvas, const turn *turn) {
    pieces->last = take_region(pieces);
    const uint64_t size = region_size(&pieces->last);
    pieces->done += size;
    const double load =
        visits_every_cube(pieces, &pieces->last) ? (double)size / (double)pieces->most_cubes : 0.25;
    return (step){.name = turn->kind == DRAW_SHADOW ? "shadows" : "draw",
                  .load = load + canvas_pixel_load(canvas),
                  .fraction = (double)pieces->done / (double)MAX(pieces->total, 1),
                  .pieces = ++pieces->taken};
}

void pieces_split_last(pieces *pieces) {
    region failed = pieces->last;
    pieces->done -= region_size(&failed);
    pieces->failures++;
    overflows *overflows = pieces->overflows;
    if (visits_every_cube(pieces, &failed) || region_size(&failed) > 4 * pieces->most_cubes) {
        if (overflows && overflows->count < COUNT_OF(overflows->regions))
            overflows->regions[overflows->count++] = failed;
        halve(pieces, &failed);
    } else {
        failed.by_force = true;
    }
    pieces->waiting[pieces->waiting_count++] = failed;
}
