// An equation keeps its roots under any positive factor. Passed down into the bases of its powers, the factor
// keeps them from overflowing near the surface.
#include "formula/graph/algebra.h"
#include "formula/graph/lower.h"

// Helpers can make the terms a tree of any size.
enum { SEARCH_STEPS = 256, HIGH_POWER = 8 };

typedef struct search {
    graph *graph;
    int steps_left;
    node_id largest; // of the uniform terms
    bool has_high_power;
} search;

// A positive factor passes through these to all their arguments.
static bool distributes(operation op) {
    return op == OP_ADD || op == OP_SUB || op == OP_NEG || op == OP_ABS || op == OP_MIN || op == OP_MAX;
}

static void find_terms(search *s, node_id id, bool is_term) {
    graph *g = s->graph;
    const node n = g->nodes[id];
    if (graph_is_uniform(g, id)) {
        s->largest = is_term ? algebra_of(g, "max(a, abs(b))", s->largest, id) : s->largest;
    } else if (n.op == OP_POW) {
        s->has_high_power |= !graph_is_constant(g, n.args[1]) || g->nodes[n.args[1]].value > HIGH_POWER;
    } else if (distributes(n.op) || n.op == OP_MUL || n.op == OP_DIV) {
        for (size_t k = 0; k < operations[n.op].arity && s->steps_left-- > 0; k++)
            find_terms(s, n.args[k], is_term && distributes(n.op));
    }
}

static node_id scaled(search *s, node_id id, node_id factor) {
    graph *g = s->graph;
    node n = g->nodes[id];
    if (graph_is_uniform(g, id) || s->steps_left-- <= 0)
        return graph_add(g, OP_MUL, id, factor, NODE_ZERO);
    if (distributes(n.op)) {
        for (size_t k = 0; k < operations[n.op].arity; k++)
            n.args[k] = scaled(s, n.args[k], factor);
    } else if (n.op == OP_DIV || (n.op == OP_MUL && graph_is_uniform(g, n.args[1]))) {
        n.args[0] = scaled(s, n.args[0], factor);
    } else if (n.op == OP_MUL && graph_is_uniform(g, n.args[0])) {
        n.args[1] = scaled(s, n.args[1], factor);
    } else if (n.op == OP_MUL) {
        for (size_t k = 0; k < 2; k++)
            n.args[k] = scaled(s, n.args[k], algebra_of(g, "sqrt(a)", factor, NODE_ZERO));
    } else if (n.op == OP_POW && graph_is_uniform(g, n.args[1])) {
        n.args[0] = scaled(s, n.args[0], algebra_of(g, "if(b >= 1, a^(1/b), 1)", factor, n.args[1]));
        const node_id rest = algebra_of(g, "if(b >= 1, 1, a)", factor, n.args[1]);
        return algebra_of(g, "a*b", graph_intern(g, n), rest);
    } else {
        return graph_add(g, OP_MUL, id, factor, NODE_ZERO);
    }
    return graph_intern(g, n);
}

void graph_rescale(graph *g, node_id *root) {
    search s = {g, SEARCH_STEPS, NODE_ZERO, false};
    find_terms(&s, *root, true);
    node_id factor =
        algebra_of(g, "if(a > 1e-300, if(abs(log10(a)) > 18, 1/min(a, 1e300), 1), 1)", s.largest, 0);
    graph_lower(g, &factor, 1);
    // With low powers alone, a factor that may change would cost more than it could save.
    if (factor == NODE_ONE || (!graph_is_constant(g, factor) && !s.has_high_power))
        return;
    s.steps_left = SEARCH_STEPS;
    *root = scaled(&s, *root, factor);
}
