#include "formula/graph/types.h"

#include "formula/graph/algebra.h"
#include "formula/graph/complex.h"
#include "formula/graph/lower.h"
#include "formula/graph/program.h"

#include <stdlib.h>

// Each derivative may look at the whole graph.
enum { MOST_WORK = 1 << 27 };

typedef struct resolver {
    graph *graph;
    node_id current; // as typed
    size_t work;
    type_error *error;
} resolver;

static node_id refuse(resolver *r, node_id value, const char *format, ...) PRINTF_LIKE(3);

// `value` is the argument that should have been a number, if there is one.
static node_id refuse(resolver *r, node_id value, const char *format, ...) {
    if (r->error->culprit)
        return NODE_ZERO;
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(r->error->words, sizeof r->error->words, format, arguments);
    va_end(arguments);
    r->error->culprit = r->current;
    r->error->vector_length = graph_is_list(r->graph, value) ? graph_items(r->graph, value).count : 0;
    return NODE_ZERO;
}

static const char *name_of(operation op) {
    return operations[op].symbol ? operations[op].symbol : operations[op].name;
}

// ---- Numbers ----

// A complex number whose imaginary part is plainly 0 will do.
static node_id need_real(resolver *r, node_id value, const char *user) {
    if (graph_is_list(r->graph, value))
        return refuse(r, value,
                      "%s needs a number, and this is a vector\nUse a part such as p.x, or norm or dot.",
                      user);
    if (imaginary_part(r->graph, value) != NODE_ZERO)
        return refuse(r, value, "%s needs a real number, and this is complex\nUse re, im, abs or arg.", user);
    return real_part(r->graph, value);
}

static node_id need_uniform(resolver *r, node_id value, const char *what, operation op) {
    graph *g = r->graph;
    if (!graph_is_uniform(g, value))
        return refuse(r, value,
                      "%s of %s must be the same at every point\nUse a number, a parameter or an index.",
                      what, operations[op].name);
    return g->nodes[value].uses == 0 ? graph_constant(g, graph_constant_value(g, value)) : value;
}

// A constant is checked at once. For another value, the check stays in the graph.
static node_id check_argument(resolver *r, operation op, const node_id given[RULE_GIVEN], size_t k) {
    graph *g = r->graph;
    node_id results[RULE_RESULTS];
    algebra_rule(g, operations[op].checks[k], given, results);
    node check = g->nodes[results[0]];
    check.value = op;
    check.args[0] = need_uniform(r, given[k], check.op == OP_WHOLE ? "the order" : "the parameter", op);
    const node_id id = graph_intern(g, check);
    if (!graph_is_constant(g, check.args[0]))
        return id;
    char words[CHECK_TEXT_SIZE];
    if (isnan(graph_constant_value(g, id)) && !g->failed)
        return refuse(r, id, "%s\nCheck the order of the arguments.",
                      graph_describe_check(g, id, g->nodes[check.args[0]].value, words));
    return check.args[0];
}

static node_id apply_real(resolver *r, node n) {
    graph *g = r->graph;
    const operation_row *row = &operations[n.op];
    node_id given[RULE_GIVEN] = {n.args[0], n.args[1], n.args[2]};
    if (row->flags & ENDS_IN_PAIR)
        memcpy(given + 2, graph_items(g, n.args[2]).ids, 2 * sizeof *given);
    char user[32];
    c_snprintf(user, sizeof user, "'%s'", name_of(n.op));
    for (size_t k = 0; k < RULE_ARGUMENTS; k++)
        given[k] = need_real(r, given[k], user);
    for (size_t k = 0; k < MAX_ARITY; k++)
        given[k] = row->checks[k] ? check_argument(r, n.op, given, k) : given[k];
    if (!row->expansion)
        return graph_add(g, n.op, given[0], given[1], given[2]);
    node_id results[RULE_RESULTS];
    algebra_rule(g, row->expansion, given, results);
    return results[0];
}

