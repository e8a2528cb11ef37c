#include "formula/graph/phase.h"

// An offset that varies is searched only so far, since helpers can make it a tree of any size.
enum { SEARCH_STEPS = 96 };

static node_id fold(graph *g, operation op, node_id a, node_id b) {
    return graph_fold(g, op, a, b, NODE_ZERO);
}

static parts steady_alone(node_id steady) {
    return (parts){steady, NODE_ONE, steady, NODE_ZERO};
}

term term_of(const graph *g, node_id id) {
    const parts uniform = {NODE_ZERO, NODE_ONE, NODE_ZERO, id};
    return (term){id, graph_is_uniform(g, id) ? uniform : steady_alone(id)};
}

// True if `id` over `unit` is a constant of few bits, rounding aside. A float multiplies by that with little
// loss.
static bool is_short_multiple(const graph *g, node_id id, double unit, double *multiple) {
    const double ratio = g->nodes[id].value / unit;
    *multiple = round_to_bits(ratio, 12);
    return graph_is_constant(g, id) && fabs(ratio - *multiple) <= 1e-15 * fabs(ratio);
}

// ---- Following the parts ----

static node_id scale_part(graph *g, operation op, node_id part, node_id factor) {
    return part == NODE_ZERO ? NODE_ZERO : fold(g, op, part, factor);
}

// `op` multiplies or divides by a uniform.
static parts scale_parts(graph *g, operation op, parts a, node_id factor, node_id whole) {
    const node_id steady = a.offset == NODE_ZERO ? whole : scale_part(g, op, a.steady, factor);
    return (parts){steady, fold(g, op, a.scale, factor), a.core, scale_part(g, op, a.offset, factor)};
}

// Beside a term of another scale, x t would be rounded as a float.
static parts move_timed_scale(graph *g, parts a, parts other) {
    if (!(g->nodes[a.scale].uses & USES_TIME) || a.scale == other.scale || other.steady == NODE_ZERO)
        return a;
    return (parts){NODE_ZERO, NODE_ONE, NODE_ZERO, fold(g, OP_ADD, a.offset, a.steady)};
}

static parts add_parts(graph *g, operation op, parts first, parts second) {
    const parts a = move_timed_scale(g, first, second);
    const parts b = move_timed_scale(g, second, first);
    parts sum = steady_alone(fold(g, op, a.steady, b.steady));
    sum.offset = fold(g, op, a.offset, b.offset);
    double a_pis = 0;
    double b_pis = 0;
    if (a.steady == NODE_ZERO || b.steady == NODE_ZERO || a.scale == b.scale) {
        sum.scale = a.steady == NODE_ZERO ? b.scale : a.scale;
        sum.core = fold(g, op, a.core, b.core);
    } else if (is_short_multiple(g, a.scale, M_PI, &a_pis) && is_short_multiple(g, b.scale, M_PI, &b_pis)) {
        const node_id a_core = fold(g, OP_MUL, a.core, graph_constant(g, a_pis));
        const node_id b_core = fold(g, OP_MUL, b.core, graph_constant(g, b_pis));
        sum.scale = graph_constant(g, M_PI);
        sum.core = fold(g, op, a_core, b_core);
    }
    return sum;
}

// The 1 of sin(x - 1) stays with x, where the difference is exact near its zero.
static bool is_small_shift(const graph *g, term shift, term other) {
    double value = 0;
    return other.parts.offset == NODE_ZERO && other.parts.scale == NODE_ONE &&
           is_short_multiple(g, shift.whole, 1, &value) && fabs(value) <= 16;
}

static term add_terms(graph *g, operation op, term a, term b, node_id whole) {
    if (is_small_shift(g, a, b) || is_small_shift(g, b, a))
        return term_of(g, whole);
    const parts sum = add_parts(g, op, a.parts, b.parts);
    // Time may cancel, as in (x + t) - floor(x + t).
    if (term_moves(g, a) && term_moves(g, b) && graph_is_uniform(g, sum.offset))
        whole = fold(g, OP_ADD, sum.steady, sum.offset);
    return (term){whole, sum};
}

