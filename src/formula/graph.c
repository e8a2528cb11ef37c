#include "formula/graph.h"

#include "core/number.h"

#include <stdlib.h>
#include <string.h>

const char *const variable_names[VARIABLE_COUNT] = {"u", "v", "x", "y", "z", "theta", "phi"};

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
    node *nodes = capacity < 1U << 30 ? realloc(g->nodes, capacity * sizeof *nodes) : NULL;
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
    case OP_VARIABLE:
        return 1U << (unsigned)n->value;
    case OP_TIME:
        return USES_TIME;
    case OP_PARAM:
        return USES_PARAM;
    case OP_ARGUMENT:
        return USES_ARGUMENT;
    default:
        return g->nodes[n->args[0]].uses | g->nodes[n->args[1]].uses | g->nodes[n->args[2]].uses;
    }
}

static node_id intern(graph *g, node wanted) {
    g->failed = g->failed || (g->count == g->capacity && !grow(g));
    if (g->failed)
        return NODE_ZERO;
    node_id *slot = find_slot(g, &wanted);
    if (*slot == 0) {
        wanted.uses = uses_of(g, &wanted);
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

node_id graph_leaf(graph *g, operation op, double value) {
    return intern(g, (node){.op = op, .value = value + 0.0}); // no negative zero
}

node_id graph_add(graph *g, operation op, node_id a, node_id b, node_id c) {
    return intern(g, (node){.op = op, .args = {a, b, c}});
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
        return graph_constant(g, builtin_apply(op, g->nodes[a].value, g->nodes[b].value, g->nodes[c].value));
    if (op == OP_IF && graph_is_constant(g, a) && !isnan(g->nodes[a].value))
        return a != NODE_ZERO ? b : c;
    if ((op == OP_ADD || op == OP_SUB) && b == NODE_ZERO)
        return a;
    if ((op == OP_ADD || op == OP_SUB) && a == NODE_ZERO)
        return op == OP_ADD ? b : graph_add(g, OP_NEG, b, 0, 0);
    if (op == OP_DIV && is_power_of_two(g, b))
        return fold_product(g, a, graph_constant(g, 1 / g->nodes[b].value));
    return op == OP_MUL ? fold_product(g, a, b) : graph_add(g, op, a, b, c);
}

// The table goes stale for the variables themselves, which nothing adds again.
void graph_rename(graph *g, const variable to[VARIABLE_COUNT]) {
    for (node *n = g->nodes; n < g->nodes + g->count; n++) {
        if (n->op == OP_VARIABLE)
            n->value = to[(size_t)n->value];
        n->uses = uses_of(g, n);
    }
}

wg_status graph_reach(const graph *g, const node_id *roots, size_t root_count, unsigned uses, node_list *list,
                      wg_error *error) {
    // The array first holds marks, which the ids then overwrite from the front.
    node_id *ids = calloc(g->count, sizeof *ids);
    if (!ids)
        return fail_memory(error);
    for (size_t k = 0; k < root_count; k++)
        ids[roots[k]] = true;
    for (node_id id = g->count; id-- > 0;) {
        const node *n = &g->nodes[id];
        if (ids[id] && (uses == 0 || n->uses & uses))
            for (size_t k = 0; k < builtins[n->op].arity; k++)
                ids[n->args[k]] = true;
    }
    *list = (node_list){ids, 0};
    for (node_id id = 0; id < g->count; id++)
        if (ids[id])
            ids[list->count++] = id;
    return WG_OK;
}