static node_id apply_to_numbers(resolver *r, node n) {
    graph *g = r->graph;
    const operation_row *row = &operations[n.op];
    const bool has_complex = is_complex(g, n.args[0]) || is_complex(g, n.args[1]) || is_complex(g, n.args[2]);
    if (has_complex && row->flags & IS_CHOICE)
        n.args[0] = need_real(r, n.args[0], "a condition");
    if (has_complex && (row->parts || row->complex || row->flags & IS_CHOICE))
        return complex_apply(g, n.op, n.args[0], n.args[1], n.args[2]);
    return apply_real(r, n);
}

// ---- Vectors ----

static node_tuple need_vector(resolver *r, node_id value, operation op) {
    if (!graph_is_list(r->graph, value))
        refuse(r, value, "'%s' needs a vector, and this is a number\nWrite one as (a, b, c).", name_of(op));
    return graph_items(r->graph, value);
}

static node_tuple need_length(resolver *r, node_id value, operation op, size_t length) {
    const node_tuple items = need_vector(r, value, op);
    if (items.count != length)
        refuse(r, NODE_ZERO, "'%s' needs a vector of %zu values here, not %zu\nCount the values of each.",
               name_of(op), length, items.count);
    return items;
}

// The arguments in `vectors`, a bit for each, give their parts one by one. The others stay as they are.
static node_id apply_to_each(resolver *r, node n, unsigned vectors) {
    graph *g = r->graph;
    node_tuple result = {0};
    node_tuple items[MAX_ARITY];
    for (size_t k = 0; k < MAX_ARITY; k++)
        if (vectors >> k & 1 && graph_is_list(g, n.args[k]) && !result.count)
            result.count = graph_items(g, n.args[k]).count;
    for (size_t k = 0; k < MAX_ARITY; k++) {
        if (vectors >> k & 1 && !graph_is_list(g, n.args[k]))
            return refuse(r, n.args[k ? k - 1 : 1],
                          "'%s' cannot join a vector and a number\nMake both vectors, as in p + (1, 1, 1).",
                          name_of(n.op));
        if (vectors >> k & 1)
            items[k] = need_length(r, n.args[k], n.op, result.count);
        else
            n.args[k] = need_real(r, n.args[k], "this part of a vector's formula");
    }
    for (size_t i = 0; i < result.count; i++) {
        for (size_t k = 0; k < MAX_ARITY; k++)
            n.args[k] = vectors >> k & 1 ? items[k].ids[i] : n.args[k];
        result.ids[i] = graph_intern(g, n);
    }
    return graph_list(g, &result);
}

static node_id dot(resolver *r, node_id a, node_id b) {
    const node_tuple first = need_vector(r, a, OP_DOT);
    const node_tuple second = need_length(r, b, OP_DOT, first.count);
    node_id sum = NODE_ZERO;
    for (size_t k = 0; k < first.count; k++)
        sum = algebra_of(r->graph, "a + b", sum,
                         graph_add(r->graph, OP_MUL, first.ids[k], second.ids[k], NODE_ZERO));
    return sum;
}

static node_id cross(resolver *r, node_id a, node_id b) {
    const node_tuple first = need_length(r, a, OP_CROSS, 3);
    const node_tuple second = need_length(r, b, OP_CROSS, 3);
    node_tuple result = {.count = 3};
    for (size_t k = 0; k < 3; k++) {
        const size_t i = (k + 1) % 3;
        const size_t j = (k + 2) % 3;
        const node_id plus = graph_add(r->graph, OP_MUL, first.ids[i], second.ids[j], NODE_ZERO);
        const node_id minus = graph_add(r->graph, OP_MUL, first.ids[j], second.ids[i], NODE_ZERO);
        result.ids[k] = graph_add(r->graph, OP_SUB, plus, minus, NODE_ZERO);
    }
    return graph_list(r->graph, &result);
}

// The hue is in turns. Each of red, green and blue is a trapezoid over it, a third of a turn from the next.
static node_id hsv(resolver *r, node n) {
    node_id given[RULE_GIVEN] = {0};
    for (size_t k = 0; k < 3; k++)
        given[k] = need_real(r, n.args[k], "hsv");
    node_tuple color = {.count = 3};
    algebra_rule(
        r->graph,
        "s = c*clamp(b, 0, 1); c - s*clamp(2 - abs(6*fract(a) - 3), 0, 1),"
        "c - s*clamp(2 - abs(6*fract(a + 2/3) - 3), 0, 1), c - s*clamp(2 - abs(6*fract(a + 1/3) - 3), 0, 1)",
        given, color.ids);
    return graph_list(r->graph, &color);
}

