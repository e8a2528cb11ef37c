#include "media/mesh/walk.h"

#include "media/mesh/cells.h"
#include "media/mesh/weld.h"

#include <stdlib.h>

// A row's normals are complete once the strip above it is built, and a strip can be handed out once both its
// rows are. So three rows and two strips are alive at a time.
enum { LIVE_ROWS = 3, LIVE_STRIPS = 2 };

typedef struct strip {
    size_t count;
    mesh_triangle *triangles;
} strip;

struct mesh_walker {
    const mesh_grid *grid;
    mesh_survey survey;
    mesh_welds welds;
    mesh_cells cells;
    mesh_vertex *inner;  // a ring of rows
    mesh_vertex *border; // by place; a weld may join any rows, so these last from walk to walk
    bool border_is_done; // the first walk has summed its normals and marked what is used
    strip strips[LIVE_STRIPS];
    mesh_summary counted, walked;
};

// A point of the grid.
typedef struct corner {
    mesh_vertex *vertex;
    bool on_border; // or welded to it
} corner;

static corner corner_at(const mesh_walker *walker, uint32_t i, uint32_t j) {
    const uint32_t side = walker->grid->side;
    if (!is_on_border(side, i, j)) {
        if (walker->welds.collapsed[j])
            i = 0;
        else if (walker->welds.collapsed[side + i])
            j = 0;
        else
            return (corner){&walker->inner[j % LIVE_ROWS * side + i], false};
    }
    return (corner){&walker->border[walker->welds.roots[border_place(side, i, j)]], true};
}

static void start_row(const mesh_walker *walker, uint32_t j) {
    const uint32_t side = walker->grid->side;
    const float *points = mesh_cells_row(&walker->cells, j);
    for (uint32_t i = 0; i < side; i++)
        walker->inner[j % LIVE_ROWS * side + i] = (mesh_vertex){.position = point_at(points, i)};
}

static void use_corner(mesh_walker *walker, corner at, vec3 normal) {
    if (at.on_border && walker->border_is_done)
        return;
    // Across a twisted seam the normals point opposite ways, and would cancel.
    if (at.on_border && walker->welds.twisted && vec3_dot(normal, at.vertex->normal) < 0)
        normal = vec3_scale(normal, -1);
    at.vertex->normal = vec3_add(at.vertex->normal, normal);
    at.vertex->used = true;
}

// Leaves out a triangle that has no area, or a hole for a corner.
static void add_triangle(mesh_walker *walker, strip *out, corner a, corner b, corner c) {
    const bool flip = walker->survey.inside_out;
    const mesh_triangle triangle = {{a.vertex, flip ? c.vertex : b.vertex, flip ? b.vertex : c.vertex}};
    const vec3 normal = mesh_triangle_normal(&triangle);
    if (!(vec3_dot(normal, normal) > 0))
        return;
    out->triangles[out->count++] = triangle;
    use_corner(walker, a, normal);
    use_corner(walker, b, normal);
    use_corner(walker, c, normal);
}

// The diagonal avoids a hole, so that the other three corners still make a triangle. In the grid's corners it
// avoids joining two points of the border, which a weld could make into one.
static void add_cell(mesh_walker *walker, strip *out, uint32_t i, uint32_t j) {
    const corner a = corner_at(walker, i, j);
    const corner b = corner_at(walker, i + 1, j);
    const corner c = corner_at(walker, i + 1, j + 1);
    const corner d = corner_at(walker, i, j + 1);
    const bool ac_has_hole = is_hole(a.vertex->position) || is_hole(c.vertex->position);
    const bool bd_has_hole = is_hole(b.vertex->position) || is_hole(d.vertex->position);
    if (ac_has_hole || (a.on_border && c.on_border && !bd_has_hole)) {
        add_triangle(walker, out, a, b, d);
        add_triangle(walker, out, b, c, d);
    } else {
        add_triangle(walker, out, a, b, c);
        add_triangle(walker, out, a, c, d);
    }
}

