// Expressions as nodes in one array. Equal expressions are one node, and a node comes after its arguments,
// so every pass is a plain loop.
#pragma once

#include "formula/graph/operations.h"

typedef uint32_t node_id;

// Every graph starts with these constants.
enum { NODE_ZERO, NODE_ONE };

// A loop has a higher level than any loop whose index it uses. The last two levels are kept for the loops
// that derivatives and lowering make, which have at most MAX_ORDER terms.
enum { MAX_INPUTS = 8, MAX_OUTPUTS = 8, TYPED_LEVELS = 4, LOOP_LEVELS = TYPED_LEVELS + 2 };

// What a node depends on. Bit k is input k.
enum {
    USES_INPUTS = (1 << MAX_INPUTS) - 1,
    USES_TIME = 1 << MAX_INPUTS,
    USES_PARAM = USES_TIME << 1,
    USES_ARGUMENT = USES_TIME << 2,
    USES_LOOP = USES_TIME << 3,
    USES_BINDING = USES_TIME << 4,
    USES_INDEX = USES_TIME << 5, // of the loop of level 0 around it; the other levels follow
    USES_INDICES = ((1 << LOOP_LEVELS) - 1) * USES_INDEX
};

typedef struct node {
    // Of a constant; or which input, parameter, argument or binding; or the level of an index. A loop has its
    // level, plus LOOP_LEVELS times a number that it shares with the other loops made from one typed sum.
    // A check has the operation that asks for it.
    double value;
    operation op;
    node_id args[MAX_ARITY]; // the unused ones are NODE_ZERO
    unsigned uses;
    bool may_be_hole;
} node;

// Running out of memory or of room is remembered, and gives NODE_ZERO from then on.
typedef struct graph {
    node *nodes;
    uint32_t count, capacity;
    node_id *table; // open addressing, twice the capacity; holds ids plus one
    bool failed;
} graph;

typedef struct node_list {
    node_id *ids;
    uint32_t count;
} node_list;

typedef struct node_tuple {
    node_id ids[MAX_OUTPUTS];
    size_t count;
} node_tuple;

wg_status graph_init(graph *g, wg_error *error);
void graph_free(graph *g);

// An error if the graph has failed.
wg_status graph_check(const graph *g, wg_error *error);

// Takes the node's operation, value and arguments.
node_id graph_intern(graph *g, node wanted);

node_id graph_leaf(graph *g, operation op, double value);
node_id graph_add(graph *g, operation op, node_id a, node_id b, node_id c);

// Like graph_add, but works out constants, drops steps that do nothing, and makes products cheap. It never
// fills a hole.
node_id graph_fold(graph *g, operation op, node_id a, node_id b, node_id c);

// Lists in order the roots and all that they are made from, as far down as node `first`. Release the ids with
// free().
node_list graph_reach(graph *g, const node_id *roots, size_t root_count, node_id first);

// Replaces each of the roots by a copy in which every `from[k]` has become `to[k]`, all at once. With `to`
// NULL, each becomes its own first argument. Gives how many nodes it had to look at.
size_t graph_substitute(graph *g, node_id *roots, size_t root_count, const node_id *from, const node_id *to,
                        size_t count);

// A tuple of one is that node itself, and a longer one is a list.
node_id graph_list(graph *g, const node_tuple *items);
node_tuple graph_items(const graph *g, node_id list);

// Says why a check refuses `value`. Returns `out`.
enum { CHECK_TEXT_SIZE = 160 };
const char *graph_describe_check(const graph *g, node_id check, double value, char out[CHECK_TEXT_SIZE]);

static inline node_id graph_constant(graph *g, double value) {
    return graph_leaf(g, OP_CONSTANT, value);
}

static inline bool graph_is_constant(const graph *g, node_id id) {
    return g->nodes[id].op == OP_CONSTANT;
}

static inline bool graph_is_list(const graph *g, node_id id) {
    return g->nodes[id].op == OP_LIST;
}

// The same at every point, though perhaps not in every term of a sum.
static inline bool graph_is_uniform(const graph *g, node_id id) {
    return !(g->nodes[id].uses & USES_INPUTS);
}

static inline unsigned loop_level(const node *loop) {
    return (unsigned)loop->value % LOOP_LEVELS;
}

// Rounds to so many bits, whatever the exponent.
static inline double round_to_bits(double value, int bits) {
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return isfinite(value) ? ldexp(nearbyint(ldexp(fraction, bits)), exponent - bits) : value;
}
