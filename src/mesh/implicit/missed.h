// Looking between the lattice's corners for parts of the surface that they do not show: those thinner than a
// cell, and those where f touches zero without changing its sign.
#pragma once

#include "mesh/implicit/samples.h"
#include "mesh/mesh.h"

typedef struct miss {
    miss_kind kind;
    vec3 place;
} miss;

// The first that is found in the run, away from the surface that the lattice does show. The effort is
// bounded.
miss run_find_miss(const probe *probe, const leaf_run *run);
