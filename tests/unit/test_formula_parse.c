// Reading formulas: their kinds, names and limits, and printing them again.
#include "core/number.h"
#include "formula/compiled.h"
#include "support/formula_parse.h"
#include "support/formula_samples.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void check_printed(formula_desc desc, const char *expected) {
    formula *parsed = NULL;
    assert_ok(formula_parse(&desc, &parsed, &test_error));
    text printed = {0};
    formula_print(parsed, &printed);
    assert_string_equal(printed.data, expected);
    text_free(&printed);
    formula_destroy(parsed);
}

static void every_form_gives_its_axes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"x - y", "z = (x - y)"},
        {"x", "z = x"},
        {"t", "z = t"},
        {"x - z", "y = (x - z)"},
        {"u - v", "y = (x - z)"},
        {"y = x t", "y = (x * t)"},
        {"z = u - v", "z = (x - y)"},
        {"f(x, z, t) = z", "y = z"},
        {"f(y, x) = x - y", "z = (x - y)"},
        {"(u, v, 1)", "(u, v, 1)"},
        {"[u, v, 1]", "(u, v, 1)"},
        {"u,v,1", "(u, v, 1)"},
        {"(u), (v), (1)", "(u, v, 1)"},
        {"(φ, θ, 1)", "(v, u, 1)"},
        {"z = 1\r\ny = v # second\r\n\r\nx = u", "(u, v, 1)"},
        {"x = u,\ny = v,\nz = xy", "(u, v, (u * v))"},
        {"x(u,v) = u; y(u,v) = v; z(u,v) = 1", "(u, v, 1)"},
        {"r(u, v) = (u,\n v,\n 1)", "(u, v, 1)"},
        {"f(a,b)=(cos a, sin a, b)", "(cos(u), sin(u), v)"},
        {"r(s,t)=(cos s, sin s, t)", "(cos(u), sin(u), v)"},
        {"r(a, b, t) = a, b, t", "(u, v, t)"},
        {"r(x, y) = (y, x, 1)", "(v, u, 1)"},
        {"r(a, u) = (a, u, 1)", "(v, u, 1)"},
        {"z(s,t) = 1; y(s,t) = t; x(s,t) = s", "(u, v, 1)"},
        {"f(s, t) = s - t", "z = (x - t)"},
        {"(x, y, z) = (u, v, 1)", "(u, v, 1)"},
        {"x^2 + y^2 = 1", "((x ^ 2) + (y ^ 2)) = 1"},
        {"z = x z", "(z) = (x * z)"},
        {"x y z", "((x * y) * z) = 0"},
        {"d = x + z; d = 1", "(x + z) = 1"},
        {"cos(x) = y + z", "(cos(x)) = (y + z)"},
        {"p = (x, y, z); dot(p, p) = 1", "(dot((x, y, z), (x, y, z))) = 1"},
        {"q = 2(x, y, z); g(p) = p.x; g(q) = 1", "((2 * (x, y, z)).x) = 1"},
        {"cos(x) = y", "z = y"},
        {"x + y < z", "((x + y) < z)"},
        {"x < y", "z = (x < y)"},
        {"x = y z", "x = (y * z)"},
        {"y z", "x = (y * z)"},
        {"z = r θ", "z = (r * theta)"},
        {"f(r, θ) = r - θ", "z = (r - theta)"},
        {"re(re^(iθ))", "z = re((r * (e ^ (i * theta))))"},
        {"z = θ", "z = x"},
        {"r = z θ", "r = (z * theta)"},
        {"r = 2", "r = 2"},
        {"r = φ", "rho = phi"},
        {"ρ = θ", "rho = theta"},
        {"r(θ, φ) = θ φ", "y = (x * z)"},
        {"w = 1/z", "w = (1 / z)"},
        {"f(z) = z^2", "y = (z ^ 2)"},
        {"r(t) = <t, 0, 1>", "(u, 0, 1)"},
        {"p = (u, v, 1); a = 2", "(u, v, 1)"},
        {"p = (u, v, 1); p = 2", "(u, v, 1)"},
        {"p = (u, v, 1); f(p) = p + 1", "(u, v, 1)"},
        {"sin = (u, v, 1)", "(u, v, 1)"},
        {"p = (u, v, 1); q = 2p", "(2 * (u, v, 1))"},
        {"c(s) = (s, 0, 1); f(s, t) = t c(s)", "(v * (u, 0, 1))"},
        {"sum(k x, k, 1, 3)", "z = sum((k1 * x), k1, 1, 3)"},
        {"diff(x y, x)", "z = diff((s1 * y), s1 = x)"},
        {"z = x +\n y", "z = (x + y)"},
        {"1/2x^-y^2", "z = ((1 / 2) * (x ^ (-(y ^ 2))))"},
        {"d = sin(2pi x); d + d", "h1 = sin(((2 * pi) * x))\nz = (h1 + h1)"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        check_printed((formula_desc){.text = cases[k][0]}, cases[k][1]);
}

