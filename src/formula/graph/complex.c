#include "formula/graph/complex.h"

#include "formula/graph/algebra.h"
#include "formula/graph/lower.h"

static node_id known_modulus(const graph *g, node_id id) {
    return is_complex(g, id) ? g->nodes[id].args[2] : NODE_ZERO;
}

node_id complex_modulus(graph *g, node_id id) {
    if (known_modulus(g, id) != NODE_ZERO)
        return known_modulus(g, id);
    const node_id imaginary = imaginary_part(g, id);
    return algebra_of(g, imaginary == NODE_ZERO ? "abs(a)" : "hypot(a, b)", real_part(g, id), imaginary);
}

static node_id apply_parts(graph *g, const char *text, node_id a, node_id b) {
    const node_id given[RULE_GIVEN] = {real_part(g, a), imaginary_part(g, a), real_part(g, b),
                                       imaginary_part(g, b)};
    node_id parts[RULE_RESULTS];
    return algebra_rule(g, text, given, parts) == 1 ? parts[0] : complex_of(g, parts[0], parts[1], parts[2]);
}

// The first argument counts as complex even where it is real, so that a negative one has a logarithm.
static node_id apply_rule(graph *g, const char *text, node_id a, node_id b, node_id c) {
    rule r;
    node_id ids[RULE_STEPS] = {is_complex(g, a) ? a : complex_of(g, a, NODE_ZERO, NODE_ZERO), b, c};
    ids[RULE_I] = complex_of(g, NODE_ZERO, NODE_ONE, NODE_ZERO);
    g->failed = !rule_read(text, &r) || g->failed;
    for (size_t k = RULE_GIVEN; k < r.count; k++) {
        const rule_step *step = &r.steps[k];
        node_id args[MAX_ARITY] = {0};
        for (size_t i = 0; i < operations[step->op].arity; i++)
            args[i] = ids[step->args[i]];
        ids[k] =
            step->op ? complex_apply(g, step->op, args[0], args[1], args[2]) : graph_constant(g, step->value);
    }
    return ids[r.results[0]];
}

static node_id multiply_or_divide(graph *g, operation op, node_id a, node_id b) {
    const bool has_real_divisor = op == OP_DIV && imaginary_part(g, b) == NODE_ZERO;
    const node_id result = apply_parts(g, has_real_divisor ? "a/c, b/c" : operations[op].parts, a, b);
    if (known_modulus(g, a) == NODE_ZERO && known_modulus(g, b) == NODE_ZERO)
        return result;
    const node_id first = complex_modulus(g, a);
    const node_id modulus = algebra_apply(g, op, first, complex_modulus(g, b), NODE_ZERO);
    return complex_of(g, real_part(g, result), imaginary_part(g, result), modulus);
}

static node_id whole_power(graph *g, node_id base, unsigned exponent) {
    if (exponent == 1)
        return base;
    const node_id half = whole_power(g, base, exponent / 2);
    const node_id even = apply_parts(g, "a^2 - b^2, 2*a*b", half, NODE_ZERO);
    return exponent % 2 ? apply_parts(g, operations[OP_MUL].parts, even, base) : even;
}

// By products, a whole power has no cut.
static node_id power(graph *g, node_id base, node_id exponent) {
    if (base == graph_constant(g, M_E))
        return complex_apply(g, OP_EXP, exponent, NODE_ZERO, NODE_ZERO);
    if (is_complex(g, exponent))
        return apply_rule(g, operations[OP_POW].complex, base, exponent, NODE_ZERO);
    const double n = graph_constant_value(g, exponent);
    if (!(n != 0 && n == floor(n) && fabs(n) <= MAX_ORDER))
        return apply_parts(g, operations[OP_POW].parts, base, exponent);
    const node_id product = whole_power(g, base, (unsigned)fabs(n));
    return n < 0 ? multiply_or_divide(g, OP_DIV, NODE_ONE, product) : product;
}

node_id complex_apply(graph *g, operation op, node_id a, node_id b, node_id c) {
    const operation_row *row = &operations[op];
    if (!is_complex(g, a) && !is_complex(g, b) && !is_complex(g, c))
        return algebra_apply(g, op, a, b, c);
    if (row->flags & IS_CHOICE) {
        const node_id real = graph_add(g, op, a, real_part(g, b), real_part(g, c));
        return complex_of(g, real, graph_add(g, op, a, imaginary_part(g, b), imaginary_part(g, c)),
                          NODE_ZERO);
    }
    if (op == OP_ABS)
        return complex_modulus(g, a);
    if (op == OP_MUL || op == OP_DIV)
        return multiply_or_divide(g, op, a, b);
    if (op == OP_POW)
        return power(g, a, b);
    return row->parts ? apply_parts(g, row->parts, a, b) : apply_rule(g, row->complex, a, b, c);
}

static node_id loop_over(graph *g, node loop, operation op, node_id term) {
    loop.op = op;
    loop.args[0] = term;
    return graph_intern(g, loop);
}

// A product multiplies the moduli, and adds the angles.
node_id complex_loop(graph *g, node loop) {
    const node_id term = loop.args[0];
    if (loop.op == OP_SUM) {
        const node_id real = loop_over(g, loop, OP_SUM, real_part(g, term));
        return complex_of(g, real, loop_over(g, loop, OP_SUM, imaginary_part(g, term)), NODE_ZERO);
    }
    const node_id modulus = loop_over(g, loop, OP_PRODUCT, complex_modulus(g, term));
    const node_id angle =
        loop_over(g, loop, OP_SUM, apply_parts(g, operations[OP_ARG].parts, term, NODE_ZERO));
    return apply_parts(g, "a*cos(c), a*sin(c), a", modulus, angle);
}
