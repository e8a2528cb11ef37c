// What a formula is inside this folder.
//
// The text becomes the `source` nodes, which the reference evaluates as they were typed. Lowering adds the
// `program` nodes to the same graph: the same surface, arranged for floats. Both kinds of GLSL and the slack
// follow the program, so `validate` checks the lowering too.
#pragma once

#include "formula/formula.h"
#include "formula/graph.h"

enum { WIDE_FLOATS = 3 };

struct formula {
    formula_kind kind;
    graph graph;
    node_id source[3], program[3];

    node_list source_nodes;
    node_list program_nodes; // those that vary, and the uniform ones that they read
    node_list host_nodes;    // all uniform nodes of both
    size_t uniform_count;

    char **param_names;
    bool *uses_param;
    size_t param_count;
};

struct formula_evaluator {
    const formula *formula;
    double *values; // by node

    size_t block;   // points evaluated together
    double *blocks; // a block for each source node
    double **block_of;

    struct spread *spreads; // by node, for the slack
};

// What a node may be on a correct GPU, or in the reference.
typedef struct spread {
    double low, high; // empty, with low above high, if it is surely a hole
    bool may_be_hole;
} spread;

// Fills in `program` from `source_nodes`.
wg_status formula_lower(formula *parsed, wg_error *error);

// How many floats the shader reads for a node of the program.
static inline size_t uniform_floats(const node *n) {
    if (n->uses == 0 || n->uses & USES_VARIABLES)
        return 0;
    return n->op == OP_WIDE ? WIDE_FLOATS : 1;
}

// Two floats of 12 bits, whose products with 12 more bits are exact, and the rest.
void split_wide(double value, float parts[WIDE_FLOATS]);

// Rounds to so many bits, whatever the exponent.
static inline double round_to_bits(double value, int bits) {
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return isfinite(value) ? ldexp(nearbyint(ldexp(fraction, bits)), exponent - bits) : value;
}
