// An evaluator's memory, and its first job: working out all that is the same at every point.
#pragma once

#include "formula/compiled.h"

// A number that is passed to one term of a loop, or a loop's count.
typedef struct entry {
    double value; // a count is -1 at a hole
    double noise; // see uniform_noise
    uint32_t end; // of a count: the entry that follows the loop's last
    bool is_wide;
} entry;

// What one program needs of the host. It is worked out on first use after each change of time or parameters.
typedef struct table {
    entry *entries; // in the order of program.h
    uint32_t count;
    formula_work work;
    bool is_current;
    bool has_too_many_terms;
    node_id failed_check; // NODE_ZERO if none failed
    double refused_value;
} table;

struct formula_evaluator {
    const formula *formula;
    double time;
    double *params;
    double *values; // by node: the uniform ones
    node_id *rests; // by node: where an OP_ITEM has got to in its list
    table *tables;  // by program

    size_t block;   // points evaluated together
    double *blocks; // one for each input, and for each other node that the reference reads
    double **block_of;

    formula_bounds *intervals; // by node
};

// Also brings the program's `values` up to date.
const table *evaluator_table(const formula_evaluator *e, const program *p);

// The error of a uniform that may be far above its own rounding: a phase keeps that of its whole turns.
static inline double uniform_noise(const formula_evaluator *e, node_id id) {
    const node *nodes = e->formula->graph.nodes;
    const node *n = &nodes[nodes[id].op == OP_ITEM ? nodes[e->rests[id]].args[0] : id];
    return n->op == OP_REMAINDER ? DOUBLE_NOISE * fabs(e->values[n->args[0]]) : 0;
}
