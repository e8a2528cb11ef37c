#include "formula/graph/algebra.h"

#include <stdlib.h>

// A check stays in the graph, to be reported. So does a product, which graph_fold would put in forms that
// only lowering may use.
node_id algebra_apply(graph *g, operation op, node_id a, node_id b, node_id c) {
    if (operations[op].expansion) {
        node_id results[RULE_RESULTS];
        algebra_rule(g, operations[op].expansion, (node_id[RULE_GIVEN]){a, b, c}, results);
        return results[0];
    }
    if (op == OP_MUL && (a == NODE_ZERO || b == NODE_ZERO))
        return NODE_ZERO;
    if (op == OP_DIV && a == NODE_ZERO && b != NODE_ZERO)
        return NODE_ZERO;
    if ((op == OP_MUL || op == OP_DIV || op == OP_POW) && b == NODE_ONE)
        return a;
    if (op == OP_MUL && a == NODE_ONE)
        return b;
    if (operation_is(op, IS_CHOICE) && b == c)
        return b;
    const bool is_constant = graph_is_constant(g, a) && graph_is_constant(g, b) && graph_is_constant(g, c);
    const bool stays = operation_is(op, IS_CHECK) || (!is_constant && (op == OP_MUL || op == OP_DIV));
    return stays ? graph_add(g, op, a, b, c) : graph_fold(g, op, a, b, c);
}

size_t algebra_rule(graph *g, const char *text, const node_id given[RULE_GIVEN],
                    node_id results[RULE_RESULTS]) {
    rule r;
    node_id ids[RULE_STEPS];
    memcpy(ids, given, RULE_GIVEN * sizeof *ids);
    g->failed = !rule_read(text, &r) || g->failed;
    for (size_t k = RULE_GIVEN; k < r.count; k++) {
        const rule_step *step = &r.steps[k];
        node_id args[MAX_ARITY] = {0};
        for (size_t a = 0; a < operations[step->op].arity; a++)
            args[a] = ids[step->args[a]];
        ids[k] =
            step->op ? algebra_apply(g, step->op, args[0], args[1], args[2]) : graph_constant(g, step->value);
    }
    for (size_t k = 0; k < RULE_RESULTS; k++)
        results[k] = k < r.result_count ? ids[r.results[k]] : NODE_ZERO;
    return r.result_count;
}

node_id algebra_of(graph *g, const char *text, node_id a, node_id b) {
    node_id results[RULE_RESULTS];
    algebra_rule(g, text, (node_id[RULE_GIVEN]){a, b}, results);
    return results[0];
}

// A loop with the ends of another, over a rule of that one's term and the term's derivative.
static node_id loop_like(graph *g, node loop, operation op, const char *term, node_id derivative) {
    loop.op = op;
    loop.args[0] = algebra_of(g, term, loop.args[0], derivative);
    return graph_intern(g, loop);
}

// The product times the sum of f'/f, with the factors that are zero taken apart.
static node_id derivative_of_product(graph *g, node loop, node_id derivative) {
    const node_id given[RULE_GIVEN] = {loop_like(g, loop, OP_PRODUCT, "a + (a == 0)", derivative),
                                       loop_like(g, loop, OP_SUM, "a == 0", derivative),
                                       loop_like(g, loop, OP_SUM, "b/(a + (a == 0))", derivative),
                                       loop_like(g, loop, OP_SUM, "(a == 0)*b", derivative)};
    node_id results[RULE_RESULTS];
    algebra_rule(g, "a*splice(b, (b == 1)*d, c)", given, results);
    return results[0];
}

// With a whole lower index, a binomial coefficient is a polynomial, whose zeros the row's rule cannot pass.
static node_id derivative_of_binomial(graph *g, node n, node_id general, node_id differential) {
    const unsigned level = TYPED_LEVELS;
    const node_id index = graph_leaf(g, OP_INDEX, level);
    const node_id factor = algebra_of(g, "(a - (b - 1))/b", n.args[0], index);
    const node_id count = algebra_of(g, "if(a == clamp(floor(a), 0, 64), a, 0)", n.args[1], NODE_ZERO);
    const node loop = {.value = level, .args = {factor, NODE_ONE, count}};
    const node_id slope = derivative_of_product(g, loop, algebra_of(g, "1/a", index, NODE_ZERO));
    return algebra_apply(g, OP_IF, algebra_of(g, "a == b", count, n.args[1]),
                         algebra_of(g, "a*b", slope, differential), general);
}

static node_id derivative_of(graph *g, node_id id, const node_id differentials[MAX_ARITY]) {
    const node n = g->nodes[id];
    if (operation_is(n.op, IS_LOOP) && differentials[0] != NODE_ZERO)
        return n.op == OP_SUM ? loop_like(g, n, OP_SUM, "b", differentials[0])
                              : derivative_of_product(g, n, differentials[0]);
    if (!operations[n.op].derivative || !(differentials[0] | differentials[1] | differentials[2]))
        return NODE_ZERO;
    node_id given[RULE_GIVEN] = {n.args[0], n.args[1], n.args[2], [RULE_VALUE] = id};
    memcpy(given + RULE_DIFFERENTIALS, differentials, MAX_ARITY * sizeof *given);
    node_id results[RULE_RESULTS];
    algebra_rule(g, operations[n.op].derivative, given, results);
    const bool is_polynomial =
        n.op == OP_BINOMIAL && graph_is_uniform(g, n.args[1]) && differentials[1] == NODE_ZERO;
    return is_polynomial ? derivative_of_binomial(g, n, results[0], differentials[0]) : results[0];
}

node_id algebra_derivative(graph *g, node_id root, node_id by) {
    const node_list reached = graph_reach(g, &root, 1, 0);
    node_id *derivatives = calloc(root + 1, sizeof *derivatives);
    g->failed = g->failed || !derivatives;
    for (uint32_t i = 0; i < reached.count && !g->failed; i++) {
        const node_id id = reached.ids[i];
        const node_id *args = g->nodes[id].args;
        const node_id differentials[] = {derivatives[args[0]], derivatives[args[1]], derivatives[args[2]]};
        derivatives[id] = id == by ? NODE_ONE : derivative_of(g, id, differentials);
    }
    const node_id result = g->failed ? NODE_ZERO : derivatives[root];
    free(derivatives);
    free(reached.ids);
    return result;
}