static node_id choose_part(graph *g, node_id condition, node_id a, node_id b) {
    return a == b ? a : graph_fold(g, OP_IF, condition, a, b);
}

static parts choose_parts(graph *g, node_id condition, parts first, parts second) {
    const parts a = move_timed_scale(g, first, second);
    const parts b = move_timed_scale(g, second, first);
    // The condition stays in the steady part even if both are equal, since it may be a hole.
    parts chosen = steady_alone(graph_fold(g, OP_IF, condition, a.steady, b.steady));
    if (a.scale == b.scale) {
        chosen.scale = a.scale;
        chosen.core = graph_fold(g, OP_IF, condition, a.core, b.core);
    }
    chosen.offset = choose_part(g, condition, a.offset, b.offset);
    return chosen;
}

// Rounds `rest`, which is `whole` less a whole number. Which way round and trunc go is still up to `whole`.
static node_id round_rest(graph *g, operation op, node_id rest, node_id whole) {
    if (op == OP_FLOOR || op == OP_CEIL)
        return fold(g, op, rest, NODE_ZERO);
    const node_id half = graph_constant(g, op == OP_ROUND ? 0.5 : 0);
    const node_id below = fold(g, OP_CEIL, fold(g, OP_SUB, rest, half), NODE_ZERO);
    const node_id above = fold(g, OP_FLOOR, fold(g, OP_ADD, rest, half), NODE_ZERO);
    return graph_fold(g, OP_IF, fold(g, OP_LESS, whole, NODE_ZERO), below, above);
}

// The whole part of a uniform offset passes through.
static term round_term(graph *g, operation op, term a) {
    const node_id fraction = fold(g, OP_REMAINDER, a.parts.offset, NODE_ONE);
    parts rounded = steady_alone(round_rest(g, op, fold(g, OP_ADD, a.parts.steady, fraction), a.whole));
    rounded.offset = fold(g, OP_SUB, a.parts.offset, fraction);
    return (term){fold(g, OP_ADD, rounded.steady, rounded.offset), rounded};
}

// abs, min and max choose between linear pieces. Only their parts are rewritten so.
static parts choose_piece(graph *g, operation op, term a, term b) {
    const node_id is_less = fold(g, OP_LESS, a.whole, b.whole);
    if (op == OP_ABS)
        return choose_parts(g, is_less, add_parts(g, OP_SUB, b.parts, a.parts), a.parts);
    return op == OP_MIN ? choose_parts(g, is_less, a.parts, b.parts)
                        : choose_parts(g, is_less, b.parts, a.parts);
}

term term_apply(graph *g, operation op, term a, term b, term c) {
    const node_id whole = graph_fold(g, op, a.whole, b.whole, c.whole);
    if (graph_is_uniform(g, whole))
        return term_of(g, whole);
    if (op == OP_ADD || op == OP_SUB)
        return add_terms(g, op, a, b, whole);
    if (op == OP_NEG)
        return (term){whole, add_parts(g, OP_SUB, b.parts, a.parts)};
    if ((op == OP_MUL || op == OP_DIV) && graph_is_uniform(g, b.whole))
        return (term){whole, scale_parts(g, op, a.parts, b.whole, whole)};
    if (op == OP_MUL && graph_is_uniform(g, a.whole))
        return (term){whole, scale_parts(g, op, b.parts, a.whole, whole)};
    if (op == OP_IF)
        return (term){whole, choose_parts(g, a.whole, b.parts, c.parts)};
    if (operation_is(op, IS_ROUNDING) && term_moves(g, a) && graph_is_uniform(g, a.parts.offset))
        return round_term(g, op, a);
    if ((op == OP_ABS || op == OP_MIN || op == OP_MAX) && (term_moves(g, a) || term_moves(g, b)))
        return (term){whole, choose_piece(g, op, a, b)};
    // A product of two that vary, such as sign(x) (y + t), is linear in the offset of either.
    if (op == OP_MUL && term_moves(g, a) != term_moves(g, b)) {
        const term moving = term_moves(g, a) ? a : b;
        const node_id other = term_moves(g, a) ? b.whole : a.whole;
        parts product = steady_alone(scale_part(g, op, moving.parts.steady, other));
        product.offset = fold(g, op, moving.parts.offset, other);
        return (term){whole, product};
    }
    return term_of(g, whole);
}

