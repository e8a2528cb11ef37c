// The centres of the lattice's cells that the surface passes through, as cubes show them.
#pragma once

#include "mesh/implicit/lattice.h"

// Takes three floats for each of `count` cells.
typedef struct centre_sink {
    wg_status (*take)(void *user, const float *points, size_t count, wg_error *error);
    void *user;
    const wg_progress *progress;
} centre_sink;

// Hands them out with x changing fastest, then y. A cell counts if f is below zero at one of its corners and
// not at another, unless only a pole or a jump lies between them.
wg_status lattice_walk_centres(const cell_lattice *lattice, const centre_sink *sink, wg_error *error);
