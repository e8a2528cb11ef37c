// The reference: the formula as it was typed, in doubles.
#include "core/number.h"
#include "formula/compiled.h"

#include <stdlib.h>
#include <string.h>

// Blocks are shorter for long formulas, so that they all stay in the cache.
enum { LONGEST_BLOCK = 128, CACHED_VALUES = 32768 };

wg_status formula_evaluator_create(const formula *parsed, formula_evaluator **evaluator, wg_error *error) {
    formula_evaluator *e = *evaluator = calloc(1, sizeof *e);
    if (!e)
        return fail_memory(error);
    const node_list *source = &parsed->source_nodes;
    e->formula = parsed;
    e->block = MAX(MIN(CACHED_VALUES / source->count, LONGEST_BLOCK), 4);
    e->values = calloc(parsed->graph.count, sizeof *e->values);
    e->spreads = calloc(parsed->graph.count, sizeof *e->spreads);
    e->block_of = calloc(parsed->graph.count, sizeof *e->block_of);
    e->blocks = calloc((source->count + 1) * e->block, sizeof *e->blocks);
    if (!e->values || !e->spreads || !e->block_of || !e->blocks) {
        formula_evaluator_destroy(e);
        *evaluator = NULL;
        return fail_memory(error);
    }
    e->block_of[NODE_ZERO] = e->blocks + source->count * e->block;
    for (uint32_t k = 0; k < source->count; k++)
        e->block_of[source->ids[k]] = e->blocks + k * e->block;
    formula_evaluator_set(e, 0, NULL);
    return WG_OK;
}

void formula_evaluator_destroy(formula_evaluator *evaluator) {
    if (!evaluator)
        return;
    free(evaluator->values);
    free(evaluator->spreads);
    free(evaluator->block_of);
    free(evaluator->blocks);
    free(evaluator);
}

static double apply_to_values(const formula_evaluator *e, const node *n) {
    return builtin_apply(n->op, e->values[n->args[0]], e->values[n->args[1]], e->values[n->args[2]]);
}

void formula_evaluator_set(formula_evaluator *evaluator, double time, const double *params) {
    const formula *f = evaluator->formula;
    for (uint32_t k = 0; k < f->host_nodes.count; k++) {
        const node_id id = f->host_nodes.ids[k];
        const node *n = &f->graph.nodes[id];
        evaluator->values[id] = n->op == OP_CONSTANT ? n->value
                                : n->op == OP_TIME   ? time
                                : n->op == OP_PARAM  ? (params ? params[(size_t)n->value] : 0)
                                                     : apply_to_values(evaluator, n);
    }
}

void split_wide(double value, float parts[WIDE_FLOATS]) {
    const double first = round_to_bits(value, 12);
    const double second = round_to_bits(value - first, 12);
    parts[0] = (float)first;
    parts[1] = (float)second;
    parts[2] = (float)(value - first - second);
}

void formula_uniforms(const formula_evaluator *evaluator, float *uniforms) {
    const formula *f = evaluator->formula;
    for (uint32_t k = 0; k < f->program_nodes.count; k++) {
        const node_id id = f->program_nodes.ids[k];
        const size_t floats = uniform_floats(&f->graph.nodes[id]);
        if (floats == 0)
            continue;
        if (floats == WIDE_FLOATS)
            split_wide(evaluator->values[id], uniforms);
        else
            *uniforms = (float)evaluator->values[id];
        uniforms += floats;
    }
}

// Fills the blocks of all that is the same along a row.
static void start_row(formula_evaluator *e, double v, size_t count) {
    const formula *f = e->formula;
    for (uint32_t k = 0; k < f->source_nodes.count; k++) {
        const node_id id = f->source_nodes.ids[k];
        const node *n = &f->graph.nodes[id];
        if (n->uses & USES_U)
            continue;
        if (n->uses & USES_VARIABLES)
            e->values[id] = n->op == OP_VARIABLE ? v : apply_to_values(e, n);
        for (size_t i = 0; i < count; i++)
            e->block_of[id][i] = e->values[id];
    }
}

static void apply_to_block(const formula_evaluator *e, const node *n, double *restrict out, size_t count) {
    const double *a = e->block_of[n->args[0]];
    const double *b = e->block_of[n->args[1]];
    const double *c = e->block_of[n->args[2]];
    if (n->op == OP_ADD)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] + b[i];
    else if (n->op == OP_SUB)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] - b[i];
    else if (n->op == OP_MUL)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] * b[i];
    else
        for (size_t i = 0; i < count; i++)
            out[i] = builtin_apply(n->op, a[i], b[i], c[i]);
}

static void evaluate_block(const formula_evaluator *e, const double *u, size_t count, double *points) {
    const formula *f = e->formula;
    for (uint32_t k = 0; k < f->source_nodes.count; k++) {
        const node_id id = f->source_nodes.ids[k];
        const node *n = &f->graph.nodes[id];
        if (n->uses & USES_U && n->op == OP_VARIABLE)
            memcpy(e->block_of[id], u, count * sizeof *u);
        else if (n->uses & USES_U)
            apply_to_block(e, n, e->block_of[id], count);
    }
    const double *x = e->block_of[f->source[0]];
    const double *y = e->block_of[f->source[1]];
    const double *z = e->block_of[f->source[2]];
    for (size_t i = 0; i < count; i++, points += 3) {
        const bool is_defined = isfinite(x[i]) && isfinite(y[i]) && isfinite(z[i]);
        points[0] = is_defined ? x[i] : NAN;
        points[1] = is_defined ? y[i] : NAN;
        points[2] = is_defined ? z[i] : NAN;
    }
}

void formula_evaluate_row(formula_evaluator *evaluator, const double *u, double v, size_t count,
                          double *points) {
    start_row(evaluator, v, MIN(count, evaluator->block));
    for (size_t done = 0; done < count; done += evaluator->block)
        evaluate_block(evaluator, u + done, MIN(count - done, evaluator->block), points + 3 * done);
}
