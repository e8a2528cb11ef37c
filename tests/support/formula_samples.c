#include "support/formula_samples.h"

#include "core/embedded.h"
#include "core/file.h"
#include "core/number.h"
#include "formula/eval/evaluator.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static formula_case read_case(char *line) {
    const char *fields[5];
    for (size_t k = 0; k < COUNT_OF(fields); k++) {
        fields[k] = strsep(&line, "\t");
        require(fields[k]);
    }
    formula_case c = {.x = c_strtod(fields[1], NULL),
                      .y = c_strtod(fields[2], NULL),
                      .time = c_strtod(fields[3], NULL),
                      .expected = c_strtod(fields[4], NULL),
                      .is_refused = strcmp(fields[4], "refused") == 0};
    require(c_snprintf(c.text, sizeof c.text, "%s", fields[0]) < (int)sizeof c.text);
    return c;
}

formula_case *read_formula_cases(size_t *count) {
    enum { MOST = 1000 };
    text table = {0};
    assert_ok(file_read(SOURCE_DIR "/tests/data/formula_cases.tsv", "table", 1 << 20, &table, &test_error));
    formula_case *cases = calloc(MOST, sizeof *cases);
    require(cases);
    char *rest = table.data;
    strsep(&rest, "\n"); // the header
    for (*count = 0; rest && *rest && *count < MOST; ++*count)
        cases[*count] = read_case(strsep(&rest, "\n"));
    text_free(&table);
    require(*count > 300 && *count < MOST);
    return cases;
}

const double sample_params[2] = {0.7, 3};

static formula *parse_with(const char *source, size_t param_count) {
    static const char *const names[] = {"a", "k"};
    const formula_desc desc = {.text = source, .param_names = names, .param_count = param_count};
    formula *parsed = NULL;
    if (formula_parse(&desc, &parsed, &test_error) != WG_OK)
        test_fail("%.200s: %s", source, test_error.message);
    return parsed;
}

formula *parse_or_fail(const char *source) {
    return parse_with(source, COUNT_OF(sample_params));
}

formula *parse_plain(const char *source) {
    return parse_with(source, 0);
}

void evaluate_point(const formula *parsed, double u, double v, double time, double point[3]) {
    formula_evaluator *evaluator = NULL;
    assert_ok(formula_evaluator_create(parsed, &evaluator, &test_error));
    formula_evaluator_set(evaluator, time, sample_params);
    formula_evaluate_row(evaluator, &u, v, 1, point);
    formula_evaluator_destroy(evaluator);
}

bool leaves_range(const formula_evaluator *evaluator, double most) {
    const program *reference = &evaluator->formula->reference;
    for (uint32_t k = 0; k < reference->count; k++) {
        const node_id id = reference->steps[k].id;
        const bool is_uniform = graph_is_uniform(&evaluator->formula->graph, id);
        const double size = fabs(is_uniform ? evaluator->values[id] : evaluator->block_of[id][0]);
        if (size > most || (size > 0 && size < 1 / most))
            return true;
    }
    return false;
}

void check_value(const char *source, double actual, double expected, double tolerance) {
    if (isnan(expected) ? !isnan(actual) : !(fabs(actual - expected) <= tolerance * fmax(1, fabs(expected))))
        test_fail("%.200s is %.10g, not %.10g", source, actual, expected);
}

const char *const built_in_names[BUILT_IN_COUNT] = {"wave", "multi-wave", "ripple", "sphere", "torus"};

formula *parse_built_in(size_t index) {
    char line[256];
    c_snprintf(line, sizeof line, "assets/functions/%s.ini", built_in_names[index]);
    const embedded_file *scene = embedded_find(line);
    const char *start = scene ? strstr(scene->data, "formula = ") : NULL;
    require(start);
    start += strlen("formula = ");
    c_snprintf(line, sizeof line, "%.*s", (int)strcspn(start, "\n"), start);
    return parse_plain(line);
}

static double sin_pi(double x) {
    return sin(M_PI * x);
}

void built_in_point(size_t index, double u, double v, double t, double point[3]) {
    const double d = sqrt(u * u + v * v);
    const double r = 0.9 + 0.1 * sin_pi(12 * u + 8 * v + t);
    const double a = 0.7 + 0.1 * sin_pi(8 * u + t / 2);
    const double b = 0.15 + 0.05 * sin_pi(16 * u + 8 * v + 3 * t);
    const double s = index == 3 ? r * cos(M_PI * v / 2) : a + b * cos(M_PI * v);
    const double heights[BUILT_IN_COUNT] = {
        sin_pi(u + v + t), (sin_pi(u + t / 2) + 0.5 * sin_pi(2 * (v + t)) + sin_pi(u + v + t / 4)) / 2.5,
        sin_pi(4 * d - t) / (1 + 10 * d), r * sin_pi(v / 2), b * sin_pi(v)};
    point[0] = index < 3 ? u : s * sin_pi(u);
    point[1] = heights[index];
    point[2] = index < 3 ? v : s * cos(M_PI * u);
}

