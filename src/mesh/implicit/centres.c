#include "mesh/implicit/centres.h"

#include "core/parallel.h"
#include "media/mesh_source.h"
#include "mesh/implicit/root.h"
#include "mesh/implicit/samples.h"

// For each z and y of a brick, a bit for each x.
typedef struct brick_cells {
    uint32_t rows[BRICK][BRICK];
} brick_cells;

typedef struct finder {
    probe probe;
    leaf_run run;
    brick_cells *cells;
} finder;

// A slab is the bricks that share a z.
typedef struct walker {
    const cell_lattice *lattice;
    const centre_sink *sink;
    brick_list bricks;
    const cell_index *slab;
    LIST(brick_cells) cells; // of the slab
    uint32_t finder_count;
    finder *finders;
    float (*row)[3];
} walker;

static bool is_on_surface(const finder *self, uint32_t x, uint32_t y, uint32_t z) {
    line_end corners[8];
    bool has_hole = false;
    for (uint32_t k = 0; k < 8; k++) {
        const uint32_t at[3] = {x + (k & 1), y + (k >> 1 & 1), z + (k >> 2)};
        corners[k] = (line_end){index_place(run_index(&self->run, at[0], at[1], at[2])),
                                run_value(&self->run, at[0], at[1], at[2])};
        has_hole |= isnan(corners[k].value) != 0;
    }
    if (!has_hole && !self->probe.may_leap)
        return true;
    for (int inside = 0; inside < 8; inside++)
        for (int outside = 0; outside < 8; outside++)
            if (corners[inside].value < 0 && corners[outside].value >= 0 &&
                line_find_root(&self->probe, corners[inside], corners[outside]).kind == ROOT)
                return true;
    return false;
}

static void mark_run(void *user) {
    const finder *self = user;
    for (uint32_t z = 0; z < self->run.size[2]; z++) {
        for (uint32_t y = 0; y < self->run.size[1]; y++) {
            for (uint64_t bits = run_mixed_cells(&self->run, y, z); bits;) {
                const uint32_t x = take_bit(&bits);
                const cell_index cell = run_index(&self->run, x, y, z);
                if (is_on_surface(self, x, y, z))
                    self->cells->rows[cell.at[2] % BRICK][cell.at[1] % BRICK] |= 1U << cell.at[0] % BRICK;
            }
        }
    }
}

static bool mark_brick(void *user, uint32_t worker, size_t index) {
    const walker *w = user;
    finder *self = &w->finders[worker];
    self->cells = &w->cells.items[index];
    *self->cells = (brick_cells){0};
    brick_sample(&self->probe, w->slab[index], &self->run, mark_run, self);
    return true;
}

// One row of cells, through the slab's bricks from `first` to `end`.
static wg_status hand_out_row(const walker *w, size_t first, size_t end, uint32_t y, uint32_t z,
                              wg_error *error) {
    size_t count = 0;
    for (size_t k = first; k < end; k++) {
        for (uint64_t bits = w->cells.items[k].rows[z][y]; bits;) {
            const vec3 centre =
                vec3_add(index_place(w->slab[k]), vec3_of(take_bit(&bits) + 0.5, y + 0.5, z + 0.5));
            store_floats(lattice_point(w->lattice, centre), w->row[count++]);
        }
    }
    return count > 0 ? w->sink->take(w->sink->user, *w->row, count, error) : WG_OK;
}

static size_t count_alike(const cell_index *bricks, size_t most, int axis) {
    size_t count = 1;
    while (count < most && bricks[count].at[axis] == bricks->at[axis])
        count++;
    return count;
}

static wg_status walk_slab(walker *w, size_t count, wg_error *error) {
    if (!LIST_RESERVE(w->cells, count))
        return fail_memory(error);
    parallel_for(count, w->finder_count, mark_brick, w);
    for (uint32_t z = 0; z < BRICK; z++) {
        for (size_t first = 0, end = 0; first < count; first = end) {
            end = first + count_alike(w->slab + first, count - first, 1);
            for (uint32_t y = 0; y < BRICK; y++)
                TRY(hand_out_row(w, first, end, y, z, error));
        }
    }
    return WG_OK;
}

static wg_status walk_slabs(walker *w, wg_error *error) {
    if (!w->finders || !w->row)
        return fail_memory(error);
    for (uint32_t k = 0; k < w->finder_count; k++)
        TRY(probe_create(&w->finders[k].probe, w->lattice, error));
    TRY(probe_list_bricks(&w->finders->probe, &w->bricks, error));
    for (size_t done = 0, count = 0; done < w->bricks.count; done += count) {
        TRY(progress_report(w->sink->progress, (double)done / (double)w->bricks.count, error));
        w->slab = w->bricks.items + done;
        count = count_alike(w->slab, w->bricks.count - done, 2);
        TRY(walk_slab(w, count, error));
    }
    return WG_OK;
}

wg_status lattice_walk_centres(const cell_lattice *lattice, const centre_sink *sink, wg_error *error) {
    walker w = {.lattice = lattice, .sink = sink, .finder_count = parallel_workers()};
    w.finders = calloc(w.finder_count, sizeof *w.finders);
    w.row = calloc(lattice->side, sizeof *w.row);
    const wg_status status = walk_slabs(&w, error);
    for (uint32_t k = 0; w.finders && k < w.finder_count; k++)
        probe_destroy(&w.finders[k].probe);
    free(w.finders);
    free(w.row);
    free(w.bricks.items);
    free(w.cells.items);
    return status;
}
