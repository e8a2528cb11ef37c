#include "mesh/grid/stitch.h"

#include "core/number.h"

enum { GUESSES = 8, REFINEMENTS = 12 };

typedef struct stitcher {
    const point_grid *grid;
    const noise *noise;
    anchor_list *anchors;
    sorted_item *loose; // the places at the ends of open edges
    size_t loose_count;
} stitcher;

// An edge of the border, with a few of the points along it.
typedef struct border_edge {
    anchor from, to;
    vec3 guesses[GUESSES + 1];
    double reach; // the whole edge is this near its middle, in units of noise
} border_edge;

static vec3 edge_point(const stitcher *s, const border_edge *edge, double share) {
    return s->grid->point(s->grid->user, uv_between(edge->from.place, edge->to.place, share));
}

static border_edge load_edge(const stitcher *s, uint32_t place) {
    const anchor *border = s->anchors->items;
    border_edge edge = {.from = border[place], .to = border[(place + 1) % border_length(s->grid->side)]};
    for (int k = 0; k <= GUESSES; k++)
        edge.guesses[k] = edge_point(s, &edge, (double)k / GUESSES);
    for (int k = 0; k <= GUESSES; k++)
        edge.reach =
            fmax(edge.reach, 1.25 * noise_distance(s->noise, edge.guesses[GUESSES / 2], edge.guesses[k]));
    return edge;
}

static int nearest_guess(const stitcher *s, const border_edge *edge, vec3 target) {
    int best = 0;
    for (int k = 1; k <= GUESSES; k++)
        if (noise_distance(s->noise, target, edge->guesses[k]) <
            noise_distance(s->noise, target, edge->guesses[best]))
            best = k;
    return best;
}

// The share of the edge at which it comes nearest to `target`, by the secant method.
static double nearest_share(const stitcher *s, const border_edge *edge, vec3 target) {
    const int guess = nearest_guess(s, edge, target);
    const int other = guess > 0 ? guess - 1 : 1;
    double share = (double)guess / GUESSES;
    double previous_share = (double)other / GUESSES;
    vec3 point = edge->guesses[guess];
    vec3 previous = edge->guesses[other];
    for (int n = 0; n < REFINEMENTS && noise_distance(s->noise, point, previous) > 1e-3; n++) {
        const vec3 chord = vec3_div(vec3_sub(point, previous), s->noise->absolute);
        const vec3 wanted = vec3_div(vec3_sub(target, point), s->noise->absolute);
        const double step = (share - previous_share) * vec3_dot(wanted, chord) / vec3_dot(chord, chord);
        previous_share = share;
        previous = point;
        share = fmin(fmax(share + step, 0), 1);
        point = edge_point(s, edge, share);
    }
    return share;
}

static bool has_point(const stitcher *s, const border_edge *edge, const stitch *added, size_t count,
                      vec3 point) {
    for (size_t k = 0; k < count; k++)
        if (noise_distance(s->noise, point, s->anchors->items[added[k].anchor].point) <= 1)
            return true;
    return noise_distance(s->noise, point, edge->from.point) <= 1 ||
           noise_distance(s->noise, point, edge->to.point) <= 1;
}

static void insert_in_order(stitch *added, size_t count, stitch next) {
    for (; count > 0 && added[count - 1].share > next.share; count--)
        added[count] = added[count - 1];
    added[count] = next;
}

static size_t stitch_edge(const stitcher *s, uint32_t place, stitch added[MAX_STITCHES]) {
    const border_edge edge = load_edge(s, place);
    const vec3 middle = edge.guesses[GUESSES / 2];
    const double key = noise_key(s->noise, middle);
    size_t count = 0;
    for (size_t k = search_items(s->loose, s->loose_count, key - edge.reach);
         k < s->loose_count && s->loose[k].key <= key + edge.reach && count < MAX_STITCHES; k++) {
        const vec3 target = s->anchors->items[s->loose[k].index].point;
        if (!(noise_distance(s->noise, middle, target) <= edge.reach) ||
            has_point(s, &edge, added, count, target))
            continue;
        const double share = nearest_share(s, &edge, target);
        if (!(noise_distance(s->noise, target, edge_point(s, &edge, share)) <= 1))
            continue;
        const uint32_t anchor =
            anchor_add(s->anchors, target, uv_between(edge.from.place, edge.to.place, share));
        if (anchor != NO_ANCHOR)
            insert_in_order(added, count++, (stitch){place, share, anchor});
    }
    return count;
}

wg_status stitches_find(stitch_list *stitches, anchor_list *anchors, const point_grid *grid,
                        const noise *noise, const bool *is_open, wg_error *error) {
    const uint32_t length = border_length(grid->side);
    stitcher s = {grid, noise, anchors, calloc(length, sizeof(sorted_item)), 0};
    if (!s.loose)
        return fail_memory(error);
    for (uint32_t place = 0; place < length; place++)
        if (is_open[place] || is_open[(place + length - 1) % length])
            s.loose[s.loose_count++] = (sorted_item){noise_key(noise, anchors->items[place].point), place};
    sort_items(s.loose, s.loose_count);
    for (uint32_t place = 0; place < length; place++)
        if (is_open[place] && LIST_RESERVE(*stitches, MAX_STITCHES))
            stitches->count += stitch_edge(&s, place, stitches->items + stitches->count);
    free(s.loose);
    return stitches->failed || anchors->failed ? fail_memory(error) : WG_OK;
}

size_t stitches_in_edge(const stitch_list *stitches, uint32_t edge, const stitch **first) {
    size_t start = 0;
    for (size_t end = stitches->count; start < end;) {
        const size_t middle = start + (end - start) / 2;
        if (stitches->items[middle].edge < edge)
            start = middle + 1;
        else
            end = middle;
    }
    size_t count = 0;
    while (start + count < stitches->count && stitches->items[start + count].edge == edge)
        count++;
    *first = count > 0 ? &stitches->items[start] : NULL;
    return count;
}
