#include "mesh/grid/weld.h"

enum { SIDES = 4 };

// Edge k of the border runs from place k to place k + 1.
typedef struct welder {
    anchor_list *anchors;
    uint32_t length, side_length; // in edges
    vec3 size;                    // of the box, with no side of zero
    noise noise;
    grid_welds *welds;
    bool *closed; // for each edge: it has its partner, or has shrunk to a point
} welder;

// For a place less than twice round the border.
static uint32_t wrap(const welder *w, uint32_t place) {
    return place < w->length ? place : place - w->length;
}

static vec3 point(const welder *w, uint32_t place) {
    return w->anchors->items[wrap(w, place)].point;
}

static double separation(const welder *w, vec3 a, vec3 b) {
    return noise_distance(&w->noise, a, b);
}

static bool coincide(const welder *w, uint32_t a, uint32_t b) {
    return separation(w, point(w, a), point(w, b)) <= 1;
}

static void unite(const welder *w, uint32_t kept, uint32_t other) {
    anchor_weld(w->anchors, wrap(w, kept), wrap(w, other));
}

// An edge of the border, or the part of one between two stitches.
typedef struct seam_edge {
    uint32_t ends[2]; // anchors
    uint32_t place;
    double reach; // how far a partner's ends may lie from its own
    bool is_joined;
} seam_edge;

static seam_edge whole_edge(const welder *w, uint32_t place) {
    return (seam_edge){.ends = {place, wrap(w, place + 1)}, .place = place};
}

// Neighbouring triangles run along their shared edge in opposite directions, unless the surface is twisted.
static void join_edges(const welder *w, seam_edge a, seam_edge b, bool twisted) {
    anchor_weld(w->anchors, a.ends[0], b.ends[!twisted]);
    anchor_weld(w->anchors, a.ends[1], b.ends[twisted]);
    w->closed[a.place] = w->closed[b.place] = true;
    w->welds->twisted |= twisted;
}

// ---- Poles ----

static void weld_collapsed_lines(const welder *w, const vec3 *spreads) {
    const uint32_t side = w->side_length + 1;
    for (uint32_t line = 0; line < 2 * side; line++) {
        const uint32_t k = line < side ? line : line - side;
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
        join_edges(w, whole_edge(w, start + k),
                   whole_edge(w, opposite + (twisted ? k : w->side_length - 1 - k)), twisted);
}

// ---- Other seams: shifted, partial, or folded on themselves ----

static vec3 end_point(const welder *w, const seam_edge *edge, int end) {
    return w->anchors->items[edge->ends[end]].point;
}

static size_t list_open_edges(const welder *w, seam_edge *edges, sorted_item *order) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < w->length; place++) {
        const stitch *stitches = NULL;
        const size_t stitch_count = stitches_in_edge(&w->welds->stitches, place, &stitches);
        for (size_t k = 0; k <= stitch_count && !w->closed[place]; k++) {
            seam_edge edge = whole_edge(w, place);
            edge.ends[0] = k > 0 ? stitches[k - 1].anchor : edge.ends[0];
            edge.ends[1] = k < stitch_count ? stitches[k].anchor : edge.ends[1];
            const vec3 from = end_point(w, &edge, 0);
            const vec3 to = end_point(w, &edge, 1);
            if (!(separation(w, from, to) > 0))
                continue;
            edge.reach = fmin(1, separation(w, from, to) / 4);
            order[count] = (sorted_item){noise_key(&w->noise, vec3_scale(vec3_add(from, to), 0.5)), count};
            edges[count++] = edge;
        }
    }
    sort_items(order, count);
    return count;
}

static void join_if_alike(const welder *w, seam_edge *a, seam_edge *b) {
    const double reach = fmin(a->reach, b->reach);
    for (int twisted = 0; twisted < 2 && !a->is_joined && !b->is_joined; twisted++) {
        if (separation(w, end_point(w, a, 0), end_point(w, b, !twisted)) <= reach &&
            separation(w, end_point(w, a, 1), end_point(w, b, twisted)) <= reach) {
            join_edges(w, *a, *b, twisted);
            a->is_joined = b->is_joined = true;
        }
    }
}