double random_unit(uint64_t *seed) {
    *seed = hash64(*seed);
    return (double)(*seed >> 11) * 0x1p-53;
}

static size_t random_below(uint64_t *seed, size_t count) {
    return (size_t)(random_unit(seed) * (double)count);
}

static operation any_operation(uint64_t *seed) {
    const operation last = random_below(seed, 5) < 2 ? OP_POW : OP_SMOOTHSTEP;
    return (operation)(OP_ADD + random_below(seed, last + 1 - OP_ADD));
}

static operation linear_operation(uint64_t *seed) {
    static const operation choices[] = {OP_ADD, OP_ADD, OP_ADD,   OP_SUB,  OP_SUB,   OP_SUB,  OP_MUL, OP_MUL,
                                        OP_MUL, OP_DIV, OP_NEG,   OP_IF,   OP_IF,    OP_LESS, OP_ABS, OP_MIN,
                                        OP_MAX, OP_MIX, OP_FLOOR, OP_CEIL, OP_ROUND, OP_TRUNC};
    return choices[random_below(seed, COUNT_OF(choices))];
}

static void add_tree(uint64_t *seed, int depth, operation (*pick)(uint64_t *), text *out) {
    static const char *const leaves[] = {"x", "y", "x", "y", "x",   "y",  "(x+t)", "t",
                                         "a", "k", "2", "3", "0.5", "pi", "0.1",   "(y-1)"};
    if (depth == 0 || random_below(seed, 12) == 0) {
        text_add(out, leaves[random_below(seed, COUNT_OF(leaves))]);
        return;
    }
    const operation_row *row = &operations[pick(seed)];
    text_printf(out, "%s(%s", row->symbol ? "" : row->name, row->symbol && row->arity == 1 ? "-" : "");
    for (unsigned k = 0; k < row->arity; k++) {
        text_add(out, k == 0 ? "" : row->symbol ? row->symbol : ", ");
        add_tree(seed, depth - 1, pick, out);
    }
    text_add(out, ")");
}

void random_expression(uint64_t *seed, int depth, text *out) {
    add_tree(seed, depth, any_operation, out);
}

void random_language(uint64_t *seed, int depth, text *out) {
    // Each # is a random expression.
    static const char *const forms[] = {"gamma(#)",
                                        "lgamma(#)",
                                        "(#)!",
                                        "erf(#)",
                                        "erfc(#)",
                                        "binomial(#, k)",
                                        "binomial(k, #)",
                                        "besselj(0, 9#)",
                                        "besselj(k, #)",
                                        "besselj(-17, 20#)",
                                        "hermite(k, #)",
                                        "laguerre(4, a, #)",
                                        "legendre(k, 2, sin(#))",
                                        "legendre(5, #)",
                                        "sphharm(k, -2, #, #)",
                                        "noise(#, #, a)",
                                        "int(#)",
                                        "sum(sin(j # + t)/j, j, 1, 2k)",
                                        "prod(1 + #/j, j, 1, 4)",
                                        "sum(sum(j # + l y, l, 0, j), j, -1, k)",
                                        "diff(s #, s = #)",
                                        "diff(#, x)",
                                        "diff(prod(x + j #, j, 1, k), y)",
                                        "norm(grad(#))",
                                        "dot((#, #, 1), (y, x, #))",
                                        "norm(cross((#, y, a), (x, #, 1)))",
                                        "normalize((#, #)).x",
                                        "re((# + i #)^3)",
                                        "im(1/(# + i #))",
                                        "abs(sin(# + i y))",
                                        "im(sqrt(# + i #))",
                                        "arg(ln(# + i #))",
                                        "re((x + i y)^(# + i))",
                                        "im(tanh(x + i #))",
                                        "re(asin(x + i #))",
                                        "abs(gamma(# + i #))",
                                        "im(gamma(x + i #))",
                                        "re(prod(# + i j y, j, 1, k))"};
    for (const char *c = forms[random_below(seed, COUNT_OF(forms))]; *c; c++) {
        text_add_bytes(out, *c == '#' ? "(" : c, 1);
        if (*c == '#') {
            add_tree(seed, depth - 1, any_operation, out);
            text_add(out, ")");
        }
    }
}

void random_phase(uint64_t *seed, int depth, text *out) {
    static const char *const outer[][2] = {
        {"sin(", ")"}, {"cos(pi*", ")"}, {"mod(", ", a)"}, {"fract(", ")"}};
    const char *const *around = outer[random_below(seed, COUNT_OF(outer))];
    text_add(out, around[0]);
    add_tree(seed, depth, linear_operation, out);
    text_add(out, around[1]);
}

size_t test_rounds(size_t usual) {
    const char *effort = getenv("WAVEGRID_TEST_EFFORT");
    return usual * (effort ? strtoul(effort, NULL, 10) : 1);
}
