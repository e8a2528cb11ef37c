// Expressions as nodes in one array. Equal expressions are one node, and a node comes after its arguments,
// so every pass is a plain loop.
#pragma once

#include "core/error.h"
#include "formula/builtins.h"

typedef uint32_t node_id;

// Every graph starts with these constants.
enum { NODE_ZERO, NODE_ONE };

// Once a surface is parsed, all its variables are VARIABLE_U or VARIABLE_V.
typedef enum variable {
    VARIABLE_U,
    VARIABLE_V,
    VARIABLE_X,
    VARIABLE_Y,
    VARIABLE_Z,
    VARIABLE_THETA,
    VARIABLE_PHI,
    VARIABLE_COUNT
} variable;

extern const char *const variable_names[VARIABLE_COUNT];

// What a node depends on. Bit k is variable k.
enum {
    USES_U = 1 << VARIABLE_U,
    USES_VARIABLES = (1 << VARIABLE_COUNT) - 1,
    USES_TIME = 1 << VARIABLE_COUNT,
    USES_PARAM = USES_TIME << 1,
    USES_ARGUMENT = USES_TIME << 2
};

typedef struct node {
    double value; // of a constant; or which variable, parameter or argument
    operation op;
    node_id args[MAX_ARITY]; // the unused ones are NODE_ZERO
    unsigned uses;
} node;

// Running out of memory is remembered, and gives NODE_ZERO from then on.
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

wg_status graph_init(graph *g, wg_error *error);
void graph_free(graph *g);

node_id graph_leaf(graph *g, operation op, double value);
node_id graph_add(graph *g, operation op, node_id a, node_id b, node_id c);

// Like graph_add, but works out constants and drops steps that do nothing. It never fills a hole.
node_id graph_fold(graph *g, operation op, node_id a, node_id b, node_id c);

// Turns each variable k into variable `to[k]`.
void graph_rename(graph *g, const variable to[VARIABLE_COUNT]);

// Lists in order the roots and all that they are made from. It does not look into nodes that use none of
// `uses`, unless that is 0. Release the ids with free().
wg_status graph_reach(const graph *g, const node_id *roots, size_t root_count, unsigned uses, node_list *list,
                      wg_error *error);

static inline node_id graph_constant(graph *g, double value) {
    return graph_leaf(g, OP_CONSTANT, value);
}

static inline bool graph_is_constant(const graph *g, node_id id) {
    return g->nodes[id].op == OP_CONSTANT;
}

// The same at every point.
static inline bool graph_is_uniform(const graph *g, node_id id) {
    return !(g->nodes[id].uses & USES_VARIABLES);
}