static wg_status try_params(const char *source, const char *first, const char *second) {
    return try_desc(
        (formula_desc){.text = source, .param_names = (const char *[]){first, second}, .param_count = 2});
}

static void parameter_names_are_checked(void **state) {
    (void)state;
    static const char *const wrong[] = {"",  "2a", "a b", "a;", "x",  "v",  "t",
                                        "e", "PI", "Sin", "or", "a)", "\\a"};
    for (size_t k = 0; k < COUNT_OF(wrong); k++)
        assert_fails(try_params("x", "w", wrong[k]), WG_BAD_INPUT, "cannot be called");
    assert_fails(try_params("x", "ω", "omega"), WG_BAD_INPUT, "twice");
    assert_fails(try_params("w = 2; x", "w", "k"), WG_BAD_INPUT, "already a parameter");
    assert_ok(try_params("sin(ωt + φ + x)", "omega", "phi"));
    assert_ok(try_params("E x^power", "E", "power"));

    formula *parsed = parse_or_fail("unused = a t; kx");
    assert_false(formula_uses_time(parsed));
    formula_destroy(parsed);
}

static void colours_have_three_values(void **state) {
    (void)state;
    formula_desc desc = {.is_color = true, .param_names = (const char *[]){"r"}, .param_count = 1};
    desc.text = "(x, y + z, r u v t)";
    check_printed(desc, "(x, (y + z), (((r * u) * v) * t))");
    desc.text = "b = z; g = y; r = x";
    check_printed(desc, "(x, y, z)");
    desc.text = "g = x; (g, 0, 1)";
    check_printed(desc, "(x, 0, 1)");
    desc.text = "x + y";
    assert_fails(try_desc(desc), WG_BAD_INPUT, "(r, g, b)");
}

static void a_colour_sees_the_helpers_of_its_object(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"d = 2x; f(a) = -a; z = d", "(d, f(z), 0)", "((2 * x), (-z), 0)"},
        {"x = u; xy = 2x; y = v; z = xy", "(xy, x, 0)", "((x * y), x, 0)"},
        {"g = 3u; (g, v, 0)", "b = g; g = 0; r = 1", "(1, 0, (3 * u))"},
        {"z = r θ", "(r, θ, 0)", "(u, v, 0)"},
        {"r = 2θ", "(r, θ, z)", "((2 * u), u, z)"},
        {"w = 2z", "(arg(w), z, 0)", "(arg((2 * (u + (i * v)))), z, 0)"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        check_printed(
            (formula_desc){
                .text = cases[k][1], .is_color = true, .object = cases[k][0], .definitions = "g = 7"},
            cases[k][2]);
}

