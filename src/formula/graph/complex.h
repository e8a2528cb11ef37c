// Complex numbers as pairs of real expressions. One is an OP_COMPLEX node, and any other node is real.
#pragma once

#include "formula/graph/graph.h"

// Where a modulus is known apart from the two parts, it is cheaper and has tighter bounds.
static inline node_id complex_of(graph *g, node_id real, node_id imaginary, node_id modulus) {
    return graph_add(g, OP_COMPLEX, real, imaginary, modulus);
}

static inline bool is_complex(const graph *g, node_id id) {
    return g->nodes[id].op == OP_COMPLEX;
}

static inline node_id real_part(const graph *g, node_id id) {
    return is_complex(g, id) ? g->nodes[id].args[0] : id;
}

static inline node_id imaginary_part(const graph *g, node_id id) {
    return is_complex(g, id) ? g->nodes[id].args[1] : NODE_ZERO;
}

node_id complex_modulus(graph *g, node_id id);

// For an operation whose row has `parts` or `complex`, or for a choice by a real condition.
node_id complex_apply(graph *g, operation op, node_id a, node_id b, node_id c);

// A sum or product whose term is complex.
node_id complex_loop(graph *g, node loop);
