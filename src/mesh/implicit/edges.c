#include "mesh/implicit/edges.h"

#include "mesh/implicit/root.h"

enum { BATCH = 256, NEWTON_ROUNDS = 4 };

// In cells. A vertex keeps CLEARANCE gaps from a corner, and Newton's method ends with a step below
// SMALL_STEP.
#define CLEARANCE 10
#define SMALL_STEP 0.015

typedef struct edge_task {
    cell_index corner;
    int axis;
    double values[2];
    double share; // the present guess
} edge_task;

typedef struct edge_batch {
    size_t count;
    edge_task tasks[BATCH];
} edge_batch;

static vec3 place_on_edge(const edge_task *edge, double share) {
    vec3 place = index_place(edge->corner);
    place.at[edge->axis] += share;
    return place;
}

static double clamp_within(double share, double margin) {
    return share < margin ? margin : share > 1 - margin ? 1 - margin : share;
}

brick_vertex vertex_with_normal(vec3 place, vec3 gradient, vec3 otherwise) {
    // Scaling first keeps the squares of a huge or tiny gradient in range.
    const double size = fabs(gradient.x) + fabs(gradient.y) + fabs(gradient.z);
    const bool is_true = isnormal(size);
    return (brick_vertex){place, is_true ? vec3_unit(vec3_scale(gradient, 1 / size)) : otherwise, is_true,
                          false};
}

// ---- Keeping vertices apart ----

static bool is_only_crossing(const brick_builder *b, const edge_task *edge, int end) {
    const bool is_inside = edge->values[end] < 0;
    int crossings = 0;
    for (int k = 0; k < 6; k++) {
        vec3 place = place_on_edge(edge, end);
        place.at[k / 2] += k % 2 ? 1 : -1;
        const double value = probe_value(&b->probe, place);
        crossings += (value < 0) != is_inside || isnan(value);
    }
    return crossings == 1 && !(is_inside && b->probe.lattice->is_solid);
}

// Where the surface passes through a corner, the vertices of several edges would fall together. Each slides a
// little along the surface, toward its own edge. One that cannot, leaves the surface by the least gap.
static vec3 keep_off_corners(const brick_builder *b, const edge_task *edge, double share,
                             const brick_vertex *vertex) {
    const double cleared = clamp_within(share, fmin(CLEARANCE * b->gap, 0.4));
    if (cleared == share)
        return vertex->place;
    const cell_lattice *lattice = b->probe.lattice;
    const bool is_in_wall = lattice_is_wall(lattice, edge->corner.at[(edge->axis + 1) % 3]) ||
                            lattice_is_wall(lattice, edge->corner.at[(edge->axis + 2) % 3]);
    const double along = vertex->normal.at[edge->axis];
    if (!is_in_wall && vertex->is_true && fabs(along) < 0.95)
        return vec3_sub(place_on_edge(edge, cleared), vec3_scale(vertex->normal, along * (cleared - share)));
    const double apart = clamp_within(share, b->gap);
    return place_on_edge(edge, apart == share || is_only_crossing(b, edge, share > 0.5) ? share : apart);
}

static void add_crossing(brick_builder *b, const edge_task *edge, root found, vec3 gradient) {
    vec3 outward = vec3_of(0, 0, 0);
    outward.at[edge->axis] = found.is_entering ? -1 : 1;
    brick_vertex vertex = vertex_with_normal(place_on_edge(edge, found.share), gradient, outward);
    vertex.place = keep_off_corners(b, edge, found.share, &vertex);
    vertex.is_entering = found.is_entering;
    brick_slots(b, edge->corner)->vertices[edge->axis] =
        FIRST_INDEX + brick_add_shared_vertex(b, vertex, edge->corner, ON_EDGE + edge->axis);
}

// ---- Finding the roots ----

static void settle_by_bisection(brick_builder *b, const edge_task *edge) {
    const root found = line_find_root(&b->probe, (line_end){place_on_edge(edge, 0), edge->values[0]},
                                      (line_end){place_on_edge(edge, 1), edge->values[1]});
    b->mesh.has_leaps |= found.kind == LEAP;
    if (!root_is_surface(&b->probe, found))
        return;
    // Just inside, since a corner may lie on a crease or where the gradient vanishes.
    const double share = clamp_within(found.share + (found.is_entering ? 1e-4 : -1e-4), 1e-9);
    const vec3 gradient =
        found.kind == ROOT ? probe_slope(&b->probe, place_on_edge(edge, share)).gradient : vec3_of(0, 0, 0);
    add_crossing(b, edge, found, gradient);
}

// True if the edge needs another round. One step is enough where f is nearly linear along it.
static bool take_newton_step(brick_builder *b, edge_task *edge, slope at, int round) {
    const double rise = at.gradient.at[edge->axis];
    const double steepness = rise / (edge->values[1] - edge->values[0]);
    const double step = -at.value / rise;
    edge->share += step;
    const bool is_sound = steepness > 0 && isfinite(steepness) && fabs(edge->share - 0.5) < 0.501;
    if (is_sound && fabs(step) < (fabs(steepness - 1) < 0.2 ? SMALL_STEP : SMALL_STEP / 20))
        add_crossing(b, edge, (root){ROOT, clamp_within(edge->share, 0), edge->values[1] < 0}, at.gradient);
    else if (is_sound && round + 1 < NEWTON_ROUNDS)
        return true;
    else
        settle_by_bisection(b, edge);
    return false;
}

static void settle_batch(brick_builder *b, edge_batch *batch) {
    for (int round = 0; batch->count > 0; round++) {
        vec3 places[BATCH];
        slope slopes[BATCH];
        for (size_t k = 0; k < batch->count; k++) {
            batch->tasks[k].share = clamp_within(batch->tasks[k].share, 1e-4);
            places[k] = place_on_edge(&batch->tasks[k], batch->tasks[k].share);
        }
        probe_slopes(&b->probe, places, batch->count, slopes);
        size_t left = 0;
        for (size_t k = 0; k < batch->count && brick_reserve(b, 1); k++)
            if (take_newton_step(b, &batch->tasks[k], slopes[k], round))
                batch->tasks[left++] = batch->tasks[k];
        batch->count = left;
    }
}

static void add_edge(brick_builder *b, edge_batch *batch, uint32_t x, uint32_t y, uint32_t z, int axis) {
    const cell_index corner = run_index(&b->run, x, y, z);
    uint32_t *slot = &brick_slots(b, corner)->vertices[axis];
    if (*slot != SLOT_UNSET)
        return;
    brick_fill_slot(b, slot, SLOT_EMPTY);
    const double from = run_value(&b->run, x, y, z);
    const double to = run_value(&b->run, x + (axis == 0), y + (axis == 1), z + (axis == 2));
    const edge_task edge = {corner, axis, {from, to}, from / (from - to)};
    if (isfinite(from - to))
        batch->tasks[batch->count++] = edge;
    else if (brick_reserve(b, 1))
        settle_by_bisection(b, &edge);
    if (batch->count == BATCH)
        settle_batch(b, batch);
}

void edges_find_vertices(brick_builder *b) {
    edge_batch batch;
    batch.count = 0;
    for (uint32_t z = 0; z <= b->run.size[2]; z++)
        for (uint32_t y = 0; y <= b->run.size[1]; y++)
            for (int axis = 0; axis < 3; axis++)
                for (uint64_t bits = run_mixed_edges(&b->run, y, z, axis); bits;)
                    add_edge(b, &batch, take_bit(&bits), y, z, axis);
    settle_batch(b, &batch);
}