static void orders_and_counts_are_checked_when_parameters_change(void **state) {
    (void)state;
    static const struct {
        const char *source;
        double good, bad;
        const char *message;
    } cases[] = {
        {"besselj(k, x)", -3, 2.5, "not 2.5"},
        {"sum(legendre(j + k, x), j, 0, 3)", 61, 62, "legendre needs a whole number from 0 to 64"},
        {"sum(x j, j, 1, k)", 10000, 10001, "10,000 terms"},
        {"sum(x j, j, 1, k) + sum(y j, j, 1, k)", 5000, 5001, "10,000 terms"},
        {"sum(sum(x j + l, j, 1, k), l, 1, k)", 100, 1e300, "10,000 terms"},
        {"abs(sum((x + iy) j, j, 1, k))", 10000, 10001, "10,000 terms"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        formula *parsed = parse_or_fail(cases[k].source);
        formula_evaluator *evaluator = NULL;
        double point[3];
        assert_ok(formula_evaluator_create(parsed, &evaluator, &test_error));
        formula_evaluator_set(evaluator, 0, (double[]){0, cases[k].bad});
        assert_fails(formula_evaluator_check(evaluator, &test_error), WG_BAD_INPUT, cases[k].message);
        formula_evaluate(evaluator, (double[]){0.5, 0.5}, 1, point);
        assert_true(isnan(point[2]));
        formula_evaluator_set(evaluator, 0, (double[]){0, cases[k].good});
        assert_ok(formula_evaluator_check(evaluator, &test_error));
        formula_evaluate(evaluator, (double[]){0.5, 0.5}, 1, point);
        assert_true(isfinite(point[2]));
        formula_evaluator_destroy(evaluator);
        formula_destroy(parsed);
    }
}

static void a_sum_has_the_same_code_for_any_count(void **state) {
    (void)state;
    static const char *const sources[] = {"sum(sin(j x - t)/j, j, 1, 3)", "sum(sin(j x - t)/j, j, 1, 10000)",
                                          "sum(sin(j x - t)/j, j, 1, k)"};
    text code[COUNT_OF(sources)] = {0};
    for (size_t k = 0; k < COUNT_OF(sources); k++) {
        formula *parsed = parse_or_fail(sources[k]);
        formula_emit_glsl(parsed, "f", 0, &code[k]);
        formula_destroy(parsed);
        assert_string_equal(code[k].data, code[0].data);
    }
    for (size_t k = 0; k < COUNT_OF(sources); k++)
        text_free(&code[k]);
}

static void definitions_serve_formulas_and_colours(void **state) {
    (void)state;
    formula_desc desc = {.definitions = "f(a, b) = a - b; g = 2x; unused = ln(z)"};
    desc.text = "z = f(g, y)";
    check_printed(desc, "z = ((2 * x) - y)");
    desc.text = "g = g + 1; f(a) = -a; z = f(g)";
    check_printed(desc, "z = (-((2 * x) + 1))");
    desc.text = "x = u; y = v; z = f(u, 1)";
    check_printed(desc, "(u, v, (u - 1))");
    desc.text = "f(g, y) + 0z = 1";
    check_printed(desc, "(((2 * x) - y) + (0 * z)) = 1");
    check_printed((formula_desc){.text = "h(x, y, z) = 1", .definitions = "h(a, b, c) = a b c"},
                  "((x * y) * z) = 1");
    desc.is_color = true;
    desc.text = "(g, f(z, u), 0)";
    check_printed(desc, "((2 * x), (z - u), 0)");
    assert_ok(formula_check_definitions(&desc, &test_error));

    static const char *const wrong[][2] = {{"x + y", "in the definitions: only helpers"},
                                           {"z = x", "in the definitions: only helpers"},
                                           {"a = 1\nb = q", "unknown name 'q' (line 2 of the definitions)"}};
    for (size_t k = 0; k < COUNT_OF(wrong); k++) {
        desc = (formula_desc){.text = "x", .definitions = wrong[k][0]};
        assert_fails(formula_check_definitions(&desc, &test_error), WG_BAD_INPUT, wrong[k][1]);
        assert_fails(try_desc(desc), WG_BAD_INPUT, wrong[k][1]);
    }
}

static void a_formula_knows_what_it_uses(void **state) {
    (void)state;
    const formula_desc desc = {.text = "spare = a; z = near y",
                               .definitions = "near = b; far = c",
                               .param_names = (const char *[]){"a", "b", "c", "theta"},
                               .param_count = 4};
    formula *parsed = NULL;
    assert_ok(formula_parse(&desc, &parsed, &test_error));
    for (size_t k = 0; k < desc.param_count; k++)
        assert_int_equal(formula_uses_param(parsed, k), k < 2);
    assert_false(formula_uses_input(parsed, 0));
    assert_true(formula_uses_input(parsed, 1));
    formula_destroy(parsed);

    parsed = parse_plain("rho = 1"); // a sphere, which needs both angles
    assert_true(formula_uses_input(parsed, 0) && formula_uses_input(parsed, 1));
    formula_destroy(parsed);
}

static void constants_are_finite_and_free_of_variables(void **state) {
    (void)state;
    double value = 0;
    assert_ok(formula_constant("-3π/2", &value, &test_error));
    assert_near(value, -4.71238898038469, 1e-15);
    assert_fails(formula_constant("2t", &value, &test_error), WG_BAD_INPUT, "a constant is needed");
    assert_fails(formula_constant("f(a) = a", &value, &test_error), WG_BAD_INPUT, "a constant is needed");
    assert_fails(formula_constant("1/0", &value, &test_error), WG_BAD_INPUT, "no finite value");
    assert_fails(formula_constant("1,5", &value, &test_error), WG_BAD_INPUT, "decimal comma");
    assert_fails(formula_constant("", &value, &test_error), WG_BAD_INPUT, "missing");
}

static text repeated(const char *before, size_t count, const char *middle, const char *after) {
    text out = {0};
    for (size_t k = 0; k < count; k++)
        text_add(&out, before);
    text_add(&out, middle);
    for (size_t k = 0; k < count; k++)
        text_add(&out, after);
    return out;
}

static void nesting_ends_at_its_limit(void **state) {
    (void)state;
    static const char *const ways[][2] = {{"(", ")"},   {"-sin(", ")"}, {"x^", ""}, {"2^(", ")"},
                                          {"sin ", ""}, {"√", ""},      {"|", "|"}, {"x?1:", ""}};
    for (size_t k = 0; k < COUNT_OF(ways); k++) {
        text deepest = repeated(ways[k][0], FORMULA_MAX_DEPTH, "x", ways[k][1]);
        text deeper = repeated(ways[k][0], FORMULA_MAX_DEPTH + 1, "x", ways[k][1]);
        assert_ok(try_text(deepest.data));
        assert_fails(try_text(deeper.data), WG_BAD_INPUT, "limit of 200 deep");
        assert_non_null(strstr(test_error.message, "\n    ..."));
        text_free(&deepest);
        text_free(&deeper);
    }
}

// Takes the text through every back end. None may make more than `most` bytes.
static void check_long(text *source, double expected, size_t most) {
    formula *parsed = parse_plain(source->data);
    double point[3];
    evaluate_point(parsed, 1, 0, 0, point);
    assert_near(point[2], expected, 1e-12 * fabs(expected));
    text made[3] = {0};
    formula_print(parsed, &made[0]);
    formula_emit_glsl(parsed, "f", 0, &made[1]);
    formula_emit_bounds(parsed, "f", 0, &made[2]);
    for (size_t k = 0; k < COUNT_OF(made); k++) {
        assert_in_range(made[k].length, 1, most);
        text_free(&made[k]);
    }
    formula_destroy(parsed);
    text_free(source);
}

static void long_formulas_stay_linear(void **state) {
    (void)state;
    text source = repeated("x+", 32767, "x ", "");
    assert_int_equal(source.length, FORMULA_MAX_BYTES);
    text_add(&source, " ");
    assert_fails(try_text(source.data), WG_BAD_INPUT, "64 KiB");
    source.data[FORMULA_MAX_BYTES] = '\0';
    check_long(&source, 32768, 2000000);
    source = repeated("-", 65001, "x", "");
    check_long(&source, -1, 1000);

    // Written out, each of these would have 2^1000 terms.
    text_add(&source, "a0 = x + t;");
    for (int k = 1; k <= 1000; k++)
        text_printf(&source, "a%d = x > %d ? a%d + t : a%d + a%d;", k, k, k - 1, k - 1, k - 1);
    text_add(&source, "a1000 + sin(0 a1000)");
    check_long(&source, 0x1p1000, 1000000);
    text_add(&source, "g0(a) = sin(a);");
    for (int k = 1; k <= 1000; k++)
        text_printf(&source, "g%d(a) = g%d(2a) + g%d(a + 1);", k, k - 1, k - 1);
    assert_fails(try_text(source.data), WG_BAD_INPUT, "expand past the limit");
    text_free(&source);
}

static bool same_tree(const formula *a, node_id in_a, const formula *b, node_id in_b) {
    const node *first = &a->graph.nodes[in_a];
    const node *second = &b->graph.nodes[in_b];
    // The numbers of sums and bindings only tell them apart.
    const bool is_numbered =
        operation_is(first->op, IS_LOOP) || first->op == OP_BINDING || first->op == OP_INDEX;
    bool same = first->op == second->op && (is_numbered || first->value == second->value ||
                                            (isnan(first->value) && isnan(second->value)));
    for (size_t k = 0; same && k < operations[first->op].arity; k++)
        same = same_tree(a, first->args[k], b, second->args[k]);
    return same;
}

static void check_round_trip(formula *parsed) {
    text printed = {0};
    formula_print(parsed, &printed);
    formula *again = parse_or_fail(printed.data);
    assert_int_equal(again->kind, parsed->kind);
    if (!same_tree(parsed, parsed->typed, again, again->typed))
        test_fail("%s reads differently", printed.data);
    formula_destroy(parsed);
    formula_destroy(again);
    text_free(&printed);
}

static void printed_formulas_parse_to_the_same_graph(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (size_t round = 0; round < test_rounds(2000); round++) {
        text source = {0};
        (round % 4 ? random_expression : random_language)(&seed, 1 + (int)(round % (round % 4 ? 7 : 3)),
                                                          &source);
        check_round_trip(parse_or_fail(source.data));
        text_free(&source);
    }
    size_t count = 0;
    formula_case *cases = read_formula_cases(&count);
    for (size_t k = 0; k < count; k++)
        if (!cases[k].is_refused)
            check_round_trip(parse_plain(cases[k].text));
    free(cases);
    text deep = repeated("x-", 1000, "y", "");
    check_round_trip(parse_plain(deep.data));
    text_free(&deep);
}

static void the_users_text_never_reaches_glsl(void **state) {
    (void)state;
    const formula_desc desc = {.text = "discard = mine x # */ } void main() {\ndiscard^2",
                               .param_names = (const char *[]){"mine"},
                               .param_count = 1};
    formula *parsed = NULL;
    assert_ok(formula_parse(&desc, &parsed, &test_error));
    text glsl = {0};
    formula_emit_glsl(parsed, "f", 7, &glsl);
    formula_emit_bounds(parsed, "g", 7, &glsl);
    assert_non_null(strstr(glsl.data, "FORMULA_UNIFORM(7)"));
    assert_true(!strstr(glsl.data, "discard") && !strstr(glsl.data, "mine") && !strstr(glsl.data, "main"));
    text_free(&glsl);
    formula_destroy(parsed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_its_axes),
        cmocka_unit_test(parameter_names_are_checked),
        cmocka_unit_test(colours_have_three_values),
        cmocka_unit_test(a_colour_sees_the_helpers_of_its_object),
        cmocka_unit_test(orders_and_counts_are_checked_when_parameters_change),
        cmocka_unit_test(a_sum_has_the_same_code_for_any_count),
        cmocka_unit_test(definitions_serve_formulas_and_colours),
        cmocka_unit_test(a_formula_knows_what_it_uses),
        cmocka_unit_test(constants_are_finite_and_free_of_variables),
        cmocka_unit_test(nesting_ends_at_its_limit),
        cmocka_unit_test(long_formulas_stay_linear),
        cmocka_unit_test(printed_formulas_parse_to_the_same_graph),
        cmocka_unit_test(the_users_text_never_reaches_glsl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
