// The host's numbers, laid out as shaders read them.
#include "formula/eval/evaluator.h"

// One of the two is NULL.
typedef struct writer {
    float *floats;
    double *doubles;
    size_t next;
} writer;

static void put(writer *w, double value, bool is_wide) {
    double parts[WIDE_FLOATS] = {value};
    if (is_wide)
        split_wide(value, parts);
    for (size_t k = 0; k < (is_wide ? WIDE_FLOATS : 1); k++, w->next++) {
        if (w->floats)
            w->floats[w->next] = (float)parts[k];
        if (w->doubles)
            w->doubles[w->next] = parts[k];
    }
}

static void put_program(writer *w, const formula_evaluator *e, const program *p) {
    const table *t = evaluator_table(e, p);
    w->next = first_uniform_of(e->formula, p);
    for (const step *s = p->steps; s < p->steps + p->count; s += 1 + s->body) {
        const size_t floats = step_floats(&e->formula->graph, s);
        if (floats > 0)
            put(w, e->values[s->id], floats == WIDE_FLOATS);
    }
    for (uint32_t k = 0; k < t->count; k++)
        put(w, t->entries[k].value, t->entries[k].is_wide);
}

static void put_all(writer *w, const formula_evaluator *e) {
    put_program(w, e, &e->formula->lowered);
    if (formula_is_implicit(e->formula))
        put_program(w, e, &e->formula->lowered_gradient);
}

void formula_uniforms(const formula_evaluator *evaluator, float *uniforms) {
    put_all(&(writer){.floats = uniforms}, evaluator);
}

void formula_uniforms_in_doubles(const formula_evaluator *evaluator, double *uniforms) {
    put_all(&(writer){.doubles = uniforms}, evaluator);
}