static wg_status build_strip(mesh_walker *walker, uint32_t j, wg_error *error) {
    TRY(mesh_cells_advance(&walker->cells, j, error));
    start_row(walker, j + 1);
    strip *out = &walker->strips[j % LIVE_STRIPS];
    out->count = 0;
    for (uint32_t i = 0; i + 1 < walker->grid->side; i++) {
        if (walker->cells.broken[i])
            walker->walked.broken_cells++;
        else
            add_cell(walker, out, i, j);
    }
    walker->walked.triangles += out->count;
    return WG_OK;
}

static void visit_row(mesh_walker *walker, uint32_t j, const mesh_visitor *visitor) {
    for (uint32_t i = 0; i < walker->grid->side; i++) {
        mesh_vertex *vertex = corner_at(walker, i, j).vertex;
        if (!vertex->used || vertex->numbered)
            continue;
        vertex->index = (uint32_t)walker->walked.vertices++;
        vertex->numbered = true;
        if (visitor->vertex)
            visitor->vertex(visitor->user, vertex);
    }
}

static void visit_strip(const strip *done, const mesh_visitor *visitor) {
    for (size_t k = 0; visitor->triangle && k < done->count; k++)
        visitor->triangle(visitor->user, &done->triangles[k]);
}

static wg_status walk_rows(mesh_walker *walker, const mesh_visitor *visitor, wg_error *error) {
    const uint32_t side = walker->grid->side;
    walker->walked = (mesh_summary){.holes = walker->survey.holes};
    for (uint32_t place = 0; place < border_length(side); place++)
        walker->border[place].numbered = false;
    for (uint32_t j = 0; j < side; j++) {
        if (j + 1 < side)
            TRY(build_strip(walker, j, error));
        visit_row(walker, j, visitor);
        if (j > 0)
            visit_strip(&walker->strips[(j - 1) % LIVE_STRIPS], visitor);
    }
    return WG_OK;
}

wg_status mesh_walk(mesh_walker *walker, const mesh_visitor *visitor, wg_error *error) {
    TRY(walk_rows(walker, visitor, error));
    if (walker->walked.vertices != walker->counted.vertices ||
        walker->walked.triangles != walker->counted.triangles)
        return fail_input(error,
                          "the surface changes each time that it is evaluated, so it makes no one mesh");
    return WG_OK;
}

static wg_status prepare(mesh_walker *walker, wg_error *error) {
    const size_t side = walker->grid->side;
    walker->inner = calloc(LIVE_ROWS * side, sizeof *walker->inner);
    walker->border = calloc(4 * side, sizeof *walker->border);
    walker->strips[0].triangles = calloc(2 * side, sizeof(mesh_triangle));
    walker->strips[1].triangles = calloc(2 * side, sizeof(mesh_triangle));
    if (!walker->inner || !walker->border || !walker->strips[0].triangles || !walker->strips[1].triangles)
        return fail_memory(error);
    TRY(mesh_survey_create(&walker->survey, walker->grid, error));
    TRY(mesh_welds_create(&walker->welds, walker->grid, &walker->survey, error));
    for (uint32_t place = 0; place < border_length(walker->grid->side); place++)
        walker->border[place].position = walker->survey.border[place];
    TRY(mesh_cells_create(&walker->cells, walker->grid, walker->welds.closed, error));
    TRY(walk_rows(walker, &(mesh_visitor){0}, error));
    walker->counted = walker->walked;
    walker->border_is_done = true;
    return WG_OK;
}

wg_status mesh_walker_create(const mesh_grid *grid, mesh_walker **walker, mesh_summary *summary,
                             wg_error *error) {
    *walker = calloc(1, sizeof **walker);
    if (!*walker)
        return fail_memory(error);
    (*walker)->grid = grid;
    const wg_status status = prepare(*walker, error);
    *summary = (*walker)->counted;
    if (status != WG_OK) {
        mesh_walker_destroy(*walker);
        *walker = NULL;
    }
    return status;
}

void mesh_walker_destroy(mesh_walker *walker) {
    if (!walker)
        return;
    mesh_cells_destroy(&walker->cells);
    for (size_t k = 0; k < LIVE_STRIPS; k++)
        free(walker->strips[k].triangles);
    mesh_welds_destroy(&walker->welds);
    mesh_survey_destroy(&walker->survey);
    free(walker->border);
    free(walker->inner);
    free(walker);
}
