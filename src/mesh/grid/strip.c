#include "mesh/grid/strip.h"

#include "mesh/grid/cell.h"

#include <string.h>

// A cell's corners, anticlockwise from (i, j).
static const uint32_t corner_i[4] = {0, 1, 1, 0};
static const uint32_t corner_j[4] = {0, 0, 1, 1};

static bool is_anchor(const strip_builder *b, uint32_t vertex) {
    return vertex < b->anchor_count;
}

// The place in the grid, as j side + i, of a vertex in strip j that is no anchor.
static uint32_t grid_index(const strip_builder *b, uint32_t j, uint32_t vertex) {
    const uint32_t side = b->grid->side;
    const uint32_t slot = vertex - b->anchor_count;
    return (j + (slot / side != j % LIVE_ROWS)) * side + slot % side;
}

// ---- The report ----

// An edge that has been met an odd number of times is open.
static void meet_edge(strip_builder *b, uint32_t j, uint32_t from, uint32_t to) {
    const uint64_t first = is_anchor(b, from) ? from : b->anchor_count + grid_index(b, j, from);
    const uint64_t second = is_anchor(b, to) ? to : b->anchor_count + grid_index(b, j, to);
    if (first != second)
        key_map_share(&b->open_edges, first < second ? first << 32 | second : second << 32 | first, 0, 2);
}

static bool is_border_side(const strip_builder *b, uint32_t i, uint32_t j, int k) {
    const uint32_t last = b->grid->side - 2;
    return (const bool[]){j == 0, i == last, j == last, i == 0}[k];
}

// A plain cell inside the grid is not counted, and meets each of its sides once. Every other cell meets its
// inner sides once more than its triangles do, which makes up for that.
static void count_edges(strip_builder *b, uint32_t i, uint32_t j, const uint32_t corners[4],
                        const piece_triangle *triangles, size_t count) {
    for (int k = 0; k < 4; k++)
        if (!is_border_side(b, i, j, k))
            meet_edge(b, j, corners[k], corners[(k + 1) % 4]);
    for (size_t n = 0; n < count; n++)
        for (int k = 0; k < 3; k++)
            meet_edge(b, j, triangles[n].corners[k], triangles[n].corners[(k + 1) % 3]);
}

static bool has_area_in_doubles(const strip_builder *b, uint32_t j, piece_triangle triangle) {
    const uint32_t side = b->grid->side;
    vec3 points[3];
    for (int k = 0; k < 3; k++) {
        const uint32_t vertex = triangle.corners[k];
        const uint32_t index = is_anchor(b, vertex) ? 0 : grid_index(b, j, vertex);
        points[k] = is_anchor(b, vertex) ? b->outline.anchors.items[vertex].point
                                         : rows_at(&b->rows, index / side)[index % side];
        points[k] = vec3_div(points[k], grid_size(b->grid));
    }
    return vec3_length(triangle_normal(points[0], points[1], points[2])) * side * side > 1e-3;
}

// ---- Triangles ----

static void use_vertex(strip_builder *b, uint32_t vertex, vec3 normal) {
    vertex_state *state = &b->states[vertex];
    state->is_used = true;
    if (is_anchor(b, vertex) ? !b->is_first_walk : !b->wants_normals)
        return;
    // Across a twisted seam the normals point opposite ways, and would cancel.
    if (is_anchor(b, vertex) && b->welds.twisted && vec3_dot(normal, state->normal) < 0)
        normal = vec3_scale(normal, -1);
    state->normal = vec3_add(state->normal, normal);
}

// Leaves out a triangle that has no area. The list must have room.
static void add_triangle(strip_builder *b, uint32_t j, triangle_list *out, uint32_t first, uint32_t second,
                         uint32_t third) {
    const bool flip = b->outline.inside_out;
    const piece_triangle triangle = {{first, flip ? third : second, flip ? second : third}};
    const vec3 normal = piece_normal(b->vertices, triangle);
    if (!(vec3_dot(normal, normal) > 0)) {
        b->report.lost_triangles += b->is_first_walk && has_area_in_doubles(b, j, triangle);
        return;
    }
    out->items[out->count++] = triangle;
    for (int k = 0; k < 3; k++)
        use_vertex(b, triangle.corners[k], normal);
}

// In the grid's corners the diagonal avoids joining two points of the border, which a weld could make into
// one.
static void add_plain_cell(strip_builder *b, uint32_t j, const uint32_t at[4], triangle_list *out) {
    const bool turn = is_anchor(b, at[0]) && is_anchor(b, at[2]);
    add_triangle(b, j, out, at[0], at[1], at[turn ? 3 : 2]);
    add_triangle(b, j, out, at[turn], at[2], at[3]);
}

// ---- Cells that are cut or stitched ----

static uint32_t root_of(const strip_builder *b, uint32_t anchor) {
    return anchor == NO_ANCHOR ? NO_ANCHOR : b->outline.anchors.items[anchor].parent;
}

static bool is_hole_at(const strip_builder *b, uint32_t i, uint32_t j, int k) {
    return is_hole(rows_at(&b->rows, j + corner_j[k % 4])[i + corner_i[k % 4]]);
}

// Sides 2 and 3 run against their edges.
static const cut *find_cut(const strip_builder *b, uint32_t i, uint32_t j, int k) {
    return cuts_find(&b->outline.cuts,
                     edge_number(b->grid->side, i + (k == 1), j + (k == 2), k % 2 ? ALONG_V : ALONG_U));
}

