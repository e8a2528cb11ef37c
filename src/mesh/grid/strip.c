#include "mesh/grid/strip.h"

#include "mesh/grid/cell.h"

#include <string.h>

// A cell's corners, anticlockwise from (i, j).
static const uint32_t corner_i[4] = {0, 1, 1, 0};
static const uint32_t corner_j[4] = {0, 0, 1, 1};

// The cell that is being built.
typedef struct cell_at {
    uint32_t i, j;
    uint32_t corners[4];
    bool may_be_clipped;
} cell_at;

// ---- Vertices ----

static bool grow_vertices(strip_builder *b, size_t count) {
    const size_t capacity = count + b->vertex_capacity / 2;
    piece_vertex *vertices = realloc(b->vertices, capacity * sizeof *vertices);
    b->vertices = vertices ? vertices : b->vertices;
    vertex_state *states = vertices ? realloc(b->states, capacity * sizeof *states) : NULL;
    b->states = states ? states : b->states;
    b->vertex_capacity = states ? capacity : b->vertex_capacity;
    return states != NULL;
}

static void start_vertex(strip_builder *b, uint32_t vertex, vec3 point) {
    store_floats(point, b->vertices[vertex].position);
    b->states[vertex] = (vertex_state){.walls = (uint8_t)walls_passed(&b->grid->walls, point)};
}

bool strip_make_vertices(strip_builder *b) {
    const size_t count = b->outline.anchors.count + b->ring_size;
    if (count > b->vertex_capacity && !grow_vertices(b, count))
        return false;
    for (; b->vertex_count < count; b->vertex_count++) {
        const uint32_t vertex = (uint32_t)b->vertex_count;
        b->vertices[vertex] = (piece_vertex){0};
        start_vertex(b, vertex,
                     strip_is_anchor(b, vertex) ? strip_anchor(b, vertex)->point : vec3_of(0, 0, 0));
    }
    return true;
}

// The place in the grid, as j side + i, of a vertex in strip j that is no anchor.
static uint32_t grid_index(const strip_builder *b, uint32_t j, uint32_t vertex) {
    const uint32_t side = b->grid->side;
    const uint32_t slot = vertex - b->anchor_count;
    return (j + (slot / side != j % LIVE_ROWS)) * side + slot % side;
}

// Unlike its index, this tells a vertex of strip j from those of all other strips.
static uint32_t vertex_id(const strip_builder *b, uint32_t j, uint32_t vertex) {
    if (!strip_is_anchor(b, vertex))
        return b->anchor_count + grid_index(b, j, vertex);
    return vertex < b->anchor_count ? vertex : vertex - b->ring_size + b->clipper.first_id;
}

static vec3 vertex_point(const strip_builder *b, uint32_t j, uint32_t vertex) {
    if (strip_is_anchor(b, vertex))
        return strip_anchor(b, vertex)->point;
    const uint32_t index = grid_index(b, j, vertex);
    return rows_at(&b->rows, index / b->grid->side)[index % b->grid->side];
}

// ---- The report ----

// An edge that has been met an odd number of times is open.
static void meet_edge(strip_builder *b, uint32_t j, uint32_t from, uint32_t to) {
    const uint64_t first = vertex_id(b, j, from);
    const uint64_t second = vertex_id(b, j, to);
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
    for (int k = 0; k < 3; k++)
        points[k] = vec3_div(vertex_point(b, j, triangle.corners[k]), grid_size(b->grid));
    return vec3_length(triangle_normal(points[0], points[1], points[2])) * side * side > 1e-3;
}

// ---- Triangles ----

