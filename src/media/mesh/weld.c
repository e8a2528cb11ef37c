#include "media/mesh/weld.h"

#include <float.h>
#include <stdlib.h>

// The GPU's error, as a share of the surface's size.
#define RELATIVE_NOISE 1e-5

enum { SIDES = 4 };

// Edge k of the border runs from place k to place k + 1.
typedef struct edge {
    uint32_t place;
    double key;   // where its middle lies along one line, for sorting
    double reach; // how far a partner's ends may lie from its own
} edge;

typedef struct welder {
    const vec3 *border;
    uint32_t length, side_length; // in edges
    vec3 size;                    // of the box, with no side of zero
    mesh_welds *welds;
    bool *closed; // for each edge: it has its partner, or has shrunk to a point
} welder;

static vec3 point(const welder *w, uint32_t place) {
    return w->border[place % w->length];
}

// The distance in units of float noise, which each axis has its own of. NaN at a hole.
static double separation(const welder *w, vec3 a, vec3 b) {
    vec3 apart = vec3_sub(a, b);
    for (int axis = 0; axis < 3; axis++)
        apart.at[axis] /= RELATIVE_NOISE * w->size.at[axis] + 2 * FLT_EPSILON * fabs(a.at[axis]);
    return vec3_length(apart);
}

static bool coincide(const welder *w, uint32_t a, uint32_t b) {
    return separation(w, point(w, a), point(w, b)) <= 1;
}

static uint32_t find_root(const welder *w, uint32_t place) {
    uint32_t *roots = w->welds->roots;
    for (place %= w->length; roots[place] != place; place = roots[place])
        roots[place] = roots[roots[place]];
    return place;
}

static void unite(const welder *w, uint32_t kept, uint32_t other) {
    if (!is_hole(point(w, kept)) && !is_hole(point(w, other)))
        w->welds->roots[find_root(w, other)] = find_root(w, kept);
}

// Neighbouring triangles run along their shared edge in opposite directions, unless the surface is twisted.
static void join_edges(const welder *w, uint32_t a, uint32_t b, bool twisted) {
    unite(w, a, twisted ? b : b + 1);
    unite(w, a + 1, twisted ? b + 1 : b);
    w->closed[a] = w->closed[b] = true;
    w->welds->twisted |= twisted;
}

// ---- Poles ----

static void weld_collapsed_lines(const welder *w, const vec3 *spreads) {
    const uint32_t side = w->side_length + 1;
    for (uint32_t line = 0; line < 2 * side; line++) {
        const uint32_t k = line % side;
        const uint32_t first = line < side ? border_place(side, 0, k) : border_place(side, k, 0);
        const uint32_t last = line < side ? border_place(side, side - 1, k) : border_place(side, k, side - 1);
        w->welds->collapsed[line] =
            separation(w, point(w, first), vec3_add(point(w, first), spreads[line])) <= 1;
        if (w->welds->collapsed[line])
            unite(w, first, last);
    }
}

static bool is_one_point(const welder *w, uint32_t start) {
    for (uint32_t k = 1; k <= w->side_length; k++)
        if (!coincide(w, start, start + k))
            return false;
    return true;
}

static bool retraces_itself(const welder *w, uint32_t start) {
    for (uint32_t k = 0; k <= w->side_length / 2; k++)
        if (!coincide(w, start + k, start + w->side_length - k))
            return false;
    return true;
}

// The place on the side whose point is nearest to `target`, or with a `sign` of -1 the farthest.
static uint32_t nearest_place(const welder *w, uint32_t start, vec3 target, double sign) {
    uint32_t best = start;
    for (uint32_t place = start + 1; place <= start + w->side_length; place++)
        if (sign * separation(w, target, point(w, place)) < sign * separation(w, target, point(w, best)))
            best = place;
    return best;
}

static bool lies_on_line(const welder *w, uint32_t start, vec3 from, vec3 to) {
    const vec3 direction = vec3_unit(vec3_sub(to, from));
    for (uint32_t place = start; place <= start + w->side_length; place++) {
        const double along = vec3_dot(vec3_sub(point(w, place), from), direction);
        if (!(separation(w, point(w, place), vec3_add(from, vec3_scale(direction, along))) <= 1))
            return false;
    }
    return true;
}

// Where a sphere's radius depends on longitude, its pole is a loop that runs up and down a short piece of the
// axis. Only triangles of no area could fill that, so it becomes one point: the one nearest its middle.
static bool find_smeared_pole(const welder *w, uint32_t start, uint32_t *pole) {
    if (!coincide(w, start, start + w->side_length))
        return false;
    const vec3 from = point(w, nearest_place(w, start, point(w, start), -1));
    const vec3 to = point(w, nearest_place(w, start, from, -1));
    *pole = nearest_place(w, start, vec3_scale(vec3_add(from, to), 0.5), 1);
    double travelled = 0;
    for (uint32_t place = start; place < start + w->side_length; place++)
        travelled += vec3_length(vec3_sub(point(w, place + 1), point(w, place)));
    // One that goes there and back just once, over the same points, is a seam like a pillow's.
    const double extent = vec3_length(vec3_sub(to, from));
    const bool is_seam = travelled < 2.01 * extent && retraces_itself(w, start);
    const bool is_short = vec3_length(vec3_div(vec3_sub(to, from), w->size)) < 1.0 / 3;
    return is_short && !is_seam && lies_on_line(w, start, from, to);
}

