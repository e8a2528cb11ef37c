#include "formula/eval/evaluator.h"

#include <stdlib.h>

// Blocks are shorter for long formulas, so that they all stay in the cache.
enum { LONGEST_BLOCK = 128, CACHED_VALUES = 32768 };

// ---- Memory ----

static void give_blocks(formula_evaluator *e, const program *p, double **next) {
    for (const step *s = p->steps; s < p->steps + p->count; s++) {
        const node *n = &e->formula->graph.nodes[s->id];
        if (n->op == OP_INPUT) {
            e->block_of[s->id] = e->blocks + (size_t)n->value * e->block;
        } else if (!e->block_of[s->id]) {
            e->block_of[s->id] = *next;
            *next += e->block;
        }
    }
}

static bool allocate(formula_evaluator *e) {
    const formula *f = e->formula;
    const size_t block_count = MAX_INPUTS + 1 + f->reference.count + f->reference_gradient.count;
    e->block = MAX(MIN(CACHED_VALUES / f->reference.count, LONGEST_BLOCK), 4);
    e->params = calloc(f->param_count + 1, sizeof *e->params);
    e->values = calloc(f->graph.count, sizeof *e->values);
    e->rests = calloc(f->graph.count, sizeof *e->rests);
    e->tables = calloc(PROGRAM_COUNT, sizeof *e->tables);
    e->blocks = calloc(block_count * e->block, sizeof *e->blocks);
    e->block_of = calloc(f->graph.count, sizeof *e->block_of);
    e->intervals = calloc(f->graph.count, sizeof *e->intervals);
    bool has_all =
        e->params && e->values && e->rests && e->tables && e->blocks && e->block_of && e->intervals;
    for (size_t k = 0; has_all && k < PROGRAM_COUNT; k++) {
        e->tables[k].entries = malloc((f->programs[k].table_floats + 1) * sizeof(entry));
        has_all = e->tables[k].entries != NULL;
    }
    return has_all;
}

wg_status formula_evaluator_create(const formula *parsed, formula_evaluator **evaluator, wg_error *error) {
    formula_evaluator *e = *evaluator = calloc(1, sizeof *e);
    if (e)
        e->formula = parsed;
    if (!e || !allocate(e)) {
        formula_evaluator_destroy(e);
        *evaluator = NULL;
        return fail_memory(error);
    }
    e->block_of[NODE_ZERO] = e->blocks + MAX_INPUTS * e->block;
    double *next = e->block_of[NODE_ZERO] + e->block;
    give_blocks(e, &parsed->reference, &next);
    if (formula_is_implicit(parsed))
        give_blocks(e, &parsed->reference_gradient, &next);
    return WG_OK;
}

void formula_evaluator_destroy(formula_evaluator *evaluator) {
    if (!evaluator)
        return;
    for (size_t k = 0; evaluator->tables && k < PROGRAM_COUNT; k++)
        free(evaluator->tables[k].entries);
    free(evaluator->params);
    free(evaluator->values);
    free(evaluator->rests);
    free(evaluator->tables);
    free(evaluator->blocks);
    free(evaluator->block_of);
    free(evaluator->intervals);
    free(evaluator);
}

void formula_evaluator_set(formula_evaluator *evaluator, double time, const double *params) {
    bool is_same = time == evaluator->time;
    evaluator->time = time;
    for (size_t k = 0; k < evaluator->formula->param_count; k++) {
        const double value = params ? params[k] : 0;
        is_same = is_same && value == evaluator->params[k];
        evaluator->params[k] = value;
    }
    for (size_t k = 0; k < PROGRAM_COUNT; k++)
        evaluator->tables[k].is_current &= is_same;
}

// ---- Uniforms ----

typedef struct host {
    const formula_evaluator *evaluator;
    const program *program;
    table *table;
    size_t floats; // that the table's entries come to
    double indices[LOOP_LEVELS];
    double trips[MAX_LOOPS];
    double terms;
} host;

static void add_entry(host *h, entry added) {
    h->floats += added.is_wide ? WIDE_FLOATS : 1;
    if (h->floats <= h->program->table_floats)
        h->table->entries[h->table->count++] = added;
    else
        h->table->has_too_many_terms = true;
}

// Its loop asks for the items in turn.
static double next_item(const formula_evaluator *e, node_id id) {
    const node *nodes = e->formula->graph.nodes;
    const bool is_first = e->values[nodes[id].args[1]] == 1;
    e->rests[id] = is_first ? nodes[id].args[0] : nodes[e->rests[id]].args[1];
    return e->values[nodes[e->rests[id]].args[0]];
}

