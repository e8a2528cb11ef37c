// From the formula as typed to the operations that have GLSL.
#include "formula/compiled.h"
#include "formula/phase.h"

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

static term reciprocal(graph *g, term a) {
    return binary(g, OP_DIV, constant(g, 1), a);
}

static term is_negative(graph *g, term a) {
    return binary(g, OP_LESS, a, constant(g, 0));
}

static term wave(graph *g, operation op, term angle) {
    return unary(g, op, term_of(g, term_half_turns(g, angle)));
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
    if (!is_short && fabs(n) != 0.5)
        return term_apply(g, OP_POW, base, exponent, constant(g, 0));
    const term power = is_short ? whole_power(g, base, (unsigned)fabs(n)) : unary(g, OP_SQRT, base);
    return n < 0 ? reciprocal(g, power) : power;
}

// The series near zero gives the bounds no quotient of two small numbers.
static term lower_sinc(graph *g, term a) {
    static const double coefficients[] = {1.0 / 120, -1.0 / 6, 1};
    const term square = unary(g, OP_SQUARE, a);
    term series = constant(g, -1.0 / 5040);
    for (size_t k = 0; k < COUNT_OF(coefficients); k++)
        series = binary(g, OP_ADD, binary(g, OP_MUL, series, square), constant(g, coefficients[k]));
    const term is_small = binary(g, OP_LESS, square, constant(g, 0.25));
    return lower(g, OP_IF, is_small, series, binary(g, OP_DIV, unary(g, OP_SIN, a), a));
}

static term lower_smoothstep(graph *g, term low, term high, term a) {
    const term above = binary(g, OP_SUB, a, low);
    const term share = binary(g, OP_DIV, above, binary(g, OP_SUB, high, low));
    const term weight = lower(g, OP_CLAMP, share, constant(g, 0), constant(g, 1));
    const term rest = binary(g, OP_SUB, constant(g, 3), binary(g, OP_MUL, weight, constant(g, 2)));
    return binary(g, OP_MUL, unary(g, OP_SQUARE, weight), rest);
}

static term lower_mix(graph *g, term a, term b, term weight) {
    const term first = binary(g, OP_MUL, a, binary(g, OP_SUB, constant(g, 1), weight));
    return binary(g, OP_ADD, first, binary(g, OP_MUL, b, weight));
}

static term lower_fmod(graph *g, term a, term divisor) {
    const term size = unary(g, OP_ABS, divisor);
    const term below = binary(g, OP_MOD, a, unary(g, OP_NEG, size));
    return lower(g, OP_IF, is_negative(g, a), below, binary(g, OP_MOD, a, size));
}

static term lower_trigonometry(graph *g, operation op, term a) {
    if (op == OP_SIN || op == OP_COS)
        return wave(g, op == OP_SIN ? OP_SIN_PI : OP_COS_PI, a);
    if (op == OP_CSC || op == OP_SEC)
        return reciprocal(g, unary(g, op == OP_CSC ? OP_SIN : OP_COS, a));
    const term sine = unary(g, OP_SIN, a);
    const term cosine = unary(g, OP_COS, a);
    return op == OP_TAN ? binary(g, OP_DIV, sine, cosine) : binary(g, OP_DIV, cosine, sine);
}

static term lower_acot(graph *g, term a) {
    const term angle = unary(g, OP_ATAN, reciprocal(g, a));
    return lower(g, OP_IF, a, angle, constant(g, M_PI_2));
}

// Those that are another function, with a reciprocal taken after it or before it.
static const operation reciprocal_of[OP_COUNT] = {
    [OP_CSCH] = OP_SINH, [OP_SECH] = OP_COSH, [OP_COTH] = OP_TANH};
static const operation of_reciprocal[OP_COUNT] = {[OP_ACSC] = OP_ASIN,
                                                  [OP_ASEC] = OP_ACOS,
                                                  [OP_ACSCH] = OP_ASINH,
                                                  [OP_ASECH] = OP_ACOSH,
                                                  [OP_ACOTH] = OP_ATANH};

static term lower(graph *g, operation op, term a, term b, term c) {
    if (graph_is_uniform(g, a.whole) && graph_is_uniform(g, b.whole) && graph_is_uniform(g, c.whole))
        return term_of(g, graph_fold(g, op, a.whole, b.whole, c.whole));
    if (op >= OP_SIN && op <= OP_COT)
        return lower_trigonometry(g, op, a);
    if (reciprocal_of[op])
        return reciprocal(g, unary(g, reciprocal_of[op], a));
    if (of_reciprocal[op])
        return unary(g, of_reciprocal[op], reciprocal(g, a));
    if (op == OP_FRACT || (op == OP_MOD && graph_is_uniform(g, b.whole)))
        a = term_of(g, term_within_period(g, a, op == OP_MOD ? b.whole : NODE_ONE));
    switch (op) {
    case OP_POW:
        return lower_power(g, a, b);
    case OP_ACOT:
        return lower_acot(g, a);
    case OP_SINC:
        return lower_sinc(g, a);
    case OP_FMOD:
        return lower_fmod(g, a, b);
    case OP_CLAMP:
        return binary(g, OP_MIN, binary(g, OP_MAX, a, b), c);
    case OP_MIX:
        return lower_mix(g, a, b, c);
    case OP_STEP:
        return binary(g, OP_LESS_EQUAL, a, b);
    case OP_SMOOTHSTEP:
        return lower_smoothstep(g, a, b, c);
    default:
        return term_apply(g, op, a, b, c);
    }
}

wg_status formula_lower(formula *parsed, wg_error *error) {
    graph *g = &parsed->graph;
    term *lowered = calloc(g->count, sizeof *lowered);
    if (!lowered)
        return fail_memory(error);
    lowered[NODE_ZERO] = term_of(g, NODE_ZERO);
    for (uint32_t k = 0; k < parsed->source_nodes.count; k++) {
        const node_id id = parsed->source_nodes.ids[k];
        const node n = g->nodes[id];
        lowered[id] = builtins[n.op].arity == 0
                          ? term_of(g, id)
                          : lower(g, n.op, lowered[n.args[0]], lowered[n.args[1]], lowered[n.args[2]]);
    }
    for (size_t k = 0; k < 3; k++)
        parsed->program[k] = lowered[parsed->source[k]].whole;
    free(lowered);
    return g->failed ? fail_memory(error) : WG_OK;
}
