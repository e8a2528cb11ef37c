// Meshing an implicit surface or solid, a brick at a time on all processors.
#pragma once

#include "mesh/implicit/lattice.h"
#include "mesh/mesh.h"
#include "mesh/paint.h"

// Meshes it once, to count what it makes. If that cannot be kept, each walk meshes it again. The mesh keeps
// pointers to `lattice` and `paint`. Destroy it even if this fails.
wg_status mesh_from_lattice(mesh *made, const cell_lattice *lattice, const paint *paint,
                            const mesh_allowance *allowance, wg_error *error);