static double value_of(host *h, node_id id) {
    const formula_evaluator *e = h->evaluator;
    const node *n = &e->formula->graph.nodes[id];
    if (operations[n->op].arity == 0)
        return n->op == OP_TIME    ? e->time
               : n->op == OP_PARAM ? e->params[(size_t)n->value]
               : n->op == OP_INDEX ? h->indices[(size_t)n->value]
                                   : n->value;
    if (n->op == OP_LIST || n->op == OP_ITEM)
        return n->op == OP_ITEM ? next_item(e, id) : 0;
    const double first = e->values[n->args[0]];
    const double value = operation_apply(n->op, first, e->values[n->args[1]], e->values[n->args[2]]);
    if (operation_is(n->op, IS_CHECK) && isnan(value) && !isnan(first) && !h->table->failed_check) {
        h->table->failed_check = id;
        h->table->refused_value = first;
    }
    return value;
}

static void add_work(const host *h, const node *n) {
    enum { TRIP_COST = 6 };
    const operation_row *row = &operations[n->op];
    const size_t trips = row->trips ? row->trips(h->evaluator->values[n->args[0]]) : 0;
    h->table->work.cost += row->cost + TRIP_COST * trips;
    h->table->work.trips += trips;
}

// -1 if the loop is a hole.
static int count_terms(host *h, const step *s, const node *loop) {
    const double *values = h->evaluator->values;
    const double count = loop_count(values[loop->args[1]], values[loop->args[2]]);
    if (isnan(count))
        return -1;
    h->trips[s->loop] += count;
    h->terms += s->counts_as_terms ? count : 0;
    const bool is_typed = loop_level(loop) < TYPED_LEVELS;
    h->table->has_too_many_terms |=
        h->terms > MAX_TERMS || (is_typed ? h->trips[s->loop] : count) > MAX_TERMS;
    return h->table->has_too_many_terms ? -1 : (int)count;
}

static void run_steps(host *h, const step *first, const step *end, bool fills_table);

static double run_loop(host *h, const step *s, const node *loop) {
    const double *values = h->evaluator->values;
    const bool varies = loop->uses & USES_INPUTS;
    const int count = count_terms(h, s, loop);
    const uint32_t at = h->table->count;
    if (varies)
        add_entry(h, (entry){.value = count});
    double total = count < 0 ? NAN : loop_start(loop);
    for (int k = 0; k < count; k++) {
        h->indices[loop_level(loop)] = loop_first(values[loop->args[1]]) + k;
        run_steps(h, s + 1, s + 1 + s->body, varies);
        total = operation_apply(loop_operation(loop), total, values[loop->args[0]], 0);
    }
    if (varies) {
        h->table->entries[at].end = h->table->count;
        h->table->work.cost += (size_t)(count + 1) * operations[loop->op].cost;
        h->table->work.trips += (size_t)(count + 1);
    }
    return total;
}

static void run_steps(host *h, const step *first, const step *end, bool fills_table) {
    const formula_evaluator *e = h->evaluator;
    for (const step *s = first; s < end; s += 1 + s->body) {
        const node *n = &e->formula->graph.nodes[s->id];
        if (operation_is(n->op, IS_LOOP))
            e->values[s->id] = run_loop(h, s, n);
        else if (!(n->uses & USES_INPUTS))
            e->values[s->id] = value_of(h, s->id);
        else
            add_work(h, n);
        if (fills_table && s->is_passed)
            add_entry(h, (entry){e->values[s->id], uniform_noise(e, s->id), .is_wide = n->op == OP_WIDE});
    }
}

static void run_program(const formula_evaluator *e, const program *p, table *t) {
    t->count = 0;
    t->work = (formula_work){.cost = 1};
    run_steps(&(host){.evaluator = e, .program = p, .table = t}, p->steps, p->steps + p->count, false);
}

const table *evaluator_table(const formula_evaluator *e, const program *p) {
    table *t = &e->tables[p - e->formula->programs];
    if (t->is_current)
        return t;
    *t = (table){.entries = t->entries, .is_current = true};
    run_program(e, p, t);
    if (t->has_too_many_terms) // now every loop is a hole, and the table is whole again
        run_program(e, p, t);
    return t;
}

formula_work formula_get_work(const formula_evaluator *evaluator) {
    return evaluator_table(evaluator, &evaluator->formula->lowered)->work;
}

wg_status formula_evaluator_check(formula_evaluator *evaluator, wg_error *error) {
    const formula *f = evaluator->formula;
    for (const program *p = f->programs; p < f->programs + PROGRAM_COUNT && p->count > 0; p++) {
        const table *t = evaluator_table(evaluator, p);
        char words[CHECK_TEXT_SIZE];
        if (t->has_too_many_terms)
            return fail_input(error, "the sums and products have more than the limit of 10,000 terms in all");
        if (t->failed_check)
            return fail_input(error, "%s",
                              graph_describe_check(&f->graph, t->failed_check, t->refused_value, words));
    }
    return WG_OK;
}
