#include "mesh/implicit/mesher.h"

#include "core/number.h"
#include "core/parallel.h"
#include "mesh/implicit/cells.h"
#include "mesh/implicit/edges.h"
#include "mesh/key_map.h"

#include <float.h>
#include <stdatomic.h>

// A batch of bricks ends at either of these, and is then numbered and handed out in order.
enum { BATCH_BRICKS = 2048, BATCH_BYTES = 96 << 20 };

// In cells.
#define LEAST_GAP 1e-3

typedef struct worker {
    brick_builder builder;
    painter painter;
    bool seeks_misses;
} worker;

typedef struct finished_brick {
    brick_mesh mesh;
    LIST(uint32_t) fresh;
    bool has_failed;
} finished_brick;

typedef struct mesher {
    const cell_lattice *lattice;
    const paint *paint;
    brick_list bricks;
    uint32_t worker_count;
    worker *workers[MAX_WORKERS]; // only during a walk

    size_t batch_start; // among the bricks
    finished_brick batch[BATCH_BRICKS];
    atomic_size_t batch_bytes;

    key_map numbers, open_edges; // of what bricks to come still share
    uint64_t vertices, triangles;

    // The first walk fills in the report, and keeps its pieces unless they outgrow the bytes to spare.
    bool is_first_walk, keeps_pieces;
    mesh_report report;
    facing_sums facing;
    bool is_inside_out;
    LIST(finished_brick) kept;
    size_t kept_bytes, spare_bytes;
} mesher;

// ---- One brick, on any thread ----

static void mesh_run(void *user) {
    worker *self = user;
    brick_builder *b = &self->builder;
    edges_find_vertices(b);
    cells_add_triangles(b);
    if (self->seeks_misses && b->mesh.miss.kind == MISSED_NOTHING)
        b->mesh.miss = run_find_miss(&b->probe, &b->run);
}

static void set_attributes(worker *self) {
    brick_builder *b = &self->builder;
    // A normal stretches the other way from the cells.
    const vec3 stretch =
        vec3_div(vec3_scale(vec3_of(1, 1, 1), vec3_largest(b->probe.cell_size)), b->probe.cell_size);
    for (size_t k = 0; k < b->vertices.count; k++) {
        const brick_vertex *vertex = &b->vertices.items[k];
        piece_vertex *out = &b->mesh.vertices.items[k];
        // At the edge of a cap it is between the surface's and the wall's, which may be opposite.
        const vec3 wall = vec3_scale(lattice_wall_normal(b->probe.lattice, vertex->place),
                                     b->probe.lattice->is_solid ? 1.01 : 0);
        store_floats(vec3_unit(vec3_mul(vec3_add(vertex->normal, wall), stretch)), out->normal);
        const vec3 point = lattice_point(b->probe.lattice, vertex->place);
        painter_color(&self->painter, point.x, point.y, point, out->color);
    }
}

static size_t brick_bytes(const brick_mesh *mesh) {
    return sizeof(finished_brick) + mesh->vertices.count * (sizeof(piece_vertex) + sizeof(uint32_t)) +
           mesh->triangles.count * sizeof(piece_triangle);
}

static bool mesh_brick(void *user, uint32_t worker_index, size_t index) {
    mesher *m = user;
    worker *self = m->workers[worker_index];
    brick_builder *b = &self->builder;
    const cell_index first = m->bricks.items[m->batch_start + index];
    self->seeks_misses = m->is_first_walk && m->report.miss == MISSED_NOTHING;
    brick_start(b, first);
    brick_sample(&b->probe, first, &b->run, mesh_run, self);
    set_attributes(self);
    if (m->is_inside_out)
        brick_mesh_flip(&b->mesh);
    finished_brick *done = &m->batch[index];
    done->has_failed = brick_has_failed(b) || !brick_mesh_copy(&done->mesh, &b->mesh) ||
                       !LIST_RESERVE(done->fresh, b->mesh.vertices.count);
    const size_t before = atomic_fetch_add(&m->batch_bytes, brick_bytes(&b->mesh));
    return before < BATCH_BYTES && !done->has_failed;
}

// ---- All of them, in order ----

static void free_brick(finished_brick *done) {
    brick_mesh_free(&done->mesh);
    free(done->fresh.items);
    *done = (finished_brick){0};
}

