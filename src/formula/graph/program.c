#include "formula/graph/program.h"

#include <stdlib.h>

enum { MOST_STEPS = 1 << 23 };

typedef struct planner {
    graph *graph;
    program *program;
    uint32_t capacity;
    size_t loop_count;
    bool *is_passed; // by node
} planner;

static void add_step(planner *p, node_id id) {
    program *made = p->program;
    if (made->count == p->capacity) {
        p->capacity = 2 * p->capacity + 64;
        step *steps = p->capacity <= MOST_STEPS ? realloc(made->steps, p->capacity * sizeof *steps) : NULL;
        p->graph->failed = p->graph->failed || !steps;
        made->steps = steps ? steps : made->steps;
    }
    if (!p->graph->failed)
        made->steps[made->count++] = (step){.id = id, .is_passed = p->is_passed[id]};
}

// Marks what `roots` are made from, looking only into nodes that have all of `uses`.
static void mark(const graph *g, const node_id *roots, size_t root_count, unsigned uses, bool *marks) {
    for (size_t k = 0; k < root_count; k++)
        marks[roots[k]] = true;
    for (node_id id = g->count; id-- > 0;) {
        const node *n = &g->nodes[id];
        marks[id] = marks[id] && (n->uses & uses) == uses;
        for (size_t k = 0; marks[id] && k < operations[n->op].arity; k++)
            marks[n->args[k]] = true;
    }
}

static bool is_typed_loop(const node *n) {
    return operation_is(n->op, IS_LOOP) && loop_level(n) < TYPED_LEVELS;
}

// Completes the step at `at`, whose body has just been added.
static void close_loop(planner *p, uint32_t at, size_t number) {
    step *steps = p->program->steps;
    const node *nodes = p->graph->nodes;
    const node *loop = &nodes[steps[at].id];
    const double sum = floor(loop->value / LOOP_LEVELS);
    bool counts = is_typed_loop(loop);
    for (uint32_t k = 0; k < p->program->count; k++) {
        const node *other = &nodes[steps[k].id];
        if (k > at ? is_typed_loop(other)
                   : steps[k].counts_as_terms && floor(other->value / LOOP_LEVELS) == sum)
            counts = false;
    }
    steps[at].body = p->program->count - at - 1;
    steps[at].loop = (uint16_t)number;
    steps[at].counts_as_terms = counts;
}

// Adds the nodes whose innermost index is `index`, a bit of `uses`; or with 0, those that have none.
static void plan(planner *p, const node_id *roots, size_t root_count, unsigned index) {
    graph *g = p->graph;
    const unsigned inner = USES_INDICES & ~(index ? 2 * index - 1 : 0);
    bool *marks = calloc(g->count, sizeof *marks);
    g->failed = g->failed || !marks;
    if (marks)
        mark(g, roots, root_count, index, marks);
    for (node_id id = 0; id < g->count && !g->failed; id++) {
        const node *n = &g->nodes[id];
        if (!marks[id] || n->uses & inner)
            continue;
        const uint32_t at = p->program->count;
        add_step(p, id);
        if (operation_is(n->op, IS_LOOP) && ++p->loop_count <= MAX_LOOPS) {
            const size_t number = p->loop_count - 1;
            plan(p, n->args, 1, (unsigned)USES_INDEX << loop_level(n));
            if (!g->failed)
                close_loop(p, at, number);
        }
    }
    free(marks);
}

static void find_passed(const planner *p) {
    graph *g = p->graph;
    const program *made = p->program;
    const node_list reached = graph_reach(g, made->outputs, made->output_count, 0);
    for (uint32_t i = 0; i < reached.count; i++) {
        const node *n = &g->nodes[reached.ids[i]];
        const size_t count = operation_is(n->op, IS_LOOP) ? 1 : operations[n->op].arity;
        for (size_t k = 0; n->uses & USES_INPUTS && k < count; k++)
            p->is_passed[n->args[k]] = graph_is_uniform(g, n->args[k]);
    }
    for (size_t k = 0; k < made->output_count; k++)
        p->is_passed[made->outputs[k]] = graph_is_uniform(g, made->outputs[k]);
    free(reached.ids);
}

// How often a loop's body may run in all, if the loop itself is reached `times` times.
static double most_trips(const graph *g, const node *loop, double times) {
    const node *from = &g->nodes[loop->args[1]];
    const node *to = &g->nodes[loop->args[2]];
    const bool is_typed = loop_level(loop) < TYPED_LEVELS;
    const double count = from->op == OP_CONSTANT && to->op == OP_CONSTANT ? loop_count(from->value, to->value)
                         : is_typed                                       ? MAX_TERMS
                                                                          : MAX_ORDER;
    return fmin(times * count, is_typed ? MAX_TERMS : LARGEST_TABLE);
}

static double table_floats(const graph *g, const step *first, const step *end, double times, size_t *own) {
    double floats = 0;
    for (const step *s = first; s < end; s += 1 + s->body) {
        const node *n = &g->nodes[s->id];
        *own += step_floats(g, s);
        if (operation_is(n->op, IS_LOOP) && n->uses & USES_INPUTS) {
            const double trips = most_trips(g, n, times);
            size_t each = 0;
            floats += times + table_floats(g, s + 1, s + 1 + s->body, trips, &each);
            floats += trips * (double)each;
        }
    }
    return floats;
}

wg_status program_init(program *p, graph *g, const node_id *outputs, size_t output_count, wg_error *error) {
    *p = (program){.output_count = output_count};
    memcpy(p->outputs, outputs, output_count * sizeof *outputs);
    planner made = {.graph = g, .program = p, .is_passed = calloc(g->count, sizeof(bool))};
    g->failed = g->failed || !made.is_passed;
    if (!g->failed) {
        find_passed(&made);
        plan(&made, outputs, output_count, 0);
    }
    free(made.is_passed);
    TRY(graph_check(g, error));
    if (made.loop_count > MAX_LOOPS)
        return fail_input(error, "the formula's sums and products make more than the limit of %d loops",
                          MAX_LOOPS);
    p->table_floats =
        (size_t)fmin(table_floats(g, p->steps, p->steps + p->count, 1, &p->fixed_floats), LARGEST_TABLE);
    return WG_OK;
}

void program_release(program *p) {
    free(p->steps);
    *p = (program){0};
}

bool program_has(const program *p, const graph *g, unsigned flags) {
    for (uint32_t k = 0; k < p->count; k++)
        if (!graph_is_uniform(g, p->steps[k].id) && operation_is(g->nodes[p->steps[k].id].op, flags))
            return true;
    return false;
}

size_t program_size(const program *p, const graph *g) {
    size_t size = 1;
    for (uint32_t k = 0; k < p->count; k++)
        size += graph_is_uniform(g, p->steps[k].id) ? 0 : operation_size(g->nodes[p->steps[k].id].op);
    return size;
}

static double most_work(const graph *g, const step *first, const step *end, double times) {
    double work = 0;
    for (const step *s = first; s < end; s += 1 + s->body) {
        const node *n = &g->nodes[s->id];
        work += n->uses & USES_INPUTS ? times * operations[n->op].cost : 0;
        if (s->body > 0)
            work += most_work(g, s + 1, s + 1 + s->body, most_trips(g, n, times));
    }
    return work;
}

double program_most_work(const program *p, const graph *g) {
    return most_work(g, p->steps, p->steps + p->count, 1);
}

void split_wide(double value, double parts[WIDE_FLOATS]) {
    parts[0] = round_to_bits(value, 12);
    parts[1] = round_to_bits(value - parts[0], 12);
    parts[2] = value - parts[0] - parts[1];
}
