#include "formula/graph/roll.h"

#include "core/list.h"

enum {
    FEWEST_TERMS = 8,
    LARGEST_GROUP = 4,
    // Lavapipe limits trips, so small terms go several to a trip.
    LEAST_TRIP_SIZE = 48,
    MOST_TRIPS = 4096,
    // Helpers can make a term a tree of any size.
    MOST_VISITS = 2048,
    DEEPEST = 128,
    LEVEL = LOOP_LEVELS - 1
};

// ---- One spelling, so that x - 2y is like x + 3y ----

static node_id negated(graph *g, node_id id) {
    const node n = g->nodes[id];
    if (!graph_is_uniform(g, id) && n.op == OP_MUL && graph_is_uniform(g, n.args[1]))
        return graph_add(g, OP_MUL, n.args[0], negated(g, n.args[1]), NODE_ZERO);
    return graph_fold(g, OP_NEG, id, NODE_ZERO, NODE_ZERO);
}

// None of these changes a value.
static node_id respell(graph *g, node n) {
    if (n.op == OP_SUB)
        n = (node){.op = OP_ADD, .args = {n.args[0], negated(g, n.args[1])}};
    if (n.op == OP_SCALE)
        n.op = OP_MUL;
    if ((n.op == OP_ADD || n.op == OP_MUL) && graph_is_uniform(g, n.args[0]))
        n = (node){.op = n.op, .args = {n.args[1], n.args[0]}};
    return graph_intern(g, n);
}

static node with_arguments(node n, const node_id *copies) {
    for (size_t k = 0; k < MAX_ARITY; k++)
        n.args[k] = copies[n.args[k]];
    return n;
}

static void respell_all(graph *g, node_id *roots, size_t root_count) {
    const node_list reached = graph_reach(g, roots, root_count, 0);
    node_id *copies = calloc(g->count, sizeof *copies);
    g->failed = g->failed || !copies;
    for (uint32_t k = 0; k < reached.count && !g->failed; k++) {
        const node_id id = reached.ids[k];
        copies[id] = graph_is_uniform(g, id) ? id : respell(g, with_arguments(g->nodes[id], copies));
    }
    for (size_t k = 0; k < root_count && !g->failed; k++)
        roots[k] = copies[roots[k]];
    free(copies);
    free(reached.ids);
}

// ---- What like terms have in common ----

typedef struct facts {
    uint64_t pattern; // equal for expressions that differ only in their uniforms
    uint32_t readers;
    uint32_t terms; // that its own operation joins, counted up to just past LARGEST_GROUP
    bool is_link;   // of a chain that goes on above it
} facts;

typedef struct roller {
    graph *graph;
    facts *facts;    // by node
    node_id *copies; // by node
    size_t visits_left;
    size_t size; // of what `merge` has made
} roller;

static uint64_t pattern_of(const roller *r, node_id id) {
    const node *n = &r->graph->nodes[id];
    if (graph_is_uniform(r->graph, id))
        return n->op == OP_WIDE;
    if (n->op == OP_INPUT || operation_is(n->op, IS_LOOP))
        return hash64(OP_COUNT + (uint64_t)id);
    uint64_t pattern = hash64(n->op);
    for (size_t k = 0; k < MAX_ARITY; k++)
        pattern = hash64(pattern + r->facts[n->args[k]].pattern);
    return pattern;
}

static node_id make_column(graph *g, const node_id *ids, size_t count) {
    node_id list = NODE_ZERO;
    for (size_t k = count; k-- > 0;)
        list = graph_add(g, OP_LIST, ids[k], list, NODE_ZERO);
    return graph_add(g, OP_ITEM, list, graph_leaf(g, OP_INDEX, LEVEL), NODE_ZERO);
}

