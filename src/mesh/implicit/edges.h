// The vertices where the surface crosses the edges of cells.
#pragma once

#include "mesh/implicit/brick.h"

// Fills the slot of every edge of the present run whose ends are of different kinds.
void edges_find_vertices(brick_builder *b);

// A vertex with the formula's normal, or with `otherwise` where it has none.
brick_vertex vertex_with_normal(vec3 place, vec3 gradient, vec3 otherwise);
