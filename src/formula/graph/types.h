// From an expression as it was typed to real ones. The result is a real node, an OP_COMPLEX of real ones, or
// a list of real ones. Functions of vectors, derivatives and expansions are gone from it, and orders are
// checked.
#pragma once

#include "formula/graph/graph.h"

typedef struct type_error {
    node_id culprit;      // NODE_ZERO if there is no error
    size_t vector_length; // of a vector that stands for a number, or 0
    char words[256];      // the cause, a newline, and the fix
} type_error;

// The node `from` stands for `to`, which is already resolved. Both may be NODE_ZERO.
node_id types_resolve(graph *g, node_id typed, node_id from, node_id to, type_error *error);