// ---- Taking off whole periods ----

typedef struct reducer {
    graph *graph;
    node_id period;
    bool in_half_turns;
    int steps_left;
} reducer;

static node_id reduce_product(const reducer *r, node_id value, node_id factor) {
    graph *g = r->graph;
    double multiple = 0;
    if (graph_is_uniform(g, value))
        return fold(g, OP_REMAINDER, fold(g, OP_MUL, value, factor), r->period);
    if (!r->in_half_turns)
        return fold(g, OP_MUL, value, factor);
    if (is_short_multiple(g, factor, 1, &multiple))
        return fold(g, OP_MUL, value, graph_constant(g, multiple));
    return graph_add(g, OP_TURNS, value, graph_add(g, OP_WIDE, factor, 0, 0), NODE_ZERO);
}

static node_id add_reduced(const reducer *r, node_id a, node_id b) {
    graph *g = r->graph;
    if (!r->in_half_turns || a == NODE_ZERO || b == NODE_ZERO)
        return fold(g, OP_ADD, a, b);
    if (graph_is_uniform(g, a))
        return fold(g, OP_SHIFT_TURNS, b, a);
    return fold(g, graph_is_uniform(g, b) ? OP_SHIFT_TURNS : OP_ADD_TURNS, a, b);
}

// `offset` times a uniform factor, less whole periods.
static node_id reduce(reducer *r, node_id offset, node_id factor) {
    graph *g = r->graph;
    const node n = g->nodes[offset];
    if (offset == NODE_ZERO)
        return NODE_ZERO;
    if (graph_is_uniform(g, offset) || r->steps_left-- <= 0)
        return reduce_product(r, offset, factor);
    if (n.op == OP_NEG)
        return reduce(r, n.args[0], fold(g, OP_NEG, factor, NODE_ZERO));
    if (n.op == OP_ADD || n.op == OP_SUB) {
        const node_id first = reduce(r, n.args[0], factor);
        return add_reduced(r, first, reduce(r, n.args[1], fold(g, n.op, NODE_ZERO, factor)));
    }
    if (n.op == OP_IF) {
        const node_id first = reduce(r, n.args[1], factor);
        return graph_fold(g, OP_IF, n.args[0], first, reduce(r, n.args[2], factor));
    }
    if ((n.op == OP_MUL || n.op == OP_SCALE || n.op == OP_DIV) && graph_is_uniform(g, n.args[1]) &&
        n.args[0] != NODE_ZERO)
        return reduce(r, n.args[0], fold(g, n.op == OP_DIV ? OP_DIV : OP_MUL, factor, n.args[1]));
    if (n.op == OP_MUL && graph_is_uniform(g, n.args[0]))
        return reduce(r, n.args[1], fold(g, OP_MUL, factor, n.args[0]));
    return reduce_product(r, offset, factor);
}

node_id term_half_turns(graph *g, term angle) {
    reducer r = {g, graph_constant(g, 2), true, SEARCH_STEPS};
    const node_id factor = graph_constant(g, 1 / M_PI);
    const parts *p = &angle.parts;
    const node_id offset = reduce(&r, p->offset, factor);
    if (p->steady == NODE_ZERO)
        return offset;
    const node_id steady = reduce_product(&r, p->core, fold(g, OP_MUL, p->scale, factor));
    return add_reduced(&r, steady, offset);
}

node_id term_within_period(graph *g, term value, node_id period) {
    reducer r = {g, period, false, SEARCH_STEPS};
    return fold(g, OP_ADD, value.parts.steady, reduce(&r, value.parts.offset, NODE_ONE));
}