// A shared vertex takes the number that the first of its bricks gave it.
static void number_vertices(mesher *m, finished_brick *done) {
    const shared_vertex *shared = done->mesh.shared.items;
    size_t next_shared = 0;
    for (uint32_t k = 0; k < done->mesh.vertices.count; k++) {
        uint32_t number = (uint32_t)m->vertices;
        if (next_shared < done->mesh.shared.count && shared[next_shared].vertex == k) {
            number = key_map_share(&m->numbers, shared[next_shared].key, number, shared[next_shared].bricks);
            next_shared++;
        }
        done->mesh.vertices.items[k].number = number;
        if (number == m->vertices) {
            done->fresh.items[done->fresh.count++] = k;
            m->vertices++;
        }
    }
    m->triangles += done->mesh.triangles.count;
}

static void add_to_report(mesher *m, const brick_mesh *mesh) {
    for (size_t k = 0; k < mesh->open_edges.count; k++) {
        const uint64_t from = mesh->vertices.items[mesh->open_edges.items[k].ends[0]].number;
        const uint64_t to = mesh->vertices.items[mesh->open_edges.items[k].ends[1]].number;
        key_map_share(&m->open_edges, MIN(from, to) << 32 | MAX(from, to), 0, 2);
    }
    m->facing.volume += mesh->facing.volume;
    m->facing.area = vec3_add(m->facing.area, mesh->facing.area);
    m->facing.places = vec3_add(m->facing.places, mesh->facing.places);
    m->facing.loops += mesh->facing.loops;
    m->report.lost_triangles += mesh->lost_triangles;
    m->report.has_leaps |= mesh->has_leaps;
    if (m->report.miss == MISSED_NOTHING && mesh->miss.kind != MISSED_NOTHING) {
        m->report.miss = mesh->miss.kind;
        m->report.missed_point = lattice_point(m->lattice, mesh->miss.place);
    }
}

static void drop_kept(mesher *m) {
    for (size_t k = 0; k < m->kept.count; k++)
        free_brick(&m->kept.items[k]);
    m->kept.count = m->kept_bytes = 0;
    m->keeps_pieces = false;
}

static void keep(mesher *m, finished_brick *done) {
    m->kept_bytes += brick_bytes(&done->mesh);
    if (m->kept_bytes > m->spare_bytes || !LIST_RESERVE(m->kept, 1)) {
        drop_kept(m);
        return;
    }
    brick_mesh_trim(&done->mesh);
    m->kept.items[m->kept.count++] = *done;
    *done = (finished_brick){0};
}

static wg_status hand_out(const finished_brick *done, const mesh_sink *sink, wg_error *error) {
    const brick_mesh *mesh = &done->mesh;
    const mesh_piece piece = {mesh->vertices.items, done->fresh.items, done->fresh.count,
                              mesh->triangles.items, mesh->triangles.count};
    return sink->take ? sink->take(sink->user, &piece, error) : WG_OK;
}

static wg_status merge_brick(mesher *m, finished_brick *done, const mesh_sink *sink, wg_error *error) {
    if (done->has_failed)
        return fail_memory(error);
    number_vertices(m, done);
    if (m->is_first_walk)
        add_to_report(m, &done->mesh);
    if (m->numbers.failed || m->open_edges.failed)
        return fail_memory(error);
    TRY(mesh_check_counts(m->vertices, m->triangles, error));
    TRY(hand_out(done, sink, error));
    if (m->keeps_pieces && done->mesh.vertices.count > 0)
        keep(m, done);
    free_brick(done);
    return WG_OK;
}

static wg_status mesh_batches(mesher *m, const mesh_sink *sink, wg_error *error) {
    m->vertices = m->triangles = 0;
    for (m->batch_start = 0; m->batch_start < m->bricks.count;) {
        TRY(progress_report(sink->progress, (double)m->batch_start / (double)m->bricks.count, error));
        m->batch_bytes = 0;
        const size_t most =
            MIN(m->bricks.count - m->batch_start, (size_t)BATCH_BRICKS / MAX_WORKERS * m->worker_count);
        const size_t count = parallel_for(most, m->worker_count, mesh_brick, m);
        for (size_t k = 0; k < count; k++)
            TRY(merge_brick(m, &m->batch[k], sink, error));
        m->batch_start += count;
    }
    return WG_OK;
}

