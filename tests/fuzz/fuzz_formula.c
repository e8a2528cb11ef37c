// Any text is refused with a message, or goes through every back end and prints as itself.
#include "formula/formula.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const param_names[] = {"a", "h1", "omega"};

static formula *parse(const char *source, bool is_color) {
    const formula_desc desc = {.text = source,
                               .is_color = is_color,
                               .param_names = param_names,
                               .param_count = COUNT_OF(param_names)};
    formula *parsed = NULL;
    wg_error error = {0};
    const wg_status status = formula_parse(&desc, &parsed, &error);
    assert(status == WG_OK ? parsed != NULL : status == WG_BAD_INPUT && error.message[0]);
    return parsed;
}

enum { VALUES = 2 * FORMULA_MAX_OUTPUTS };

static void evaluate(const formula *parsed, double points[VALUES]) {
    formula_evaluator *evaluator = NULL;
    float *uniforms = calloc(formula_uniform_count(parsed) + 1, sizeof *uniforms);
    if (!uniforms || formula_evaluator_create(parsed, &evaluator, NULL) != WG_OK)
        abort();
    formula_evaluator_set(evaluator, 1.3, (double[]){-2, 0, 1e300});
    formula_uniforms(evaluator, uniforms);
    memset(points, 0, VALUES * sizeof *points);
    formula_evaluate(evaluator, (double[]){0, -1, 0.3, -1, 2, 0.5, 0, 1, 3, -2}, 2, points);
    const formula_allowance allowance = formula_allowance_at(evaluator, (double[]){0.3, -1, 2, 0, 1});
    assert(allowance.output[0] >= 0 && allowance.output[1] >= 0 && allowance.output[2] >= 0);
    formula_bounds bounds[FORMULA_MAX_OUTPUTS];
    formula_bound(evaluator, (double[]){-1, -1, -1, -1, -1}, (double[]){0, 2, 1, 1, 1}, bounds);
    assert(!isnan(bounds[0].low) && !isnan(bounds[0].high));
    if (formula_is_implicit(parsed))
        formula_gradients(evaluator, (double[]){0, 0.3, -1}, 1, (double[4]){0});
    formula_evaluator_destroy(evaluator);
    free(uniforms);
}

// A sum's term is printed in place, however deep that gets.
static int deepest_bracket(const char *source) {
    int deepest = 0;
    for (int depth = 0; *source; source++) {
        depth += (*source == '(') - (*source == ')');
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

static void check_printing(const formula *parsed, bool is_color, const double points[VALUES]) {
    text printed = {0};
    formula_print(parsed, &printed);
    if (printed.length <= FORMULA_MAX_BYTES && deepest_bracket(printed.data) <= FORMULA_MAX_DEPTH) {
        formula *again = parse(printed.data, is_color);
        assert(again && formula_get_kind(again) == formula_get_kind(parsed));
        double points_again[VALUES];
        evaluate(again, points_again);
        for (size_t k = 0; k < VALUES; k++)
            assert(points[k] == points_again[k] || (isnan(points[k]) && isnan(points_again[k])));
        formula_destroy(again);
    }
    text_free(&printed);
}

static void try_formula(const char *source, bool is_color) {
    formula *parsed = parse(source, is_color);
    if (!parsed)
        return;
    double points[VALUES];
    evaluate(parsed, points);
    check_printing(parsed, is_color, points);
    text glsl = {0};
    formula_emit_glsl(parsed, "point", 0, &glsl);
    if (formula_is_implicit(parsed))
        formula_emit_gradient(parsed, "gradient", 0, &glsl);
    else if (!is_color && !formula_is_arrows(parsed))
        formula_emit_bounds(parsed, "bounds", 0, &glsl);
    assert(!glsl.failed && !strpbrk(glsl.data, "$@") && !strstr(glsl.data, "#0") && !strstr(glsl.data, "#1"));
    text_free(&glsl);
    formula_destroy(parsed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *source = strndup(size ? (const char *)data : "", size);
    if (!source)
        abort();
    try_formula(source, false);
    try_formula(source, true);
    (void)formula_constant(source, &(double){0}, NULL);
    formula *color = NULL;
    (void)formula_parse(&(formula_desc){.text = "(w, a, h)", .is_color = true, .object = source}, &color,
                        NULL);
    formula_destroy(color);
    (void)formula_check_definitions(&(formula_desc){.definitions = source}, NULL);
    formula *parsed = NULL;
    (void)formula_parse(
        &(formula_desc){.text = "x", .param_names = (const char *[]){source}, .param_count = 1}, &parsed,
        NULL);
    formula_destroy(parsed);
    free(source);
    return 0;
}
