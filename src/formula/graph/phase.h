// Keeps periodic functions accurate at any time. A float cannot hold x + t once t is large, so what time adds
// to an argument is kept apart, and the host takes whole periods off it in doubles.
#pragma once

#include "formula/graph/graph.h"

// A value as steady + offset. Either may be NODE_ZERO.
typedef struct parts {
    node_id steady;
    node_id scale, core; // steady is a uniform scale times the core
    node_id offset;      // uniform; or else made of uniform values, conditions, and products with time
} parts;

// A node, and the same value taken apart.
typedef struct term {
    node_id whole;
    parts parts;
} term;

// A term that is not looked into.
term term_of(const graph *g, node_id id);

// Applies an operation that has GLSL, and follows the parts through it where it is linear.
term term_apply(graph *g, operation op, term a, term b, term c);

// The term in half turns, give or take whole turns.
node_id term_half_turns(graph *g, term angle);

// The term, give or take multiples of a uniform period.
node_id term_within_period(graph *g, term value, node_id period);

static inline bool term_moves(const graph *g, term value) {
    return g->nodes[value.parts.offset].uses & USES_TIME;
}
