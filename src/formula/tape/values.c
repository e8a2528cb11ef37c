#include "formula/tape/values.h"

#include "formula/eval/evaluator.h"

// What a node stands for, in the present term of any loops around it.
typedef struct meaning {
    uint32_t value;  // if it varies
    double constant; // if not
} meaning;

typedef struct lister {
    const formula_evaluator *evaluator;
    const graph *graph;
    const entry *next_entry;
    meaning *meanings; // by node
    tape_values *values;
} lister;

static uint32_t add_value(lister *l, tape_value value) {
    LIST_ADD(*l->values, value);
    return (uint32_t)l->values->count - 1;
}

static uint32_t add_constant(lister *l, double constant) {
    return add_value(l, (tape_value){.op = OP_CONSTANT, .constant = {(float)constant}});
}

static uint32_t value_of(lister *l, node_id id) {
    return graph_is_uniform(l->graph, id) ? add_constant(l, l->meanings[id].constant) : l->meanings[id].value;
}

static void set_constant(const lister *l, node_id id, tape_value *value) {
    double parts[WIDE_FLOATS] = {l->meanings[id].constant};
    if (l->graph->nodes[id].op == OP_WIDE)
        split_wide(parts[0], parts);
    for (size_t k = 0; k < WIDE_FLOATS; k++)
        value->constant[k] = (float)parts[k];
}

static uint32_t add_operation(lister *l, const node *n) {
    tape_value value = {.op = n->op};
    if (operations[n->op].arity == 2)
        value.place = graph_is_uniform(l->graph, n->args[0])   ? FIRST_CONSTANT
                      : graph_is_uniform(l->graph, n->args[1]) ? SECOND_CONSTANT
                                                               : NO_CONSTANT;
    for (size_t k = 0; k < operations[n->op].arity; k++) {
        const size_t slot = operand_slot(n->op, value.place, k);
        if (slot == MAX_ARITY)
            set_constant(l, n->args[k], &value);
        else
            value.operands[slot] = value_of(l, n->args[k]);
    }
    return add_value(l, value);
}

static void add_steps(lister *l, const step *first, const step *end);

static uint32_t add_loop(lister *l, const step *s, const node *loop) {
    const int count = (int)l->next_entry++->value;
    uint32_t total = count > 0 ? 0 : add_constant(l, count < 0 ? NAN : loop_start(loop));
    for (int k = 0; k < count; k++) {
        add_steps(l, s + 1, s + 1 + s->body);
        const uint32_t term = value_of(l, loop->args[0]);
        total =
            k == 0 ? term : add_value(l, (tape_value){.op = loop_operation(loop), .operands = {total, term}});
    }
    return total;
}

static void add_steps(lister *l, const step *first, const step *end) {
    for (const step *s = first; s < end && l->values->count <= TAPE_MOST_INSTRUCTIONS; s += 1 + s->body) {
        const node *n = &l->graph->nodes[s->id];
        meaning *own = &l->meanings[s->id];
        if (graph_is_uniform(l->graph, s->id))
            own->constant =
                s->is_passed && n->uses & USES_INDICES ? l->next_entry++->value : l->evaluator->values[s->id];
        else if (n->op == OP_INPUT)
            own->value = (uint32_t)n->value;
        else
            own->value = operation_is(n->op, IS_LOOP) ? add_loop(l, s, n) : add_operation(l, n);
    }
}

uint32_t list_values(const formula_evaluator *evaluator, tape_values *values) {
    const formula *parsed = evaluator->formula;
    const program *p = &parsed->lowered;
    lister l = {evaluator, &parsed->graph, evaluator_table(evaluator, p)->entries,
                calloc(p->outputs[0] + 1, sizeof(meaning)), values};
    values->failed = !l.meanings;
    if (values->failed)
        return 0;
    for (size_t k = 0; k < TAPE_INPUTS; k++)
        add_value(&l, (tape_value){.op = OP_INPUT});
    add_steps(&l, p->steps, p->steps + p->count);
    const uint32_t result = value_of(&l, p->outputs[0]);
    free(l.meanings);
    return result;
}
