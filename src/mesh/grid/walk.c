#include "mesh/grid/walk.h"

#include "core/progress.h"
#include "mesh/grid/overlap.h"
#include "mesh/grid/strip.h"

typedef struct grid_walker {
    strip_builder builder;
    triangle_list strips[2]; // the one just built, and the one below it
    LIST(uint32_t) fresh;
    uint64_t vertices, triangles; // so far in this walk
    uint64_t counted_vertices, counted_triangles;
} grid_walker;

static void set_attributes(const strip_builder *b, uint32_t index, uv place, vec3 point) {
    piece_vertex *vertex = &b->vertices[index];
    const vec3 normal = b->states[index].normal;
    // Where a surface folds flat on itself, the normals around a vertex cancel.
    vec3 up = vec3_of(0, 0, 0);
    up.at[b->grid->up_axis] = 1;
    store_floats(vec3_dot(normal, normal) > 0 ? vec3_unit(normal) : up, vertex->normal);
    if (b->wants & WANTS_COLORS)
        b->grid->color(b->grid->user, place, point, vertex->color);
}

// Numbers a vertex that is used and has no number yet. True if its attributes are left for the caller to set.
static bool number_vertex(grid_walker *walker, uint32_t index) {
    strip_builder *b = &walker->builder;
    if (!b->states[index].is_used || b->states[index].is_numbered)
        return false;
    b->states[index].is_numbered = true;
    b->vertices[index].number = (uint32_t)walker->vertices++;
    LIST_ADD(walker->fresh, index);
    if (!strip_is_anchor(b, index))
        return b->wants != 0;
    b->vertices[index].may_twist = b->welds.twisted;
    set_attributes(b, index, strip_anchor(b, index)->place, strip_anchor(b, index)->point);
    return false;
}

static void number_row(grid_walker *walker, uint32_t j) {
    const strip_builder *b = &walker->builder;
    const vec3 *points = rows_at(&b->rows, j);
    for (uint32_t i = 0; i < b->grid->side; i++) {
        const uint32_t index = strip_vertex(b, i, j);
        if (number_vertex(walker, index))
            set_attributes(b, index, grid_place(b->grid, i, j), points[i]);
    }
}

// Row j, and the strip below it with its other anchors.
static wg_status hand_out(grid_walker *walker, uint32_t j, const mesh_sink *sink, wg_error *error) {
    const strip_builder *b = &walker->builder;
    const triangle_list *strip = &walker->strips[(j + 1) % 2];
    const size_t count = j > 0 ? strip->count : 0;
    walker->fresh.count = 0;
    number_row(walker, j);
    for (size_t n = 0; n < count; n++)
        for (int k = 0; k < 3; k++)
            if (strip_is_anchor(b, strip->items[n].corners[k]))
                number_vertex(walker, strip->items[n].corners[k]);
    if (walker->fresh.failed)
        return fail_memory(error);
    walker->triangles += count;
    const mesh_piece piece = {b->vertices, walker->fresh.items, walker->fresh.count, strip->items, count};
    return sink->take ? sink->take(sink->user, &piece, error) : WG_OK;
}

static wg_status walk_rows(grid_walker *walker, const mesh_sink *sink, wg_error *error) {
    strip_builder *b = &walker->builder;
    const uint32_t side = b->grid->side;
    b->wants = sink->wants;
    walker->vertices = walker->triangles = 0;
    for (size_t k = 0; k < b->vertex_count; k++)
        b->states[k].is_numbered = false;
    for (uint32_t j = 0; j < side; j++) {
        TRY(progress_report(sink->progress, (double)j / side, error));
        if (j + 1 < side)
            TRY(strip_build(b, j, &walker->strips[j % 2], error));
        TRY(hand_out(walker, j, sink, error));
    }
    rows_rest(&b->rows);
    return WG_OK;
}

static wg_status walk(void *self, const mesh_sink *sink, wg_error *error) {
    grid_walker *walker = self;
    TRY(walk_rows(walker, sink, error));
    if (walker->vertices != walker->counted_vertices || walker->triangles != walker->counted_triangles)
        return fail_input(error,
                          "the surface changes each time that it is evaluated, so it makes no one mesh");
    return WG_OK;
}

