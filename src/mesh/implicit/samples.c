#include "mesh/implicit/samples.h"

static void evaluate_run(const probe *probe, leaf_run *run) {
    double places[3][BRICK + 1];
    size_t counts[3];
    for (int axis = 0; axis < 3; axis++) {
        run->size[axis] = run->block.end.at[axis] - run->block.first.at[axis];
        counts[axis] = run->size[axis] + 1;
        for (uint32_t k = 0; k < counts[axis]; k++)
            places[axis][k] = run->block.first.at[axis] + k;
    }
    probe_grid(probe, (const double(*)[BRICK + 1]) places, counts, run->values);
    const double *value = run->values;
    for (size_t z = 0; z < counts[2]; z++) {
        for (size_t y = 0; y < counts[1]; y++) {
            uint64_t inside = 0;
            uint64_t holes = 0;
            for (size_t x = 0; x < counts[0]; x++, value++) {
                inside |= (uint64_t)(*value < 0) << x;
                holes |= (uint64_t)(isnan(*value) != 0) << x;
            }
            run->inside[z][y] = inside;
            run->holes[z][y] = probe->lattice->is_solid ? 0 : holes;
        }
    }
}

// The next run that starts at `*next` or further along x, before `end`.
static bool find_run(const probe *probe, cell_index *next, uint32_t end, cell_block *block) {
    bool found = false;
    while (next->at[0] < end) {
        const cell_block leaf = lattice_cube(probe->lattice, *next, LEAF);
        next->at[0] += LEAF;
        if (probe_may_meet(probe, leaf)) {
            *block = (cell_block){found ? block->first : leaf.first, leaf.end};
            found = true;
        } else if (found) {
            break;
        }
    }
    return found;
}

void brick_sample(const probe *probe, cell_index brick, leaf_run *run, void (*visit)(void *user),
                  void *user) {
    const cell_index end = lattice_cube(probe->lattice, brick, BRICK).end;
    for (uint32_t z = brick.at[2]; z < end.at[2]; z += LEAF) {
        for (uint32_t y = brick.at[1]; y < end.at[1]; y += LEAF) {
            for (cell_index next = {{brick.at[0], y, z}}; find_run(probe, &next, end.at[0], &run->block);) {
                evaluate_run(probe, run);
                visit(user);
            }
        }
    }
}

uint64_t run_mixed_edges(const leaf_run *run, uint32_t y, uint32_t z, int axis) {
    const uint32_t next_y = y + (axis == 1);
    const uint32_t next_z = z + (axis == 2);
    if (next_y > run->size[1] || next_z > run->size[2])
        return 0;
    const int shift = axis == 0;
    const uint64_t mixed = (run->inside[z][y] ^ run->inside[next_z][next_y] >> shift) |
                           (run->holes[z][y] ^ run->holes[next_z][next_y] >> shift);
    return mixed & ((UINT64_C(2) << run->size[0] >> shift) - 1);
}

// If the edges of a tree through all eight corners have like ends, so have the rest.
uint64_t run_mixed_cells(const leaf_run *run, uint32_t y, uint32_t z) {
    const uint64_t across =
        run_mixed_edges(run, y, z, 1) | run_mixed_edges(run, y, z, 2) | run_mixed_edges(run, y, z + 1, 1);
    return (across | across >> 1 | run_mixed_edges(run, y, z, 0)) & ((UINT64_C(1) << run->size[0]) - 1);
}
