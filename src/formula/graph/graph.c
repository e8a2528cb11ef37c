#include "formula/graph/graph.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NODES = 1 << 21 };

static uint64_t value_bits(const node *n) {
    uint64_t bits;
    memcpy(&bits, &n->value, sizeof bits);
    return bits;
}

static bool same_node(const node *a, const node *b) {
    return a->op == b->op && value_bits(a) == value_bits(b) && memcmp(a->args, b->args, sizeof a->args) == 0;
}

static node_id *find_slot(const graph *g, const node *wanted) {
    uint64_t hash = hash64(value_bits(wanted) ^ wanted->op);
    for (size_t k = 0; k < MAX_ARITY; k++)
        hash = hash64(hash ^ wanted->args[k]);
    for (;; hash++) {
        node_id *slot = &g->table[hash & (2 * g->capacity - 1)];
        if (*slot == 0 || same_node(&g->nodes[*slot - 1], wanted))
            return slot;
    }
}

static bool grow(graph *g) {
    const uint32_t capacity = MAX(2 * g->capacity, 64);
    node *nodes = capacity <= MAX_NODES ? realloc(g->nodes, capacity * sizeof *nodes) : NULL;
    if (!nodes)
        return false;
    g->nodes = nodes;
    node_id *table = calloc(2 * (size_t)capacity, sizeof *table);
    if (!table)
        return false;
    free(g->table);
    g->table = table;
    g->capacity = capacity;
    for (node_id id = 0; id < g->count; id++)
        *find_slot(g, &nodes[id]) = id + 1;
    return true;
}

static unsigned uses_of(const graph *g, const node *n) {
    switch (n->op) {
    case OP_CONSTANT:
        return 0;
    case OP_INPUT:
        return 1U << (unsigned)n->value;
    case OP_TIME:
        return USES_TIME;
    case OP_PARAM:
        return USES_PARAM;
    case OP_ARGUMENT:
        return USES_ARGUMENT;
    case OP_INDEX:
        return (unsigned)USES_INDEX << (unsigned)n->value;
    default:
        break;
    }
    const unsigned uses = (n->op == OP_BINDING ? USES_BINDING : 0) | g->nodes[n->args[0]].uses |
                          g->nodes[n->args[1]].uses | g->nodes[n->args[2]].uses;
    return operation_is(n->op, IS_LOOP) ? (uses & ~((unsigned)USES_INDEX << loop_level(n))) | USES_LOOP
                                        : uses;
}

static bool may_be_hole(const graph *g, const node *n) {
    if (operations[n->op].arity == 0)
        return isnan(n->value);
    const node *second = &g->nodes[n->args[1]];
    const bool is_total =
        second->op == OP_CONSTANT && second->value > 0 &&
        (operation_is(n->op, HAS_DIVISOR) || (n->op == OP_POW && second->value == floor(second->value)));
    return (operation_is(n->op, IS_PARTIAL) && !is_total) || g->nodes[n->args[0]].may_be_hole ||
           second->may_be_hole || g->nodes[n->args[2]].may_be_hole;
}

node_id graph_intern(graph *g, node wanted) {
    g->failed = g->failed || (g->count == g->capacity && !grow(g));
    if (g->failed)
        return NODE_ZERO;
    node_id *slot = find_slot(g, &wanted);
    if (*slot == 0) {
        wanted.uses = uses_of(g, &wanted);
        wanted.may_be_hole = may_be_hole(g, &wanted);
        g->nodes[g->count++] = wanted;
        *slot = g->count;
    }
    return *slot - 1;
}

wg_status graph_init(graph *g, wg_error *error) {
    *g = (graph){0};
    graph_constant(g, 0);
    graph_constant(g, 1);
    return g->failed ? fail_memory(error) : WG_OK;
}

void graph_free(graph *g) {
    free(g->nodes);
    free(g->table);
    *g = (graph){0};
}

wg_status graph_check(const graph *g, wg_error *error) {
    if (g->failed && g->count == MAX_NODES)
        return fail_input(error,
                          "the formula's functions and derivatives expand past the limit of %d operations",
                          MAX_NODES);
    return g->failed ? fail_memory(error) : WG_OK;
}

node_id graph_leaf(graph *g, operation op, double value) {
    return graph_intern(g, (node){.op = op, .value = value + 0.0}); // no negative zero
}

node_id graph_add(graph *g, operation op, node_id a, node_id b, node_id c) {
    return graph_intern(g, (node){.op = op, .args = {a, b, c}});
}

static bool is_power_of_two(const graph *g, node_id id) {
    int exponent = 0;
    return graph_is_constant(g, id) && fabs(frexp(g->nodes[id].value, &exponent)) == 0.5 &&
           abs(exponent) < 64;
}

