// From expressions as they were typed to the operations that have GLSL.
#pragma once

#include "formula/graph/graph.h"

// Replaces each root by the same value, arranged for floats.
void graph_lower(graph *g, node_id *roots, size_t root_count);

// NaN unless the node depends on nothing.
double graph_constant_value(graph *g, node_id id);

// Multiplies the left side of `*root` = 0 by a positive uniform that brings its constant term within the
// range of floats. That changes only equations such as x^100 + y^100 + z^100 = 3^100.
void graph_rescale(graph *g, node_id *root);
