// The reference: the formula as it was typed, in doubles, for a block of points at a time.
#include "formula/eval/evaluator.h"

#include <limits.h>

enum { X = 1, Y = 2, Z = 4 };
#define EVERYTHING UINT_MAX

typedef struct pass {
    const formula_evaluator *evaluator;
    const program *program;
    const table *table;
    unsigned varying; // the inputs that differ within a block
    size_t count;     // of points in the block
    uint32_t next;    // in the table
} pass;

static pass start(const formula_evaluator *e, const program *p, unsigned varying) {
    return (pass){e, p, evaluator_table(e, p), varying, 0, 0};
}

static double *input_block(const pass *p, size_t input) {
    return p->evaluator->blocks + input * p->evaluator->block;
}

static void fill(const pass *p, double *block, double value) {
    for (size_t i = 0; i < p->count; i++)
        block[i] = value;
}

static void apply(operation op, const double *a, const double *b, const double *c, double *out,
                  size_t count) {
    if (op == OP_ADD)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] + b[i];
    else if (op == OP_SUB)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] - b[i];
    else if (op == OP_MUL)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] * b[i];
    else
        for (size_t i = 0; i < count; i++)
            out[i] = operation_apply(op, a[i], b[i], c[i]);
}

static void run_operation(const pass *p, const node *n, double *out) {
    double *const *blocks = p->evaluator->block_of;
    const double *a = blocks[n->args[0]];
    const double *b = blocks[n->args[1]];
    const double *c = blocks[n->args[2]];
    if (n->uses & p->varying)
        apply(n->op, a, b, c, out, p->count);
    else
        fill(p, out, operation_apply(n->op, *a, *b, *c));
}

static void run_steps(pass *p, const step *first, const step *end, unsigned changed);

static void run_loop(pass *p, const step *s, const node *loop, double *out) {
    const double *term = p->evaluator->block_of[loop->args[0]];
    const int count = (int)p->table->entries[p->next++].value;
    fill(p, out, count < 0 ? NAN : loop_start(loop));
    for (int k = 0; k < count; k++) {
        run_steps(p, s + 1, s + 1 + s->body, EVERYTHING);
        apply(loop_operation(loop), out, term, term, out, p->count);
    }
}

// What does not depend on the inputs that have `changed` still has its block from the pass before.
static void run_steps(pass *p, const step *first, const step *end, unsigned changed) {
    const formula_evaluator *e = p->evaluator;
    for (const step *s = first; s < end; s += 1 + s->body) {
        const node *n = &e->formula->graph.nodes[s->id];
        double *out = e->block_of[s->id];
        if (!(n->uses & USES_INPUTS)) {
            if (s->is_passed && changed == EVERYTHING)
                fill(p, out, n->uses & USES_INDICES ? p->table->entries[p->next++].value : e->values[s->id]);
        } else if (operation_is(n->op, IS_LOOP)) {
            if (n->uses & changed)
                run_loop(p, s, n, out);
            else
                p->next = p->table->entries[p->next].end;
        } else if (n->uses & changed && n->op != OP_INPUT) {
            run_operation(p, n, out);
        }
    }
}

static void run_block(pass *p, unsigned changed, double *outputs) {
    const program *run = p->program;
    const size_t width = run->output_count;
    p->next = 0;
    run_steps(p, run->steps, run->steps + run->count, changed);
    for (size_t k = 0; k < width; k++) {
        const double *block = p->evaluator->block_of[run->outputs[k]];
        for (size_t i = 0; i < p->count; i++)
            outputs[i * width + k] = block[i];
    }
    if (formula_is_implicit(p->evaluator->formula))
        return;
    for (double *point = outputs; point < outputs + p->count * width; point += width) {
        bool is_defined = true;
        for (size_t k = 0; k < width; k++)
            is_defined &= isfinite(point[k]) != 0;
        for (size_t k = 0; !is_defined && k < width; k++)
            point[k] = NAN;
    }
}

static void run_points(formula_evaluator *e, const program *run, const double *inputs, size_t count,
                       double *outputs) {
    const size_t width = e->formula->input_count;
    pass p = start(e, run, USES_INPUTS);
    for (size_t done = 0; done < count; done += p.count) {
        p.count = MIN(count - done, e->block);
        for (size_t k = 0; k < width; k++)
            for (size_t i = 0; i < p.count; i++)
                input_block(&p, k)[i] = inputs[(done + i) * width + k];
        run_block(&p, done ? USES_INPUTS : EVERYTHING, outputs + done * run->output_count);
    }
}

void formula_evaluate(formula_evaluator *evaluator, const double *inputs, size_t count, double *outputs) {
    run_points(evaluator, &evaluator->formula->reference, inputs, count, outputs);
}

void formula_gradients(formula_evaluator *evaluator, const double *points, size_t count, double *gradients) {
    run_points(evaluator, &evaluator->formula->reference_gradient, points, count, gradients);
}

void formula_evaluate_lattice(formula_evaluator *evaluator, const double *const axes[3],
                              const size_t counts[3], double *values) {
    pass p = start(evaluator, &evaluator->formula->reference, X);
    for (size_t done = 0; done < counts[0]; done += p.count) {
        p.count = MIN(counts[0] - done, evaluator->block);
        memcpy(input_block(&p, 0), axes[0] + done, p.count * sizeof(double));
        for (size_t k = 0; k < counts[2]; k++) {
            fill(&p, input_block(&p, 2), axes[2][k]);
            for (size_t j = 0; j < counts[1]; j++) {
                const bool is_one_row = counts[1] == 1 && counts[2] == 1;
                const unsigned changed = j ? Y : k ? Y | Z : done && is_one_row ? X : EVERYTHING;
                const size_t first = (k * counts[1] + j) * counts[0] + done;
                fill(&p, input_block(&p, 1), axes[1][j]);
                run_block(&p, changed, values + first * p.program->output_count);
            }
        }
    }
}

void formula_evaluate_row(formula_evaluator *evaluator, const double *u, double v, size_t count,
                          double *points) {
    formula_evaluate_lattice(evaluator, (const double *[]){u, &v, &v}, (size_t[]){count, 1, 1}, points);
}
