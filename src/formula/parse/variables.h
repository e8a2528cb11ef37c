// Which variables a kind of formula may use, and which of its inputs they become.
#pragma once

#include "formula/parse/parser.h"

// A bit for each variable.
enum {
    U = 1 << VARIABLE_U,
    V = 1 << VARIABLE_V,
    X = 1 << VARIABLE_X,
    Y = 1 << VARIABLE_Y,
    Z = 1 << VARIABLE_Z,
    THETA = 1 << VARIABLE_THETA,
    PHI = 1 << VARIABLE_PHI,
    R = 1 << VARIABLE_R
};

// Which input each variable becomes, in the order u, v, x, y, z, θ, φ, r.
typedef unsigned renaming[VARIABLE_COUNT];

static inline unsigned variables_of(const parser *p, node_id id) {
    return p->graph->nodes[id].uses & USES_INPUTS;
}

static inline node_id input(const parser *p, unsigned index) {
    return graph_leaf(p->graph, OP_INPUT, index);
}

// Complains of the first variable in `wrong`, if there is one.
void refuse(parser *p, const outcome *result, unsigned wrong, const char *fix);
void refuse_radius(parser *p, const outcome *result, unsigned used);
void read_angles(parser *p, const outcome *result, unsigned used);

node_id rename_variables(parser *p, node_id value, const renaming inputs);
void keep_typed(parser *p, formula_kind kind, node_id typed, size_t input_count);
