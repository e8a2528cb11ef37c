// Over a box, the intervals hold the reference's values. For the allowance they start from one point, and
// also hold every way of rounding to a float's 24 bits. They keep a double's range, so overflow and underflow
// widen nothing.
#include "formula/eval/bounds.h"

#include "formula/eval/evaluator.h"
#include "formula/eval/interval.h"

#include <float.h>
#include <stdlib.h>

static const interval any_number = {-INFINITY, INFINITY, 0};

typedef struct pass {
    const formula *formula;
    const formula_evaluator *evaluator; // NULL for any time and parameters
    const entry *next;                  // in its table
    interval inputs[MAX_INPUTS];
    interval *intervals; // by node
    bool in_floats;
    bool ignores_uniform_holes; // without a choice, one of those leaves nothing at all
} pass;

// ---- Rounding ----

static interval widen(interval s, double relative, double absolute) {
    s.low -= isfinite(s.low) ? relative * fabs(s.low) + absolute : 0;
    s.high += isfinite(s.high) ? relative * fabs(s.high) + absolute : 0;
    return s;
}

static interval round_to_float(interval s) {
    s.low = fmin(s.low, round_to_bits(s.low, FLT_MANT_DIG));
    s.high = fmax(s.high, round_to_bits(s.high, FLT_MANT_DIG));
    return s;
}

// A phase loses its whole turns, so its rounding does not grow with them.
static interval round_turns(interval s, double error, bool is_product) {
    const double size = interval_largest(s);
    const double turns = isfinite(size) ? s.low - remainder(s.low, 2) : 0;
    const double rounded = is_product ? fmin(size, 1) + fmin(size / 256, 6) + size / 524288 : 1;
    s.low -= turns;
    s.high -= turns;
    return widen(s, 0, error * rounded + DOUBLE_NOISE * fmin(size, 1e15));
}

static interval add_error(const operation_row *row, double error, interval a, interval b, interval s) {
    switch (row->error_model) {
    case ERROR_MIXED:
        return widen(s, error, error);
    case ERROR_WAVE:
        return widen(s, error, M_PI * DOUBLE_NOISE * fmin(1 + interval_largest(a), 1e15));
    case ERROR_PHASE:
    case ERROR_TURNS:
        return round_turns(s, error, row->error_model == ERROR_TURNS);
    case ERROR_POWER:
        return widen(s, error * (1 + fmin(interval_largest(b), 300) / 4), 0);
    case ERROR_REMAINDER:
        return widen(s, 0,
                     error * 2 * interval_largest(b) +
                         fmax(error / 2097152, DOUBLE_NOISE) * interval_largest(a));
    default:
        return widen(s, error, 0);
    }
}

static interval apply(const pass *p, operation op, interval a, interval b, interval c) {
    const operation_row *row = &operations[op];
    const interval s = interval_apply(op, a, b, c);
    if (interval_is_empty(s) || row->flags & (IS_STEPPED | IS_PIECEWISE))
        return s;
    if (p->in_floats)
        return row->error == 0 ? round_to_float(s) : add_error(row, row->error, a, b, s);
    // Whole numbers stay exact, so that mod(floor(x) + floor(y), 2) is known on each square.
    if (s.low == s.high && s.low == floor(s.low) && row->error_model != ERROR_WAVE)
        return s;
    // The C library's functions, and ours, lose a few bits more than one rounding does.
    return add_error(row, DOUBLE_NOISE * (row->error_model == ERROR_MIXED ? 16 : 1), a, b, s);
}

// ---- Steps ----

static interval interval_of_uniform(pass *p, node_id id) {
    const node *nodes = p->formula->graph.nodes;
    const node *n = &nodes[id];
    if (!p->evaluator && n->uses == 0)
        return interval_exactly(n->op == OP_WIDE ? nodes[n->args[0]].value : n->value);
    if (!p->evaluator)
        return (interval){-INFINITY, INFINITY,
                          n->may_be_hole && !p->ignores_uniform_holes ? FORMULA_HOLE : 0};
    const entry passed = n->uses & USES_INDICES ? *p->next++
                                                : (entry){.value = p->evaluator->values[id],
                                                          .noise = uniform_noise(p->evaluator, id)};
    const interval s = widen(interval_exactly(passed.value), 0, passed.noise);
    return p->in_floats && n->op != OP_WIDE ? round_to_float(s) : s;
}

static void run_steps(pass *p, const step *first, const step *end);

static interval interval_of_loop(pass *p, const step *s, const node *loop) {
    const interval *term = &p->intervals[loop->args[0]];
    if (!p->evaluator) {
        run_steps(p, s + 1, s + 1 + s->body);
        return (interval){-INFINITY, INFINITY, term->flags | (p->ignores_uniform_holes ? 0 : FORMULA_HOLE)};
    }
    const int count = (int)p->next++->value;
    interval total = interval_exactly(count < 0 ? NAN : loop_start(loop));
    for (int k = 0; k < count; k++) {
        run_steps(p, s + 1, s + 1 + s->body);
        total = apply(p, loop_operation(loop), total, *term, *term);
    }
    return total;
}