static wg_status create_vertices(strip_builder *b, wg_error *error) {
    b->anchor_count = (uint32_t)b->outline.anchors.count;
    b->ring_size = LIVE_ROWS * b->grid->side;
    b->clipper =
        (clipper){.grid = b->grid, .anchors = &b->outline.anchors, .first_id = b->grid->side * b->grid->side};
    b->is_cut = calloc(b->grid->side, sizeof *b->is_cut);
    return b->is_cut && strip_make_vertices(b) ? WG_OK : fail_memory(error);
}

// Whether each row, or each column, is one point or has none.
static bool have_all_collapsed(const strip_builder *b, uint32_t first) {
    bool any = false;
    for (uint32_t line = first; line < first + b->grid->side; line++) {
        if (!b->welds.collapsed[line] && !is_hole(b->outline.spreads[line]))
            return false;
        any |= b->welds.collapsed[line];
    }
    return any;
}

static mesh_lack find_lack(const strip_builder *b) {
    const uint32_t side = b->grid->side;
    const bool are_rows_points = have_all_collapsed(b, 0);
    const bool are_columns_points = have_all_collapsed(b, side);
    if (b->outline.holes == (uint64_t)side * side)
        return LACKS_POINTS;
    if (b->report.lost_triangles > 0)
        return LACKS_DIGITS;
    if (side == 2) // the corners of any closed surface are one point
        return LACKS_NEIGHBOURS;
    if (are_rows_points && are_columns_points)
        return LACKS_LENGTH;
    return are_rows_points || are_columns_points || b->outline.holes == 0 ? LACKS_WIDTH : LACKS_NEIGHBOURS;
}

static wg_status count_mesh(grid_walker *walker, const wg_progress *progress, wg_error *error) {
    strip_builder *b = &walker->builder;
    b->is_first_walk = true;
    TRY(walk_rows(walker, &(mesh_sink){.progress = progress}, error));
    b->is_first_walk = false;
    if (b->open_edges.failed)
        return fail_memory(error);
    walker->counted_vertices = walker->vertices;
    walker->counted_triangles = walker->triangles;
    b->report.open_edges = b->open_edges.count;
    b->report.holes = b->outline.holes;
    b->report.has_rough_rim = b->outline.cuts.is_rough;
    b->report.is_one_sided = b->welds.twisted;
    if (walker->triangles > 0 && b->grid->point && !b->grid->is_graph)
        b->report.overlap = grid_find_overlap(b->grid);
    b->report.lack = walker->triangles == 0 ? find_lack(b) : LACKS_NOTHING;
    key_map_free(&b->open_edges);
    return WG_OK;
}

static void destroy(void *self) {
    grid_walker *walker = self;
    strip_builder *b = &walker->builder;
    rows_free(&b->rows);
    outline_free(&b->outline);
    welds_free(&b->welds);
    clipper_free(&b->clipper);
    key_map_free(&b->open_edges);
    free(b->vertices);
    free(b->states);
    free(b->is_cut);
    free(walker->strips[0].items);
    free(walker->strips[1].items);
    free(walker->fresh.items);
    free(walker);
}

wg_status mesh_from_grid(mesh *made, const point_grid *grid, const mesh_allowance *allowance,
                         wg_error *error) {
    grid_walker *walker = calloc(1, sizeof *walker);
    if (!walker)
        return fail_memory(error);
    *made = (mesh){.source = {.walk = walk, .self = walker}, .destroy = destroy};
    strip_builder *b = &walker->builder;
    b->grid = grid;
    b->rows = rows_start(grid, allowance->spare_bytes);
    progress_part half;
    TRY(outline_trace(&b->outline, &b->rows, progress_part_open(&half, allowance->progress, 0, 0.5), error));
    TRY(welds_make(&b->welds, &b->outline, grid, error));
    if (b->welds.closed)
        cuts_drop_doubtful(&b->outline.cuts);
    TRY(create_vertices(b, error));
    TRY(count_mesh(walker, progress_part_open(&half, allowance->progress, 0.5, 0.5), error));
    made->source.vertices = walker->vertices;
    made->source.triangles = walker->triangles;
    made->report = b->report;
    return WG_OK;
}
