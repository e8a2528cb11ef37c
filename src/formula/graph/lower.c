#include "formula/graph/lower.h"

#include "formula/graph/phase.h"
#include "formula/graph/rule.h"

#include <stdlib.h>

enum { LONGEST_PRODUCT = 32 };

static term lower(graph *g, operation op, term a, term b, term c);

static term constant(graph *g, double value) {
    return term_of(g, graph_constant(g, value));
}

static term binary(graph *g, operation op, term a, term b) {
    return lower(g, op, a, b, term_of(g, NODE_ZERO));
}

static term unary(graph *g, operation op, term a) {
    return binary(g, op, a, term_of(g, NODE_ZERO));
}

static term lower_rule(graph *g, const char *text, term a, term b, term c) {
    rule r;
    term terms[RULE_STEPS] = {a, b, c};
    g->failed = !rule_read(text, &r) || g->failed;
    for (size_t k = RULE_GIVEN; k < r.count; k++) {
        const rule_step *step = &r.steps[k];
        term args[MAX_ARITY];
        for (size_t i = 0; i < MAX_ARITY; i++)
            args[i] = i < operations[step->op].arity ? terms[step->args[i]] : term_of(g, NODE_ZERO);
        terms[k] = step->op ? lower(g, step->op, args[0], args[1], args[2]) : constant(g, step->value);
    }
    return terms[r.results[0]];
}

static term whole_power(graph *g, term base, unsigned exponent) {
    if (exponent == 1)
        return base;
    const term even = unary(g, OP_SQUARE, whole_power(g, base, exponent / 2));
    return exponent % 2 ? binary(g, OP_MUL, even, base) : even;
}

static term lower_power(graph *g, term base, term exponent) {
    if (base.whole == graph_constant(g, M_E))
        return unary(g, OP_EXP, exponent);
    const double n = graph_is_constant(g, exponent.whole) ? g->nodes[exponent.whole].value : 0;
    const bool is_short = n != 0 && n == floor(n) && fabs(n) <= LONGEST_PRODUCT;
    if (exponent.whole == NODE_ZERO && !g->nodes[base.whole].may_be_hole)
        return constant(g, 1);
    if (!is_short && fabs(n) != 0.5)
        return term_apply(g, OP_POW, base, exponent, constant(g, 0));
    const term power = is_short ? whole_power(g, base, (unsigned)fabs(n)) : unary(g, OP_SQRT, base);
    return n < 0 ? binary(g, OP_DIV, constant(g, 1), power) : power;
}

// ---- Polynomials ----

// The root comes as two floats, so that the factor is accurate right beside it.
static term root_factor(graph *g, operation op, term degree, term parameter, term x, term which) {
    const term root = lower_rule(g, operations[op].root, degree, parameter, which);
    const term high = unary(g, OP_TO_FLOAT, root);
    const term near = term_of(g, binary(g, OP_SUB, x, high).whole);
    const term distance = term_of(g, binary(g, OP_SUB, near, binary(g, OP_SUB, root, high)).whole);
    return binary(g, OP_MUL, distance, lower_rule(g, operations[op].weight, degree, parameter, which));
}

// As a product over its roots, a polynomial does not cancel, and its bounds do not grow with the degree as
// those of a recurrence would.
static term lower_polynomial(graph *g, operation op, term degree, term parameter, term x) {
    const double count = graph_is_constant(g, degree.whole) ? g->nodes[degree.whole].value : NAN;
    term product = lower_power(g, x, constant(g, 0));
    if (count >= 0 && count <= MAX_ORDER) {
        for (int k = 1; k <= count; k++)
            product = binary(g, OP_MUL, k == 1 ? constant(g, 1) : product,
                             root_factor(g, op, degree, parameter, x, constant(g, k)));
        return product;
    }
    const term index = term_of(g, graph_leaf(g, OP_INDEX, LOOP_LEVELS - 1));
    const node_id factor = root_factor(g, op, degree, parameter, x, index).whole;
    const node loop = {.op = OP_PRODUCT, .value = LOOP_LEVELS - 1, .args = {factor, NODE_ONE, degree.whole}};
    return binary(g, OP_MUL, product, term_of(g, graph_intern(g, loop)));
}

static term lower_binomial(graph *g, term n, term k) {
    const term zero = constant(g, 0);
    const term general = lower_rule(g, operations[OP_BINOMIAL].lowered, n, k, zero);
    if (!graph_is_uniform(g, k.whole))
        return general;
    const term degree = lower_rule(g, "if(a == clamp(floor(a), 0, 64), a, 0)", k, zero, zero);
    const term product = lower_polynomial(g, OP_BINOMIAL, degree, zero, n);
    return lower_rule(g, "if(a, b, c)", binary(g, OP_EQUAL, degree, k), product, general);
}

// ---- All operations ----

static term lower(graph *g, operation op, term a, term b, term c) {
    const operation_row *row = &operations[op];
    if (graph_is_uniform(g, a.whole) && graph_is_uniform(g, b.whole) && graph_is_uniform(g, c.whole))
        return term_of(g, graph_fold(g, op, a.whole, b.whole, c.whole));
    if (row->flags & IS_CHOICE && graph_is_constant(g, a.whole) && !isnan(g->nodes[a.whole].value))
        return a.whole != NODE_ZERO ? b : c;
    if (op == OP_SIN || op == OP_COS)
        return unary(g, op == OP_SIN ? OP_SIN_PI : OP_COS_PI, term_of(g, term_half_turns(g, a)));
    if (op == OP_POW)
        return lower_power(g, a, b);
    if (op == OP_BINOMIAL)
        return lower_binomial(g, a, b);
    if (row->root)
        return row->arity == 2 ? lower_polynomial(g, op, a, c, b) : lower_polynomial(g, op, a, b, c);
    if (row->lowered)
        return lower_rule(g, row->lowered, a, b, c);
    if (op == OP_FRACT || (op == OP_MOD && graph_is_uniform(g, b.whole)))
        a = term_of(g, term_within_period(g, a, op == OP_MOD ? b.whole : NODE_ONE));
    return term_apply(g, op, a, b, c);
}

static term lower_node(graph *g, node n, const term *lowered) {
    if (operations[n.op].arity > 0 && !operation_is(n.op, IS_LOOP))
        return lower(g, n.op, lowered[n.args[0]], lowered[n.args[1]], lowered[n.args[2]]);
    for (size_t k = 0; k < MAX_ARITY; k++)
        n.args[k] = lowered[n.args[k]].whole;
    return term_of(g, graph_intern(g, n));
}

void graph_lower(graph *g, node_id *roots, size_t root_count) {
    const node_list reached = graph_reach(g, roots, root_count, 0);
    term *lowered = calloc(g->count, sizeof *lowered);
    g->failed = g->failed || !lowered;
    if (!g->failed)
        lowered[NODE_ZERO] = term_of(g, NODE_ZERO);
    for (uint32_t k = 0; k < reached.count && !g->failed; k++)
        lowered[reached.ids[k]] = lower_node(g, g->nodes[reached.ids[k]], lowered);
    for (size_t k = 0; k < root_count && !g->failed; k++)
        roots[k] = lowered[roots[k]].whole;
    free(lowered);
    free(reached.ids);
}

double graph_constant_value(graph *g, node_id id) {
    if (g->nodes[id].uses == 0 && !graph_is_constant(g, id))
        graph_lower(g, &id, 1);
    return graph_is_constant(g, id) ? g->nodes[id].value : NAN;
}