// ---- Workers ----

static double choose_gap(const probe *probe) {
    double gap = LEAST_GAP;
    for (int axis = 0; axis < 3; axis++) {
        const double largest =
            fmax(fabs(probe->lattice->lower.at[axis]), fabs(probe->lattice->upper.at[axis]));
        gap = fmax(gap, 8 * FLT_EPSILON * largest / probe->cell_size.at[axis]);
    }
    return fmin(gap, 0.1);
}

static wg_status start_workers(mesher *m, wg_error *error) {
    for (uint32_t k = 0; k < m->worker_count; k++) {
        worker *self = m->workers[k] = calloc(1, sizeof *self);
        if (!self)
            return fail_memory(error);
        TRY(probe_create(&self->builder.probe, m->lattice, error));
        TRY(painter_create(&self->painter, m->paint, error));
        self->builder.gap = choose_gap(&self->builder.probe);
    }
    return WG_OK;
}

static void stop_workers(mesher *m) {
    for (uint32_t k = 0; k < m->worker_count && m->workers[k]; k++) {
        brick_builder_free(&m->workers[k]->builder);
        painter_destroy(&m->workers[k]->painter);
        free(m->workers[k]);
        m->workers[k] = NULL;
    }
    for (size_t k = 0; k < BATCH_BRICKS; k++)
        free_brick(&m->batch[k]);
    key_map_free(&m->numbers);
}

static wg_status walk(void *self, const mesh_sink *sink, wg_error *error) {
    mesher *m = self;
    if (m->keeps_pieces && !m->is_first_walk) {
        for (size_t k = 0; k < m->kept.count; k++) {
            TRY(progress_report(sink->progress, (double)k / (double)m->kept.count, error));
            TRY(hand_out(&m->kept.items[k], sink, error));
        }
        return WG_OK;
    }
    wg_status status = start_workers(m, error);
    if (status == WG_OK && m->is_first_walk)
        status = probe_list_bricks(&m->workers[0]->builder.probe, &m->bricks, error);
    if (status == WG_OK)
        status = mesh_batches(m, sink, error);
    stop_workers(m);
    return status;
}

// Triangles face the side where f is above zero, and an equation may have its sides either way round. An open
// surface is turned only if it clearly curves round that side.
static void face_outward(mesher *m) {
    const facing_sums *sums = &m->facing;
    if (m->lattice->is_solid || sums->loops == 0)
        return;
    const double volume = sums->volume - vec3_dot(sums->area, sums->places) / (double)sums->loops;
    m->is_inside_out = volume < (m->open_edges.count == 0 ? 0 : -(double)sums->loops);
    for (size_t k = 0; k < m->kept.count && m->is_inside_out; k++)
        brick_mesh_flip(&m->kept.items[k].mesh);
}

static void destroy(void *self) {
    mesher *m = self;
    drop_kept(m);
    key_map_free(&m->open_edges);
    free(m->kept.items);
    free(m->bricks.items);
    free(m);
}

wg_status mesh_from_lattice(mesh *made, const cell_lattice *lattice, const paint *paint,
                            const mesh_allowance *allowance, wg_error *error) {
    mesher *m = calloc(1, sizeof *m);
    if (!m)
        return fail_memory(error);
    *made = (mesh){.source = {.walk = walk, .self = m}, .destroy = destroy};
    m->lattice = lattice;
    m->paint = paint;
    m->worker_count = parallel_workers();
    m->spare_bytes = *allowance->spare_bytes;
    m->is_first_walk = m->keeps_pieces = true;
    TRY(walk(m, &(mesh_sink){.progress = allowance->progress}, error));
    m->is_first_walk = false;
    face_outward(m);
    *allowance->spare_bytes -= m->kept_bytes;
    made->source.vertices = m->vertices;
    made->source.triangles = m->triangles;
    made->report = m->report;
    made->report.open_edges = m->open_edges.count;
    if (m->triangles == 0)
        made->report.lack = m->report.lost_triangles > 0 ? LACKS_DIGITS : LACKS_CROSSINGS;
    key_map_free(&m->open_edges);
    return WG_OK;
}