// One expression that is `ids[k]` on trip k. They have one pattern. It is no good if no visits are left.
static node_id merge(roller *r, const node_id *ids, size_t count, unsigned depth) {
    graph *g = r->graph;
    size_t same = 1;
    while (same < count && ids[same] == ids[0])
        same++;
    if (same == count)
        return r->copies[ids[0]];
    if (r->visits_left == 0 || depth == DEEPEST) {
        r->visits_left = 0;
        return NODE_ZERO;
    }
    r->visits_left--;
    node merged = g->nodes[ids[0]];
    if (graph_is_uniform(g, ids[0]) && merged.op != OP_WIDE)
        return make_column(g, ids, count);
    r->size += merged.op == OP_WIDE ? 0 : operation_size(merged.op);
    node_id *arguments = calloc(count, sizeof *arguments);
    g->failed = g->failed || !arguments;
    for (size_t a = 0; arguments && a < operations[merged.op].arity; a++) {
        for (size_t k = 0; k < count; k++)
            arguments[k] = g->nodes[ids[k]].args[a];
        merged.args[a] = merge(r, arguments, count, depth + 1);
    }
    free(arguments);
    return graph_intern(g, merged);
}

// ---- Chains ----

typedef struct chain {
    operation op;
    node_id total;
    bool has_total;
} chain;

static void extend(graph *g, chain *made, node_id term) {
    made->total = made->has_total ? graph_fold(g, made->op, made->total, term, NODE_ZERO) : term;
    made->has_total = true;
}

static operation loop_for(operation op) {
    return op == OP_ADD   ? OP_SUM
           : op == OP_MUL ? OP_PRODUCT
           : op == OP_MIN ? OP_LEAST
           : op == OP_MAX ? OP_GREATEST
                          : OP_CONSTANT;
}

// Adds a loop over the first so many of the like terms, and gives that number.
static size_t add_loop(roller *r, chain *made, const node_id *terms, size_t count) {
    graph *g = r->graph;
    if (count < FEWEST_TERMS || graph_is_uniform(g, terms[0]))
        return 0;
    r->visits_left = MOST_VISITS;
    r->size = operation_size(made->op);
    (void)merge(r, terms, count, 0);
    const size_t each = MAX((LEAST_TRIP_SIZE - 1) / r->size, (count - 1) / MOST_TRIPS) + 1;
    const size_t trips = count / each;
    if (r->visits_left == 0 || trips < 2)
        return 0;
    chain body = {.op = made->op};
    node_id column[MOST_TRIPS];
    for (size_t k = 0; k < each; k++) {
        for (size_t trip = 0; trip < trips; trip++)
            column[trip] = terms[trip * each + k];
        r->visits_left = MOST_VISITS;
        extend(g, &body, merge(r, column, trips, 0));
    }
    const node loop = {.op = loop_for(made->op),
                       .value = LEVEL,
                       .args = {body.total, NODE_ONE, graph_constant(g, (double)trips)}};
    extend(g, made, graph_intern(g, loop));
    return each * trips;
}

typedef struct ranked {
    uint64_t pattern;
    node_id id;
    uint32_t place; // in the chain
} ranked;

typedef LIST(ranked) ranked_list;

