// The order in which a graph's outputs are worked out. Every back end follows it.
#pragma once

#include "formula/graph/graph.h"

enum { MAX_TERMS = 10000, MAX_LOOPS = 256, LARGEST_TABLE = 1 << 20, WIDE_FLOATS = 3 };

// A loop is followed by the steps that it repeats. What does not depend on its index comes before it.
typedef struct step {
    node_id id;
    uint32_t body;        // how many of the following steps belong to it
    uint16_t loop;        // a loop's number in the program
    bool counts_as_terms; // a typed loop with none inside it, and the first that was made from its sum
    bool is_passed;       // a uniform that something which varies is made from, or an output
} step;

// A shader reads what is passed to it in the order of the steps. Outside loops, each value has a fixed place.
// The rest is a table that follows those: each loop's count, and then the values of one term after another.
typedef struct program {
    node_id outputs[MAX_OUTPUTS];
    size_t output_count;
    step *steps;
    uint32_t count;
    size_t fixed_floats, table_floats; // the table may leave some unused
} program;

wg_status program_init(program *p, graph *g, const node_id *outputs, size_t output_count, wg_error *error);
void program_release(program *p);

// Whether a step that varies has an operation with any of the flags.
bool program_has(const program *p, const graph *g, unsigned flags);

// See formula_size.
size_t program_size(const program *p, const graph *g);

// The GPU instructions for one point, with each loop at its most trips.
double program_most_work(const program *p, const graph *g);

static inline size_t program_floats(const program *p) {
    return p->fixed_floats + p->table_floats;
}

// Two parts of 12 bits, whose products with 12 more bits are exact in floats, and the rest.
void split_wide(double value, double parts[WIDE_FLOATS]);

// How many floats a shader reads for a step that is not a loop of its own.
static inline size_t step_floats(const graph *g, const step *s) {
    const node *n = &g->nodes[s->id];
    return !s->is_passed || n->uses == 0 ? 0 : n->op == OP_WIDE ? WIDE_FLOATS : 1;
}

// An index takes the whole numbers between a loop's ends, which may miss one by a rounding.
static inline double loop_first(double from) {
    return ceil(from - 1e-9);
}

static inline double loop_count(double from, double to) {
    const double count = floor(to + 1e-9) - loop_first(from) + 1;
    return count < 0 ? 0 : count;
}

// A loop repeats one operation, starting from the value that it leaves unchanged.
static inline operation loop_operation(const node *loop) {
    return loop->op == OP_SUM       ? OP_ADD
           : loop->op == OP_PRODUCT ? OP_MUL
           : loop->op == OP_LEAST   ? OP_MIN
                                    : OP_MAX;
}

static inline double loop_start(const node *loop) {
    return loop->op == OP_SUM ? 0 : loop->op == OP_PRODUCT ? 1 : loop->op == OP_LEAST ? INFINITY : -INFINITY;
}
