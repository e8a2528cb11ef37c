// The values at the corners of a brick's cells, for those of its leaves that bounds cannot rule out.
#pragma once

#include "mesh/implicit/lattice.h"

// Leaves side by side along x, since long rows are evaluated faster.
typedef struct leaf_run {
    cell_block block;
    uint32_t size[3]; // in cells
    double values[(BRICK + 1) * (LEAF + 1) * (LEAF + 1)];
    // For each z and y, a bit for each x: f is below zero; f is undefined. For a solid that is merely
    // outside.
    uint64_t inside[LEAF + 1][LEAF + 1], holes[LEAF + 1][LEAF + 1];
} leaf_run;

// Calls `visit` with each run of the brick.
void brick_sample(const probe *probe, cell_index brick, leaf_run *run, void (*visit)(void *user), void *user);

// These count from the run's first corner.
static inline double run_value(const leaf_run *run, uint32_t x, uint32_t y, uint32_t z) {
    return run->values[(z * (run->size[1] + 1) + y) * (run->size[0] + 1) + x];
}

static inline cell_index run_index(const leaf_run *run, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t *first = run->block.first.at;
    return (cell_index){{first[0] + x, first[1] + y, first[2] + z}};
}

// A bit for each x whose edge along the axis has ends of different kinds.
uint64_t run_mixed_edges(const leaf_run *run, uint32_t y, uint32_t z, int axis);

// The same for the cells of a row, and their corners.
uint64_t run_mixed_cells(const leaf_run *run, uint32_t y, uint32_t z);

// Clears the lowest bit, and returns its place.
static inline uint32_t take_bit(uint64_t *bits) {
    const uint32_t place = (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return place;
}