static node_id norm(resolver *r, node_id a, operation op) {
    const node_tuple items = need_vector(r, a, op);
    node_id length = items.ids[0];
    for (size_t k = 1; k < items.count; k++)
        length = graph_add(r->graph, OP_HYPOT, length, items.ids[k], NODE_ZERO);
    return length;
}

// An end with two coordinates lies in the plane z = 0.
static node_id arrow(resolver *r, node n) {
    node_tuple both = {.count = 6};
    for (size_t k = 0; k < 2; k++) {
        const node_tuple end = graph_items(r->graph, n.args[k]);
        if (end.count != 2 && end.count != 3)
            return refuse(r, NODE_ZERO, "'vector' needs two points\nWrite vector((0, 0, 0), (1, 2, 3)).");
        memcpy(both.ids + 3 * k, end.ids, end.count * sizeof *end.ids);
    }
    return graph_list(r->graph, &both);
}

static node_id component(resolver *r, node n) {
    const node_tuple items = graph_items(r->graph, n.args[0]);
    const size_t k = (size_t)r->graph->nodes[n.args[1]].value;
    if (items.count < 2)
        return refuse(r, n.args[0], "only a vector has a part .%c\nFor a product, write *.", "xyz"[k]);
    return k < items.count ? items.ids[k]
                           : refuse(r, NODE_ZERO, "this vector of 2 values has no part .z\nUse .x or .y.");
}

// A hole stands for a vector of holes, as where no case fits.
static node_id spread_hole(graph *g, node_id value, node_id other) {
    node_tuple items = graph_items(g, other);
    if (graph_is_list(g, value) || g->nodes[value].uses != 0 || is_complex(g, value) ||
        !isnan(graph_constant_value(g, value)))
        return value;
    for (size_t k = 0; k < items.count; k++)
        items.ids[k] = value;
    return graph_list(g, &items);
}

static node_id apply_to_vectors(resolver *r, node n) {
    graph *g = r->graph;
    const bool is_first = graph_is_list(g, n.args[0]);
    const bool is_second = graph_is_list(g, n.args[1]);
    if (n.op == OP_MUL && is_first && is_second)
        return refuse(r, n.args[1], "two vectors cannot be multiplied\nWrite dot(a, b) or cross(a, b).");
    if (n.op == OP_MUL)
        return apply_to_each(r, n, is_first ? 1 : 2);
    if (n.op == OP_NEG || (n.op == OP_DIV && !is_second))
        return apply_to_each(r, n, 1);
    if (n.op == OP_ADD || n.op == OP_SUB || (n.op == OP_MIX && (is_first || is_second)))
        return apply_to_each(r, n, 1 | 2);
    if (n.op == OP_IF && !is_first) {
        n.args[1] = spread_hole(g, n.args[1], n.args[2]);
        n.args[2] = spread_hole(g, n.args[2], n.args[1]);
        return apply_to_each(r, n, 2 | 4);
    }
    return n.op == OP_ABS ? norm(r, n.args[0], n.op) : apply_real(r, n);
}

// ---- Loops and derivatives ----

static node_id apply_loop(resolver *r, node n) {
    graph *g = r->graph;
    for (size_t k = 1; k <= 2; k++)
        n.args[k] = need_uniform(r, need_real(r, n.args[k], "the end of a sum"), "the ends", n.op);
    if (graph_is_constant(g, n.args[1]) && graph_is_constant(g, n.args[2]) &&
        loop_count(g->nodes[n.args[1]].value, g->nodes[n.args[2]].value) > MAX_TERMS)
        return refuse(r, NODE_ZERO, "this has more than the limit of 10,000 terms\nUse fewer.");
    if (is_complex(g, n.args[0]))
        return complex_loop(g, n);
    if (n.op == OP_SUM && graph_is_list(g, n.args[0]))
        return apply_to_each(r, n, 1);
    n.args[0] = need_real(r, n.args[0], "a product");
    return graph_intern(g, n);
}