static void describe_side(const strip_builder *b, uint32_t i, uint32_t j, int k, const cut *cut,
                          cell_side *side) {
    side->is_hole = is_hole_at(b, i, j, k);
    side->is_cut = cut || side->is_hole || is_hole_at(b, i, j, k + 1);
    for (int end = 0; end < 2; end++)
        side->rims[end] = cut ? root_of(b, cut->rims[end != (k >= 2)]) : NO_ANCHOR;
    const stitch *stitches = NULL;
    const uint32_t place = border_place(b->grid->side, i + corner_i[k], j + corner_j[k]);
    side->stitch_count =
        is_border_side(b, i, j, k) ? stitches_in_edge(&b->welds.stitches, place, &stitches) : 0;
    for (size_t n = 0; n < side->stitch_count; n++)
        side->stitches[n] = root_of(b, stitches[n].anchor);
}

static bool is_bridged(const strip_builder *b, uint32_t i, uint32_t j, const cell_side sides[4]) {
    const point_grid *grid = b->grid;
    for (int k = 0; k < 4; k++)
        if (sides[k].is_hole == sides[(k + 1) % 4].is_hole || sides[k].rims[sides[k].is_hole] == NO_ANCHOR)
            return false;
    return !is_hole(
        grid->point(grid->user, uv_between(grid_place(grid, i, j), grid_place(grid, i + 1, j + 1), 0.5)));
}

// False if the cell proves to be plain.
static bool add_odd_cell(strip_builder *b, uint32_t i, uint32_t j, const uint32_t corners[4],
                         triangle_list *out) {
    grid_cell cell = {.vertices = b->vertices, .anchor_count = b->anchor_count, .size = grid_size(b->grid)};
    bool is_odd = false;
    bool is_infinite = false;
    for (int k = 0; k < 4; k++) {
        const cut *cut = b->is_cut[i] ? find_cut(b, i, j, k) : NULL;
        cell.sides[k].corner = corners[k];
        describe_side(b, i, j, k, cut, &cell.sides[k]);
        is_odd |= cell.sides[k].is_cut || cell.sides[k].stitch_count > 0;
        is_infinite |= cut && cut->is_infinite;
    }
    if (!is_odd)
        return false;
    b->report.infinite_cells += b->is_first_walk && is_infinite;
    cell.is_bridged = is_bridged(b, i, j, cell.sides);
    piece_triangle triangles[MAX_CELL_VERTICES];
    const size_t count = cell_triangulate(&cell, triangles);
    for (size_t n = 0; n < count; n++)
        add_triangle(b, j, out, triangles[n].corners[0], triangles[n].corners[1], triangles[n].corners[2]);
    return true;
}

// ---- The strip ----

static void add_cell(strip_builder *b, uint32_t i, uint32_t j, triangle_list *out) {
    const uint32_t last = b->grid->side - 2;
    uint32_t corners[4];
    int holes = 0;
    for (int k = 0; k < 4; k++) {
        corners[k] = strip_vertex(b, i + corner_i[k], j + corner_j[k]);
        holes += isnan(b->vertices[corners[k]].position[0]) != 0;
    }
    const size_t before = out->count;
    const bool may_be_odd = holes > 0 || b->is_cut[i] || i == 0 || j == 0 || i == last || j == last;
    if (holes < 4 && !(may_be_odd && add_odd_cell(b, i, j, corners, out)))
        add_plain_cell(b, j, corners, out);
    if (b->is_first_walk && (may_be_odd || out->count != before + 2))
        count_edges(b, i, j, corners, out->items + before, out->count - before);
}

static void start_row(strip_builder *b, uint32_t j) {
    const uint32_t side = b->grid->side;
    const vec3 *points = rows_at(&b->rows, j);
    const uint32_t first = b->anchor_count + j % LIVE_ROWS * side;
    for (uint32_t i = 0; i < side; i++)
        store_floats(points[i], b->vertices[first + i].position);
    memset(&b->states[first], 0, side * sizeof *b->states);
}

static void mark_cut_cells(strip_builder *b, uint32_t j) {
    const uint32_t side = b->grid->side;
    const cut_list *cuts = &b->outline.cuts;
    memset(b->is_cut, 0, side * sizeof *b->is_cut);
    const size_t end = cuts_search(cuts, edge_number(side, 0, j + 2, ALONG_U));
    for (size_t k = cuts_search(cuts, edge_number(side, 0, j, ALONG_U)); k < end; k++) {
        const uint32_t i = cuts->all.items[k].edge / 2 % side;
        b->is_cut[i] = b->is_cut[i > 0 ? i - 1 : 0] = true;
    }
}

wg_status strip_build(strip_builder *b, uint32_t j, triangle_list *triangles, wg_error *error) {
    TRY(rows_reach(&b->rows, j, error));
    start_row(b, j + 1);
    mark_cut_cells(b, j);
    triangles->count = 0;
    for (uint32_t i = 0; i + 1 < b->grid->side; i++) {
        if (!LIST_RESERVE(*triangles, MAX_CELL_VERTICES))
            return fail_memory(error);
        add_cell(b, i, j, triangles);
    }
    return WG_OK;
}
