#include "mesh/solid/rim.h"

// Where two parts of a sheet touch at one vertex, four panels would share the post between its layers. So
// each pair after the first gets a vertex of its own on that post, which leaves every edge with two
// triangles.

wg_status rim_open(rim *made, const edge_census *edges, bool has_hard_edges, wg_error *error) {
    const size_t count = edges->open.count;
    key_map posts = {0};
    for (size_t k = 0; k < count && !has_hard_edges; k++) {
        key_map_keep(&posts, (uint64_t)edges->open.items[k].from + 1, 0);
        key_map_keep(&posts, (uint64_t)edges->open.items[k].to + 1, 0);
    }
    const size_t splits = has_hard_edges ? 0 : count - posts.count;
    const bool has_failed = posts.failed;
    key_map_free(&posts);
    *made = (rim){has_hard_edges, has_hard_edges ? 4 * count : splits, 2 * (count + splits), {0}};
    return has_failed || !LIST_RESERVE(made->panels, count) ? fail_memory(error) : WG_OK;
}

typedef struct rim_walk {
    uint32_t next_number;
    key_map passes; // along each post in each direction
    key_map splits; // the numbers of those that one panel has so far

    // The panel under way
    piece_vertex vertices[6];
    uint32_t fresh[4];
    piece_triangle triangles[4];
    mesh_piece piece;
} rim_walk;

static void add_fresh(rim_walk *w, uint32_t index) {
    w->vertices[index].number = w->next_number++;
    w->fresh[w->piece.fresh_count++] = index;
}

static void detach(rim_walk *w) {
    piece_vertex *at = w->vertices;
    const vec3 normal = vec3_cross(vec3_sub(piece_position(&at[2]), piece_position(&at[1])),
                                   vec3_sub(piece_position(&at[3]), piece_position(&at[0])));
    for (uint32_t k = 0; k < 4; k++) {
        add_fresh(w, k);
        if (vec3_dot(normal, normal) > 0)
            store_floats(vec3_unit(normal), at[k].normal);
    }
}

static uint64_t pass_key(uint32_t number, uint32_t pass) {
    return ((uint64_t)pass << 32 | number) + 1;
}

// Puts a vertex at `index` if an earlier panel has run along this post in the same direction.
static bool split_post(rim_walk *w, uint32_t from, uint32_t to, uint32_t index) {
    const uint32_t number = w->vertices[from].number;
    uint32_t pass = 0;
    while (key_map_has(&w->passes, pass_key(number, pass)))
        pass++;
    key_map_keep(&w->passes, pass_key(number, pass), 0);
    if (pass == 0)
        return false;
    const piece_vertex *even = &w->vertices[number % 2 ? to : from];
    const vec3 post = vec3_sub(piece_position(&w->vertices[number % 2 ? from : to]), piece_position(even));
    w->vertices[index] = *even;
    store_floats(vec3_add(piece_position(even), vec3_scale(post, 1.0 / (pass + 1))),
                 w->vertices[index].position);
    w->vertices[index].number = key_map_share(&w->splits, pass_key(number / 2, pass), w->next_number, 2);
    if (w->vertices[index].number == w->next_number)
        add_fresh(w, index);
    return true;
}

// The triangle between a post and the opposite corner.
static void add_half(rim_walk *w, bool may_split, uint32_t corner, uint32_t from, uint32_t to,
                     uint32_t spare) {
    const bool is_split = may_split && split_post(w, from, to, spare);
    w->triangles[w->piece.triangle_count++] = (piece_triangle){{corner, from, is_split ? spare : to}};
    if (is_split)
        w->triangles[w->piece.triangle_count++] = (piece_triangle){{corner, spare, to}};
}

wg_status rim_hand_out(const rim *self, uint32_t first_number, const mesh_sink *sink, wg_error *error) {
    const bool may_split = !self->has_hard_edges && self->vertices > 0;
    rim_walk w = {.next_number = first_number};
    wg_status status = WG_OK;
    for (size_t k = 0; k < self->panels.count && status == WG_OK; k++) {
        memcpy(w.vertices, self->panels.items[k].corners, sizeof(rim_panel));
        w.piece = (mesh_piece){w.vertices, w.fresh, 0, w.triangles, 0};
        if (self->has_hard_edges)
            detach(&w);
        add_half(&w, may_split, 1, 0, 2, 4);
        add_half(&w, may_split, 2, 3, 1, 5);
        status =
            w.passes.failed || w.splits.failed ? fail_memory(error) : sink->take(sink->user, &w.piece, error);
    }
    key_map_free(&w.passes);
    key_map_free(&w.splits);
    return status;
}

void rim_close(rim *made) {
    free(made->panels.items);
}