// A complex variable moves along the real axis, which gives the derivative of an analytic function.
static node_id apply_binding(resolver *r, node n) {
    graph *g = r->graph;
    const node_id value = n.args[0];
    if (graph_is_list(g, value))
        return refuse(r, value,
                      "a derivative is taken by a number, and this is a vector\nUse grad, or one part.");
    n.args[0] = real_part(g, value);
    const node_id binding = graph_intern(g, n);
    return is_complex(g, value) ? complex_of(g, binding, imaginary_part(g, value), NODE_ZERO) : binding;
}

static node_id differentiate(resolver *r, node_id value, node_id by) {
    graph *g = r->graph;
    r->work += g->count;
    if (r->work > MOST_WORK)
        return refuse(r, NODE_ZERO, "the formula has too many derivatives for its length\nUse fewer.");
    node_id slope = algebra_derivative(g, value, by);
    if (g->nodes[value].may_be_hole)
        slope = algebra_of(g, "splice(is_defined(a), b, sqrt(-1))", value, slope);
    graph_substitute(g, &slope, 1, &by, NULL, 1);
    return slope;
}

static node_id apply_derivative(resolver *r, node_id value, node_id binding) {
    graph *g = r->graph;
    const node_id by = real_part(g, binding);
    if (is_complex(g, value)) {
        const node_id real = differentiate(r, real_part(g, value), by);
        return complex_of(g, real, differentiate(r, imaginary_part(g, value), by), NODE_ZERO);
    }
    node_tuple items = graph_items(g, value);
    for (size_t k = 0; k < items.count; k++)
        items.ids[k] = differentiate(r, items.ids[k], by);
    return graph_list(g, &items);
}

// ---- All operations ----

// The arguments of `n` are resolved.
static node_id resolve(resolver *r, node n) {
    graph *g = r->graph;
    const node_id a = n.args[0];
    switch (n.op) {
    case OP_LIST:
        return graph_add(g, OP_LIST, need_real(r, a, "a place in a list"), n.args[1], NODE_ZERO);
    case OP_COMPONENT:
        return component(r, n);
    case OP_VECTOR:
        return arrow(r, n);
    case OP_DOT:
        return dot(r, a, n.args[1]);
    case OP_CROSS:
        return cross(r, a, n.args[1]);
    case OP_NORM:
        return norm(r, a, n.op);
    case OP_NORMALIZE:
        return apply_to_each(r, (node){.op = OP_DIV, .args = {a, norm(r, a, n.op)}}, 1);
    case OP_HSV:
        return hsv(r, n);
    case OP_BINDING:
        return apply_binding(r, n);
    case OP_DIFF:
        return apply_derivative(r, a, n.args[1]);
    default:
        break;
    }
    if (operation_is(n.op, IS_LOOP))
        return apply_loop(r, n);
    const bool has_vector = graph_is_list(g, a) || graph_is_list(g, n.args[1]) || graph_is_list(g, n.args[2]);
    return has_vector ? apply_to_vectors(r, n) : apply_to_numbers(r, n);
}

node_id types_resolve(graph *g, node_id typed, node_id from, node_id to, type_error *error) {
    resolver r = {.graph = g, .error = error};
    const node_list reached = graph_reach(g, &typed, 1, 0);
    node_id *resolved = calloc(typed + 1, sizeof *resolved);
    g->failed = g->failed || !resolved;
    error->culprit = NODE_ZERO;
    for (uint32_t i = 0; i < reached.count && !g->failed && !error->culprit; i++) {
        r.current = reached.ids[i];
        node n = g->nodes[r.current];
        for (size_t k = 0; k < MAX_ARITY; k++)
            n.args[k] = resolved[n.args[k]];
        const bool stays = operations[n.op].arity == 0 || n.op == OP_COMPLEX;
        resolved[r.current] = r.current == from ? to : stays ? r.current : resolve(&r, n);
    }
    const node_id result = g->failed || error->culprit ? NODE_ZERO : resolved[typed];
    free(resolved);
    free(reached.ids);
    return result;
}
