// Functions that mean something else behind a library's prefix, such as np.sinc. Each is built from
// Wavegrid's own operations.
#include "formula/parse/parser.h"

#include <string.h>

static node_id of(parser *p, operation op, node_id a) {
    return join(p, op, a, NODE_ZERO);
}

static node_id round_but_halves(parser *p, node_id a, node_id at_half) {
    const node_id fraction = of(p, OP_ABS, join(p, OP_SUB, a, of(p, OP_TRUNC, a)));
    const node_id is_half = join(p, OP_EQUAL, fraction, graph_constant(p->graph, 0.5));
    return graph_add(p->graph, OP_IF, is_half, at_half, of(p, OP_ROUND, a));
}

static node_id round_to_even(parser *p, const node_id *a) {
    const node_id pairs = of(p, OP_ROUND, join(p, OP_MUL, a[0], graph_constant(p->graph, 0.5)));
    return round_but_halves(p, a[0], join(p, OP_MUL, pairs, graph_constant(p->graph, 2)));
}

static node_id round_upward(parser *p, const node_id *a) {
    return round_but_halves(p, a[0], of(p, OP_CEIL, a[0]));
}

static node_id normalized_sinc(parser *p, const node_id *a) {
    return of(p, OP_SINC, join(p, OP_MUL, graph_constant(p->graph, M_PI), a[0]));
}

static node_id nearest_remainder(parser *p, const node_id *a) {
    const node_id quotient = join(p, OP_DIV, a[0], a[1]);
    return join(p, OP_SUB, a[0], join(p, OP_MUL, a[1], round_to_even(p, &quotient)));
}

static node_id sign_without_zero(parser *p, const node_id *a) {
    return graph_add(p->graph, OP_IF, join(p, OP_LESS, a[0], NODE_ZERO), of(p, OP_NEG, NODE_ONE), NODE_ONE);
}

static node_id clamped_mix(parser *p, const node_id *a) {
    return graph_add(p->graph, OP_MIX, a[0], a[1], graph_add(p->graph, OP_CLAMP, a[2], NODE_ZERO, NODE_ONE));
}

static node_id smooth_mix(parser *p, const node_id *a) {
    const node_id weight = graph_add(p->graph, OP_SMOOTHSTEP, NODE_ZERO, NODE_ONE, a[2]);
    return graph_add(p->graph, OP_MIX, a[0], a[1], weight);
}

// Letter case tells the languages apart: Math.round is JavaScript's and Java's, Math.Round is C#'s, and
// math.Mod is Go's.
static const borrowed_function functions[] = {
    {"sinc", DIALECT_NUMPY, OP_SINC, normalized_sinc},
    {"round", DIALECT_NUMPY, OP_ROUND, round_to_even},
    {"around", DIALECT_NUMPY, OP_ROUND, round_to_even},
    {"rint", DIALECT_NUMPY | DIALECT_MATH_CLASS | DIALECT_CPP, OP_ROUND, round_to_even},
    {"round", DIALECT_MATH_CLASS, OP_ROUND, round_upward},
    {"Round", DIALECT_MATH_CLASS | DIALECT_UNITY, OP_ROUND, round_to_even},
    {"remainder", DIALECT_NUMPY, OP_MOD, NULL},
    {"remainder", DIALECT_MATH_MODULE | DIALECT_CPP, OP_FMOD, nearest_remainder},
    {"Mod", DIALECT_MATH_MODULE, OP_FMOD, NULL},
    {"Sign", DIALECT_UNITY, OP_SIGN, sign_without_zero},
    {"Lerp", DIALECT_UNITY, OP_MIX, clamped_mix},
    {"SmoothStep", DIALECT_UNITY, OP_SMOOTHSTEP, smooth_mix},
};

const borrowed_function *dialect_find(unsigned dialect, const char *name) {
    for (const borrowed_function *f = functions; f < functions + COUNT_OF(functions); f++)
        if (f->dialects & dialect && strcmp(f->name, name) == 0)
            return f;
    return NULL;
}

void dialect_check(parser *p) {
    unsigned dialects = 0;
    bool has_percent = false;
    bool has_round = false;
    for (const token *t = p->tokens.items; t < p->tokens.items + p->tokens.count; t++) {
        dialects |= t->dialect;
        has_percent |= is_operator(t, OP_MOD);
        has_round |= t->kind == TOKEN_NAME && !t->dialect && strcmp(token_name(p, t), "round") == 0;
    }
    if (has_percent && dialects & (DIALECT_MATH_CLASS | DIALECT_UNITY | DIALECT_CPP))
        p->readings |= 1U << READ_PERCENT;
    if (has_round && dialects & (DIALECT_NUMPY | DIALECT_MATH_MODULE))
        p->readings |= 1U << READ_ROUND;
}