static node_id fold_product(graph *g, node_id a, node_id b) {
    if (a == NODE_ONE || b == NODE_ONE)
        return a == NODE_ONE ? b : a;
    if (a == b)
        return graph_add(g, OP_SQUARE, a, 0, 0);
    if (is_power_of_two(g, a))
        return graph_add(g, OP_SCALE, b, a, 0);
    return graph_add(g, is_power_of_two(g, b) ? OP_SCALE : OP_MUL, a, b, 0);
}

node_id graph_fold(graph *g, operation op, node_id a, node_id b, node_id c) {
    if (graph_is_constant(g, a) && graph_is_constant(g, b) && graph_is_constant(g, c))
        return graph_constant(g,
                              operation_apply(op, g->nodes[a].value, g->nodes[b].value, g->nodes[c].value));
    if (operation_is(op, IS_CHOICE) && graph_is_constant(g, a) && !isnan(g->nodes[a].value))
        return a != NODE_ZERO ? b : c;
    if ((op == OP_ADD || op == OP_SUB) && b == NODE_ZERO)
        return a;
    if ((op == OP_ADD || op == OP_SUB) && a == NODE_ZERO)
        return op == OP_ADD ? b : graph_add(g, OP_NEG, b, 0, 0);
    if (op == OP_DIV && is_power_of_two(g, b))
        return fold_product(g, a, graph_constant(g, 1 / g->nodes[b].value));
    return op == OP_MUL ? fold_product(g, a, b) : graph_add(g, op, a, b, c);
}

node_list graph_reach(graph *g, const node_id *roots, size_t root_count, node_id first) {
    node_id end = first;
    for (size_t k = 0; k < root_count; k++)
        end = MAX(end, roots[k] + 1);
    // The array first holds marks, which the ids then overwrite from the front.
    node_list list = {calloc(end - first + 1, sizeof *list.ids), 0};
    g->failed = g->failed || !list.ids;
    if (!list.ids)
        return list;
    for (size_t k = 0; k < root_count; k++)
        if (roots[k] >= first)
            list.ids[roots[k] - first] = true;
    for (node_id id = end; id-- > first;) {
        const node *n = &g->nodes[id];
        for (size_t k = 0; list.ids[id - first] && k < operations[n->op].arity; k++)
            if (n->args[k] >= first)
                list.ids[n->args[k] - first] = true;
    }
    for (node_id id = first; id < end; id++)
        if (list.ids[id - first])
            list.ids[list.count++] = id;
    return list;
}

size_t graph_substitute(graph *g, node_id *roots, size_t root_count, const node_id *from, const node_id *to,
                        size_t count) {
    node_id first = g->count;
    for (size_t k = 0; k < count; k++)
        first = MIN(first, from[k]);
    const node_list reached = graph_reach(g, roots, root_count, first);
    const size_t span = reached.count ? reached.ids[reached.count - 1] - first + 1 : 0;
    node_id *copies = calloc(span + 1, sizeof *copies);
    g->failed = g->failed || !copies;
    for (uint32_t i = 0; copies && i < reached.count; i++) {
        const node_id id = reached.ids[i];
        node n = g->nodes[id];
        for (size_t a = 0; a < operations[n.op].arity; a++)
            n.args[a] = n.args[a] < first ? n.args[a] : copies[n.args[a] - first];
        size_t k = 0;
        while (k < count && from[k] != id)
            k++;
        copies[id - first] = k == count ? graph_intern(g, n) : to ? to[k] : n.args[0];
    }
    for (size_t k = 0; k < root_count && !g->failed; k++)
        roots[k] = roots[k] < first ? roots[k] : copies[roots[k] - first];
    free(copies);
    free(reached.ids);
    return span;
}

node_id graph_list(graph *g, const node_tuple *items) {
    node_id list = NODE_ZERO;
    for (size_t k = items->count; k-- > 0;)
        list = items->count == 1 ? items->ids[0] : graph_add(g, OP_LIST, items->ids[k], list, NODE_ZERO);
    return list;
}

node_tuple graph_items(const graph *g, node_id list) {
    node_tuple items = {{list}, g->nodes[list].op != OP_LIST};
    for (; g->nodes[list].op == OP_LIST; list = g->nodes[list].args[1])
        items.ids[items.count++] = g->nodes[list].args[0];
    return items;
}

const char *graph_describe_check(const graph *g, node_id check, double value, char out[CHECK_TEXT_SIZE]) {
    const node *n = &g->nodes[check];
    const char *name = operations[(size_t)n->value].name;
    const double low = g->nodes[n->args[1]].value;
    char number[NUMBER_TEXT_SIZE];
    number_format(value, number);
    if (n->op == OP_WHOLE)
        c_snprintf(out, CHECK_TEXT_SIZE,
                   "%s needs a whole number from %g to %g as its order or index, not %s", name, low,
                   g->nodes[n->args[2]].value, number);
    else
        c_snprintf(out, CHECK_TEXT_SIZE, "%s needs a parameter above %g, not %s", name, low, number);
    return out;
}