static interval interval_of_operation(const pass *p, const node *n) {
    const interval *all = p->intervals;
    interval s = apply(p, n->op, all[n->args[0]], all[n->args[1]], all[n->args[2]]);
    // Lowering regroups sums with time, so the reference may round them otherwise.
    if (!p->in_floats && p->evaluator && n->uses & USES_TIME && (n->op == OP_ADD || n->op == OP_SUB) &&
        s.low < s.high)
        s = widen(s, 0,
                  DOUBLE_NOISE * fmin(interval_largest(all[n->args[0]]), interval_largest(all[n->args[1]])));
    if (p->ignores_uniform_holes && operation_is(n->op, HAS_DIVISOR) &&
        graph_is_uniform(&p->formula->graph, n->args[1]))
        s.flags = all[n->args[0]].flags | (s.flags & FORMULA_JUMP);
    return s;
}

static void run_steps(pass *p, const step *first, const step *end) {
    interval *all = p->intervals;
    for (const step *s = first; s < end; s += 1 + s->body) {
        const node *n = &p->formula->graph.nodes[s->id];
        if (s->is_passed)
            all[s->id] = interval_of_uniform(p, s->id);
        else if (n->op == OP_INPUT)
            all[s->id] = p->inputs[(size_t)n->value];
        else if (n->uses & USES_INPUTS && operation_is(n->op, IS_LOOP))
            all[s->id] = interval_of_loop(p, s, n);
        else if (n->uses & USES_INPUTS)
            all[s->id] = interval_of_operation(p, n);
    }
}

static void run(pass *p, interval *outputs) {
    const program *lowered = &p->formula->lowered;
    if (p->evaluator)
        p->next = evaluator_table(p->evaluator, lowered)->entries;
    run_steps(p, lowered->steps, lowered->steps + lowered->count);
    for (size_t k = 0; k < lowered->output_count; k++)
        outputs[k] = p->intervals[lowered->outputs[k]];
}

// ---- The three uses ----

void formula_bound(formula_evaluator *evaluator, const double *low, const double *high,
                   formula_bounds *outputs) {
    pass p = {.formula = evaluator->formula, .evaluator = evaluator, .intervals = evaluator->intervals};
    for (size_t k = 0; k < p.formula->input_count; k++)
        p.inputs[k] = (interval){MIN(low[k], high[k]), MAX(low[k], high[k]), 0};
    run(&p, outputs);
}

static interval interval_of_input(double value) {
    if (round_to_bits(value, FLT_MANT_DIG) == value)
        return interval_exactly(value);
    // Where the grid's zero comes out of a difference, even doubles miss it.
    return widen(interval_exactly(value), FLT_EPSILON, DOUBLE_NOISE);
}

formula_allowance formula_allowance_at(formula_evaluator *evaluator, const double *inputs) {
    const formula *f = evaluator->formula;
    pass p = {.formula = f, .evaluator = evaluator, .intervals = evaluator->intervals, .in_floats = true};
    interval outputs[MAX_OUTPUTS];
    for (size_t k = 0; k < f->input_count; k++)
        p.inputs[k] = interval_of_input(inputs[k]);
    run(&p, outputs);
    formula_allowance allowance = {0};
    for (size_t k = 0; k < f->lowered.output_count; k++) {
        if (interval_is_empty(outputs[k]))
            return (formula_allowance){0};
        allowance.output[k] = outputs[k].low == outputs[k].high ? 0 : outputs[k].high - outputs[k].low;
        allowance.may_flip = allowance.may_flip || outputs[k].flags & FORMULA_HOLE;
    }
    return allowance;
}

static bool is_huge(double value) {
    return isfinite(value) && fabs(value) > FLT_MAX;
}

bool formula_has_huge_number(const formula_evaluator *evaluator) {
    const program *lowered = &evaluator->formula->lowered;
    const table *t = evaluator_table(evaluator, lowered);
    for (uint32_t k = 0; k < t->count; k++)
        if (is_huge(t->entries[k].value))
            return true;
    for (const step *s = lowered->steps; s < lowered->steps + lowered->count; s += 1 + s->body)
        if (s->is_passed && is_huge(evaluator->values[s->id]))
            return true;
    return false;
}

wg_status find_possible_flags(const formula *f, unsigned *flags, wg_error *error) {
    pass p = {.formula = f, .intervals = calloc(f->graph.count, sizeof(interval))};
    interval outputs[MAX_OUTPUTS];
    if (!p.intervals)
        return fail_memory(error);
    for (size_t k = 0; k < f->input_count; k++)
        p.inputs[k] = any_number;
    p.ignores_uniform_holes = !program_has(&f->lowered, &f->graph, IS_CHOICE | SEES_HOLES);
    run(&p, outputs);
    *flags = 0;
    for (size_t k = 0; k < f->lowered.output_count; k++)
        *flags |= outputs[k].flags;
    free(p.intervals);
    return WG_OK;
}