static void use_vertex(strip_builder *b, uint32_t vertex, vec3 normal) {
    vertex_state *state = &b->states[vertex];
    state->is_used = true;
    const bool is_anchor = strip_is_anchor(b, vertex);
    if (is_anchor ? !b->is_first_walk : !(b->wants & WANTS_NORMALS))
        return;
    // Across a twisted seam the normals point opposite ways, and would cancel.
    if (is_anchor && b->welds.twisted && vec3_dot(normal, state->normal) < 0)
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

// ---- The sides of a cell ----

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

static size_t find_stitches(const strip_builder *b, uint32_t i, uint32_t j, int k, const stitch **first) {
    const uint32_t place = border_place(b->grid->side, i + corner_i[k], j + corner_j[k]);
    return is_border_side(b, i, j, k) ? stitches_in_edge(&b->welds.stitches, place, first) : 0;
}

static void describe_side(const strip_builder *b, uint32_t i, uint32_t j, int k, const cut *cut,
                          cell_side *side) {
    side->is_hole = is_hole_at(b, i, j, k);
    side->is_cut = cut || side->is_hole || is_hole_at(b, i, j, k + 1);
    for (int end = 0; end < 2; end++)
        side->rims[end] = cut ? root_of(b, cut->rims[end != (k >= 2)]) : NO_ANCHOR;
    const stitch *stitches = NULL;
    side->stitch_count = find_stitches(b, i, j, k, &stitches);
    for (size_t n = 0; n < side->stitch_count; n++)
        side->stitches[n] = root_of(b, stitches[n].anchor);
}

// ---- Clipping ----

// A vertex that is welded has the place of its root, which may be on the far side of the grid.
static uv place_in_cell(const strip_builder *b, const cell_at *at, uint32_t vertex) {
    const anchor *anchors = b->outline.anchors.items;
    for (int k = 0; k < 4; k++)
        if (at->corners[k] == vertex)
            return grid_place(b->grid, at->i + corner_i[k], at->j + corner_j[k]);
    for (int k = 0; k < 4; k++) {
        const cut *cut = find_cut(b, at->i, at->j, k);
        for (int end = 0; cut && end < 2; end++)
            if (root_of(b, cut->rims[end]) == vertex)
                return anchors[cut->rims[end]].place;
        const stitch *stitches = NULL;
        for (size_t n = find_stitches(b, at->i, at->j, k, &stitches); n > 0; n--)
            if (root_of(b, stitches[n - 1].anchor) == vertex)
                return anchors[stitches[n - 1].anchor].place;
    }
    return anchors[vertex].place;
}

static void add_clipped(strip_builder *b, const cell_at *at, const uint32_t corners[3], triangle_list *out) {
    clip_polygon shape;
    uint32_t ids[3];
    shape.count = 3;
    for (int k = 0; k < 3; k++) {
        ids[k] = vertex_id(b, at->j, corners[k]);
        shape.corners[k] =
            (clip_corner){ids[k], vertex_point(b, at->j, corners[k]), place_in_cell(b, at, corners[k])};
    }
    clip_to_walls(&b->clipper, &shape);
    out->failed |= !strip_make_vertices(b);
    if (out->failed || !LIST_RESERVE(*out, MAX_CLIPPED_CORNERS + MAX_CELL_VERTICES))
        return;
    uint32_t vertices[MAX_CLIPPED_CORNERS];
    for (size_t n = 0; n < shape.count; n++) {
        vertices[n] = shape.corners[n].id - b->clipper.first_id + b->ring_size;
        for (int k = 0; k < 3; k++)
            vertices[n] = shape.corners[n].id == ids[k] ? corners[k] : vertices[n];
        if (n >= 2)
            add_triangle(b, at->j, out, vertices[0], vertices[n - 1], vertices[n]);
    }
}

// Adds what lies inside the box.
static inline void add_inside(strip_builder *b, const cell_at *at, const uint32_t corners[3],
                              triangle_list *out) {
    unsigned any = 0;
    unsigned all = at->may_be_clipped ? ~0U : 0;
    for (int k = 0; k < 3 && at->may_be_clipped; k++) {
        any |= b->states[corners[k]].walls;
        all &= b->states[corners[k]].walls;
    }
    if (!any)
        add_triangle(b, at->j, out, corners[0], corners[1], corners[2]);
    else if (!all && corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
        add_clipped(b, at, corners, out);
}

// ---- Cells ----

// In the grid's corners the diagonal avoids joining two points of the border, which a weld could make into
// one.
static void add_plain_cell(strip_builder *b, const cell_at *at, triangle_list *out) {
    const uint32_t *corners = at->corners;
    const bool turn = corners[0] < b->anchor_count && corners[2] < b->anchor_count;
    add_inside(b, at, (const uint32_t[]){corners[0], corners[1], corners[turn ? 3 : 2]}, out);
    add_inside(b, at, (const uint32_t[]){corners[turn], corners[2], corners[3]}, out);
}

static bool is_bridged(const strip_builder *b, uint32_t i, uint32_t j, const cell_side sides[4]) {
    const point_grid *grid = b->grid;
    for (int k = 0; k < 4; k++)
        if (sides[k].is_hole == sides[(k + 1) % 4].is_hole || sides[k].rims[sides[k].is_hole] == NO_ANCHOR)
            return false;
    return !is_hole(
        grid->point(grid->user, uv_between(grid_place(grid, i, j), grid_place(grid, i + 1, j + 1), 0.5)));
}

// For one that is cut or stitched. False if it proves to be plain.
static bool add_odd_cell(strip_builder *b, cell_at at, triangle_list *out) {
    grid_cell cell = {.vertices = b->vertices, .anchor_count = b->anchor_count, .size = grid_size(b->grid)};
    bool is_odd = false;
    bool is_infinite = false;
    for (int k = 0; k < 4; k++) {
        const cut *cut = b->is_cut[at.i] ? find_cut(b, at.i, at.j, k) : NULL;
        cell.sides[k].corner = at.corners[k];
        describe_side(b, at.i, at.j, k, cut, &cell.sides[k]);
        is_odd |= cell.sides[k].is_cut || cell.sides[k].stitch_count > 0;
        is_infinite |= cut && cut->is_infinite;
    }
    if (!is_odd)
        return false;
    b->report.infinite_cells += b->is_first_walk && is_infinite;
    cell.is_bridged = is_bridged(b, at.i, at.j, cell.sides);
    piece_triangle triangles[MAX_CELL_VERTICES];
    const size_t count = cell_triangulate(&cell, triangles);
    at.may_be_clipped = true; // a rim may lie beyond a wall that no corner does
    for (size_t n = 0; n < count; n++)
        add_inside(b, &at, triangles[n].corners, out);
    return true;
}

static void add_cell(strip_builder *b, uint32_t i, uint32_t j, triangle_list *out) {
    const uint32_t last = b->grid->side - 2;
    cell_at at = {.i = i, .j = j};
    int holes = 0;
    for (int k = 0; k < 4; k++) {
        at.corners[k] = strip_vertex(b, i + corner_i[k], j + corner_j[k]);
        holes += isnan(b->vertices[at.corners[k]].position[0]) != 0;
        at.may_be_clipped |= b->states[at.corners[k]].walls != 0;
    }
    const size_t before = out->count;
    const bool may_be_odd = holes > 0 || b->is_cut[i] || i == 0 || j == 0 || i == last || j == last;
    if (holes < 4 && !(may_be_odd && add_odd_cell(b, at, out)))
        add_plain_cell(b, &at, out);
    if (b->is_first_walk && (may_be_odd || at.may_be_clipped || out->count != before + 2))
        count_edges(b, i, j, at.corners, out->items + before, out->count - before);
}

// ---- The strip ----

static void start_row(strip_builder *b, uint32_t j) {
    const uint32_t side = b->grid->side;
    const vec3 *points = rows_at(&b->rows, j);
    const uint32_t first = b->anchor_count + j % LIVE_ROWS * side;
    for (uint32_t i = 0; i < side; i++)
        start_vertex(b, first + i, points[i]);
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
    return triangles->failed || clipper_has_failed(&b->clipper) ? fail_memory(error) : WG_OK;
}
