#include "support/formula_gpu.h"

#include "support/compute.h"
#include "support/test.h"

enum { MOST_UNIFORMS = 1 << 17 };

uint32_t batch_add(batch *b, formula *parsed, const char *source, double time) {
    require(b->count < BATCH_SIZE);
    b->formulas[b->count] = parsed;
    assert_ok(formula_evaluator_create(parsed, &b->evaluators[b->count], &test_error));
    formula_evaluator_set(b->evaluators[b->count], time, sample_params);
    text_printf(&b->sources[b->count], "%s at t = %.10g", source, time);
    return b->count++;
}

void batch_clear(batch *b) {
    for (uint32_t k = 0; k < b->count; k++) {
        formula_evaluator_destroy(b->evaluators[k]);
        formula_destroy(b->formulas[k]);
        text_free(&b->sources[k]);
    }
    b->count = 0;
}

static const char *macro_for(const formula *f) {
    const formula_kind kind = formula_get_kind(f);
    return formula_is_implicit(f)    ? "GRADIENT"
           : kind == FORMULA_GENERAL ? "GENERAL"
           : kind == FORMULA_COLOR   ? "COLOR"
                                     : "POINT";
}

// A product of two floats is exact in a double. A GPU keeps its own fma in place of this one: NVIDIA's is
// fused already, and its compiler loses infinite terms that pass through doubles.
static void define_fma(const gpu *device, fma_kind kind, text *glsl) {
    if (kind == FMA_SPLIT)
        text_add(glsl,
                 "float other_fma(float a, float b, float c) { precise float r = a * b + c; return r; }\n");
    else if (kind == FMA_FUSED && device->has_float64 && gpu_is_software(device))
        text_add(glsl, "float other_fma(float a, float b, float c) {\n"
                       "    precise double r = double(a) * b + c; return float(r); }\n");
    else
        return;
    text_add(glsl, "#define fma other_fma\n");
}

static void generate(const batch *b, bool with_bounds, float *uniforms, text *glsl) {
    text calls = {0};
    size_t first = 0;
    text_add(glsl, b->is_quadratic ? "#define FORM_QUADRATIC\n" : "");
    text_add(glsl, "#include \"formula/bounds.glsl\"\n");
    for (uint32_t k = 0; k < b->count; k++) {
        const formula *f = b->formulas[k];
        require(first + formula_uniform_count(f) <= MOST_UNIFORMS);
        formula_uniforms(b->evaluators[k], uniforms + first);
        text name = {0};
        text_printf(&name, "point_%u", k);
        (formula_is_implicit(f) ? formula_emit_gradient : formula_emit_glsl)(f, name.data, first, glsl);
        text_printf(&calls, "    %s(%u, %s)\n", macro_for(f), k, name.data);
        text_add(&name, "_bounds");
        if (with_bounds) {
            formula_emit_bounds(f, name.data, first, glsl);
            text_printf(&calls, "    BOUNDS(%u, %s)\n", k, name.data);
        }
        text_free(&name);
        first += formula_uniform_count(f);
    }
    text_printf(glsl, "void run(inout Probe p) {\n%s}\n", text_string(&calls));
    text_free(&calls);
}

void batch_run(gpu *device, const batch *b, bool with_bounds, probe *probes, size_t count) {
    static float uniforms[MOST_UNIFORMS];
    text glsl = {0};
    define_fma(device, b->fma, &glsl);
    generate(b, with_bounds, uniforms, &glsl);
    run_compute(device, &(compute_run){"formula_probe.comp", glsl.data, count, probes, count * sizeof *probes,
                                       uniforms, sizeof uniforms});
    text_free(&glsl);
}