static void weld_pole(const welder *w, uint32_t start) {
    uint32_t pole = start;
    if (!is_one_point(w, start) && !find_smeared_pole(w, start, &pole))
        return;
    for (uint32_t k = 0; k <= w->side_length; k++)
        unite(w, pole, start + k);
    for (uint32_t k = 0; k < w->side_length; k++)
        w->closed[start + k] = true;
}

// ---- Seams between whole opposite sides ----

static bool sides_match(const welder *w, uint32_t start, bool twisted) {
    const uint32_t opposite = start + 2 * w->side_length;
    for (uint32_t k = 0; k <= w->side_length; k++) {
        const uint32_t other = opposite + (twisted ? k : w->side_length - k);
        if (!coincide(w, start + k, other) && !(is_hole(point(w, start + k)) && is_hole(point(w, other))))
            return false;
    }
    return true;
}

// These are safe to weld even where neighbouring points are no farther apart than the noise.
static void weld_opposite_sides(const welder *w, uint32_t start) {
    const uint32_t opposite = start + 2 * w->side_length;
    const bool twisted = !sides_match(w, start, false);
    if (w->closed[start] || (twisted && !sides_match(w, start, true)))
        return;
    for (uint32_t k = 0; k < w->side_length; k++)
        join_edges(w, start + k, opposite + (twisted ? k : w->side_length - 1 - k), twisted);
}

// ---- Other seams: shifted, partial, or folded on themselves ----

static int compare_keys(const void *a, const void *b) {
    const edge *first = a;
    const edge *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

// Sorts them along a line that no seam is likely to cross squarely.
static size_t list_open_edges(const welder *w, edge *edges) {
    const vec3 line = vec3_unit(vec3_of(1, sqrt(2), sqrt(5)));
    const vec3 noise = vec3_scale(w->size, RELATIVE_NOISE);
    size_t count = 0;
    for (uint32_t place = 0; place < w->length; place++) {
        const vec3 from = vec3_div(point(w, place), noise);
        const vec3 to = vec3_div(point(w, place + 1), noise);
        const double length = separation(w, point(w, place), point(w, place + 1));
        if (!w->closed[place] && length > 0)
            edges[count++] = (edge){place, vec3_dot(vec3_add(from, to), line) / 2, fmin(1, length / 4)};
    }
    qsort(edges, count, sizeof *edges, compare_keys);
    return count;
}

static bool edges_match(const welder *w, const edge *a, const edge *b, bool twisted) {
    const double reach = fmin(a->reach, b->reach);
    return separation(w, point(w, a->place), point(w, b->place + !twisted)) <= reach &&
           separation(w, point(w, a->place + 1), point(w, b->place + twisted)) <= reach;
}

// Whole edges are matched, each with one partner, so a border that merely crosses itself is left alone.
static void weld_edges(const welder *w, const edge *edges, size_t count) {
    for (const edge *a = edges; a < edges + count; a++)
        for (const edge *b = a + 1; b < edges + count && b->key - a->key <= 2 * a->reach; b++)
            for (int twisted = 0; twisted < 2; twisted++)
                if (!w->closed[a->place] && !w->closed[b->place] && edges_match(w, a, b, twisted))
                    join_edges(w, a->place, b->place, twisted);
}

static vec3 box_size(const mesh_grid *grid) {
    vec3 size = vec3_sub(vec3_load(grid->upper), vec3_load(grid->lower));
    const double diagonal = vec3_length(size);
    for (int axis = 0; axis < 3; axis++)
        if (!(size.at[axis] > 0))
            size.at[axis] = diagonal > 0 ? diagonal : 1;
    return size;
}

static void weld_border(const welder *w, const vec3 *spreads, edge *edges) {
    for (uint32_t place = 0; place < w->length; place++)
        w->welds->roots[place] = place;
    weld_collapsed_lines(w, spreads);
    for (uint32_t side = 0; side < SIDES; side++)
        weld_pole(w, side * w->side_length);
    for (uint32_t side = 0; side < SIDES / 2; side++)
        weld_opposite_sides(w, side * w->side_length);
    weld_edges(w, edges, list_open_edges(w, edges));
    for (uint32_t place = 0; place < w->length; place++) {
        w->welds->roots[place] = find_root(w, place);
        w->welds->closed &= w->closed[place];
    }
}

wg_status mesh_welds_create(mesh_welds *welds, const mesh_grid *grid, const mesh_survey *survey,
                            wg_error *error) {
    const uint32_t length = border_length(grid->side);
    *welds = (mesh_welds){.roots = calloc(length, sizeof(uint32_t)),
                          .collapsed = calloc((size_t)2 * grid->side, sizeof(bool)),
                          .closed = true};
    const welder w = {.border = survey->border,
                      .length = length,
                      .side_length = length / SIDES,
                      .size = box_size(grid),
                      .welds = welds,
                      .closed = calloc(length, sizeof(bool))};
    edge *edges = calloc(length, sizeof *edges);
    const bool allocated = welds->roots && welds->collapsed && w.closed && edges;
    if (allocated)
        weld_border(&w, survey->spreads, edges);
    free(w.closed);
    free(edges);
    return allocated ? WG_OK : fail_memory(error);
}

void mesh_welds_destroy(mesh_welds *welds) {
    free(welds->roots);
    free(welds->collapsed);
    *welds = (mesh_welds){0};
}