static int by_pattern(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    if (a->pattern != b->pattern)
        return a->pattern < b->pattern ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static void list_terms(const roller *r, node_id top, ranked_list *terms) {
    LIST(node_id) waiting = {0};
    LIST_ADD(waiting, top);
    while (waiting.count > 0) {
        const node_id id = waiting.items[--waiting.count];
        if (id == top || r->facts[id].is_link) {
            LIST_ADD(waiting, r->graph->nodes[id].args[1]);
            LIST_ADD(waiting, r->graph->nodes[id].args[0]);
        } else {
            const ranked term = {r->facts[id].pattern, id, (uint32_t)terms->count};
            LIST_ADD(*terms, term);
        }
    }
    terms->failed |= waiting.failed;
    free(waiting.items);
}

// A chain that gains no loop keeps its order. So does a product, whose large factors might overflow together.
static void roll_chain(roller *r, node_id top) {
    graph *g = r->graph;
    ranked_list terms = {0};
    list_terms(r, top, &terms);
    node_id *like = calloc(terms.count + 1, sizeof *like);
    g->failed = g->failed || terms.failed || !like;
    const size_t count = g->failed || terms.count < FEWEST_TERMS ? 0 : terms.count;
    if (count > 0 && g->nodes[top].op != OP_MUL)
        qsort(terms.items, count, sizeof *terms.items, by_pattern);
    chain made = {.op = g->nodes[top].op};
    size_t rolled = 0;
    for (size_t first = 0, run = 0; first < count; first += run) {
        for (run = 0; first + run < count && terms.items[first + run].pattern == terms.items[first].pattern;
             run++)
            like[run] = terms.items[first + run].id;
        const size_t taken = add_loop(r, &made, like, run);
        for (size_t k = taken; k < run; k++)
            extend(g, &made, r->copies[like[k]]);
        rolled += taken;
    }
    if (rolled > 0)
        r->copies[top] = made.total;
    free(like);
    free(terms.items);
}

// ---- The whole graph ----

// A few terms in brackets may cancel, so they stay together, as do factors in brackets.
static void link_argument(const roller *r, node_id id, size_t place) {
    const graph *g = r->graph;
    const node *n = &g->nodes[id];
    facts *argument = &r->facts[n->args[place]];
    const bool is_alike = g->nodes[n->args[place]].op == n->op && !graph_is_uniform(g, n->args[place]);
    const bool is_group = place > 0 && (n->op == OP_MUL || argument->terms <= LARGEST_GROUP);
    argument->readers++;
    argument->is_link = is_alike && (!is_group || operation_is(n->op, IS_PIECEWISE));
    r->facts[id].terms = MIN(r->facts[id].terms + (is_alike ? argument->terms : 1), LARGEST_GROUP + 1);
}

static void find_facts(const roller *r, node_list reached, const node_id *roots, size_t root_count) {
    const graph *g = r->graph;
    for (size_t k = 0; k < root_count; k++)
        r->facts[roots[k]].readers++;
    for (uint32_t k = 0; k < reached.count; k++) {
        const node *n = &g->nodes[reached.ids[k]];
        r->facts[reached.ids[k]].pattern = pattern_of(r, reached.ids[k]);
        for (size_t a = 0; a < operations[n->op].arity; a++)
            link_argument(r, reached.ids[k], a);
    }
    for (uint32_t k = 0; k < reached.count; k++)
        r->facts[reached.ids[k]].is_link &= r->facts[reached.ids[k]].readers == 1;
}

void graph_roll(graph *g, node_id *roots, size_t root_count, bool rolls_extremes) {
    respell_all(g, roots, root_count);
    const node_list reached = graph_reach(g, roots, root_count, 0);
    roller r = {
        .graph = g, .facts = calloc(g->count, sizeof(facts)), .copies = calloc(g->count, sizeof(node_id))};
    g->failed = g->failed || !r.facts || !r.copies;
    if (!g->failed)
        find_facts(&r, reached, roots, root_count);
    for (uint32_t k = 0; k < reached.count && !g->failed; k++) {
        const node_id id = reached.ids[k];
        const node n = g->nodes[id];
        r.copies[id] = graph_intern(g, with_arguments(n, r.copies));
        // In a loop's body, a table would be repeated for each of that loop's trips.
        const bool may_roll = n.uses & USES_INPUTS && !(n.uses & USES_INDICES) && loop_for(n.op) &&
                              (rolls_extremes || !operation_is(n.op, IS_PIECEWISE));
        if (may_roll && !r.facts[id].is_link)
            roll_chain(&r, id);
    }
    for (size_t k = 0; k < root_count && !g->failed; k++)
        roots[k] = r.copies[roots[k]];
    free(r.facts);
    free(r.copies);
    free(reached.ids);
}