// Whole edges are matched, each with one partner, so a border that merely crosses itself is left alone.
static wg_status weld_edges(const welder *w, wg_error *error) {
    seam_edge *edges = calloc(w->length + w->welds->stitches.count, sizeof *edges);
    sorted_item *order = calloc(w->length + w->welds->stitches.count, sizeof *order);
    const bool allocated = edges && order;
    const sorted_item *end = allocated ? order + list_open_edges(w, edges, order) : order;
    for (const sorted_item *a = order; a != end; a++)
        for (const sorted_item *b = a + 1; b < end && b->key - a->key <= 2 * edges[a->index].reach; b++)
            join_if_alike(w, &edges[a->index], &edges[b->index]);
    free(edges);
    free(order);
    return allocated ? WG_OK : fail_memory(error);
}

static wg_status weld_unequal_seams(const welder *w, const point_grid *grid, wg_error *error) {
    bool *is_open = calloc(w->length, sizeof *is_open);
    if (!is_open)
        return fail_memory(error);
    for (uint32_t place = 0; place < w->length; place++)
        is_open[place] = !w->closed[place] && separation(w, point(w, place), point(w, place + 1)) > 1;
    const wg_status status = stitches_find(&w->welds->stitches, w->anchors, grid, &w->noise, is_open, error);
    free(is_open);
    return status == WG_OK && w->welds->stitches.count > 0 ? weld_edges(w, error) : status;
}

// ---- Rims ----

static void weld_rim(const welder *w, uint32_t rim, double reach, const sorted_item *order, size_t count) {
    const anchor *all = w->anchors->items;
    const double key = noise_key(&w->noise, all[rim].point);
    for (size_t k = search_items(order, count, key - reach); k < count && order[k].key <= key + reach; k++)
        if (separation(w, all[rim].point, all[order[k].index].point) <= reach)
            anchor_weld(w->anchors, rim, order[k].index);
}

// Rims meet at a seam, at a pole that the domain ends in, and from all sides of a hole such as that of sin(r)
// / r.
static wg_status weld_rims(const welder *w, wg_error *error) {
    const anchor *all = w->anchors->items;
    sorted_item *order = calloc(w->anchors->count, sizeof *order);
    if (!order)
        return fail_memory(error);
    size_t count = 0;
    for (uint32_t k = 0; k < w->anchors->count; k++)
        if (!is_hole(all[k].point))
            order[count++] = (sorted_item){noise_key(&w->noise, all[k].point), k};
    sort_items(order, count);
    // The cells of a very fine grid are themselves not much larger than the noise.
    const double reach = fmin(1, 5000.0 / w->side_length);
    for (uint32_t rim = w->length; rim < w->anchors->count; rim++)
        if (anchor_root(w->anchors, rim) == rim)
            weld_rim(w, rim, reach, order, count);
    free(order);
    return WG_OK;
}

// ---- All of them ----

static wg_status weld_outline(const welder *w, const point_grid *grid, const vec3 *spreads, wg_error *error) {
    weld_collapsed_lines(w, spreads);
    for (uint32_t side = 0; side < SIDES; side++)
        weld_pole(w, side * w->side_length);
    for (uint32_t side = 0; side < SIDES / 2; side++)
        weld_opposite_sides(w, side * w->side_length);
    TRY(weld_edges(w, error));
    if (grid->point) {
        TRY(weld_rims(w, error));
        TRY(weld_unequal_seams(w, grid, error));
    }
    for (uint32_t k = 0; k < w->anchors->count; k++)
        w->anchors->items[k].parent = anchor_root(w->anchors, k);
    for (uint32_t place = 0; place < w->length; place++)
        w->welds->closed &= w->closed[place];
    return WG_OK;
}

wg_status welds_make(grid_welds *welds, grid_outline *outline, const point_grid *grid, wg_error *error) {
    const uint32_t length = border_length(grid->side);
    *welds = (grid_welds){.collapsed = calloc((size_t)2 * grid->side, sizeof(bool)), .closed = true};
    const welder w = {.anchors = &outline->anchors,
                      .length = length,
                      .side_length = length / SIDES,
                      .size = grid_size(grid),
                      .noise = noise_measure(grid, &outline->anchors),
                      .welds = welds,
                      .closed = calloc(length, sizeof(bool))};
    const wg_status status =
        welds->collapsed && w.closed ? weld_outline(&w, grid, outline->spreads, error) : fail_memory(error);
    free(w.closed);
    return status;
}

void welds_free(grid_welds *welds) {
    free(welds->collapsed);
    free(welds->stitches.items);
    *welds = (grid_welds){0};
}
