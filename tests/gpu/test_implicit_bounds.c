// The GLSL bounds of an implicit formula hold its values along a line and over a box, and flag its breaks.
#include "core/number.h"
#include "shader/compile.h"
#include "support/compute.h"
#include "support/formula_gpu.h"
#include "support/test.h"

#include <string.h>

enum { SHADER_FORMULAS = 4, PROBES_EACH = 2048, MOST_UNIFORMS = 4096 };

// As the shader sees it.
typedef struct space_probe {
    float inputs[3][4];
    float at[3];
    uint32_t formula;
    float plane[4], range[2];
    float value;
    uint32_t is_defined, may_be_defined, flags;
    uint32_t padding[2];
} space_probe;

static space_probe probes[SHADER_FORMULAS * PROBES_EACH];
static double places[SHADER_FORMULAS * PROBES_EACH][2];

static void add(batch *b, const char *source) {
    static const char *const names[] = {"a", "k"};
    const formula_desc desc = {
        .text = source, .param_names = names, .param_count = COUNT_OF(names), .read_as = FORMULA_AS_IMPLICIT};
    formula *parsed = NULL;
    if (formula_parse(&desc, &parsed, &test_error) != WG_OK)
        test_fail("%s: %s", source, test_error.message);
    batch_add(b, parsed, source, 1.3);
}

static void run(gpu *device, const batch *b, bool is_line, size_t count) {
    float uniforms[MOST_UNIFORMS] = {0};
    text glsl = {0};
    text calls = {0};
    text_printf(&glsl, "%s#include \"formula/bounds.glsl\"\n", is_line ? "#define FORM_ALONG_LINE\n" : "");
    size_t first = 0;
    for (uint32_t k = 0; k < b->count; first += formula_uniform_count(b->formulas[k++])) {
        char names[2][32];
        c_snprintf(names[0], sizeof names[0], "value_%u", k);
        c_snprintf(names[1], sizeof names[1], "bounds_%u", k);
        require(first + formula_uniform_count(b->formulas[k]) <= MOST_UNIFORMS);
        formula_uniforms(b->evaluators[k], uniforms + first);
        formula_emit_glsl(b->formulas[k], names[0], first, &glsl);
        formula_emit_implicit_bounds(b->formulas[k], names[1], first, &glsl);
        text_printf(&calls, "    PROBE(%u, %s, %s)\n", k, names[0], names[1]);
    }
    text_printf(&glsl, "void run(inout Probe p) {\n%s}\n", text_string(&calls));
    run_compute(device, &(compute_run){"implicit_probe.comp", glsl.data, count, probes,
                                       count * sizeof *probes, uniforms, sizeof uniforms});
    text_free(&glsl);
    text_free(&calls);
}

static double random_signed(uint64_t *seed) {
    return 2 * random_unit(seed) - 1;
}

// A line has every axis on s. A box has x on s, y on t, and z in the thickness. Both come in all sizes, and
// often lie across whole numbers.
static void place_probe(uint64_t *seed, bool is_line, space_probe *p, double place[2]) {
    const double size = 3 * exp2(-22 * pow(random_unit(seed), 2));
    for (size_t k = 0; k < 2; k++)
        place[k] = fmax(-1, fmin(1, 1.5 * random_signed(seed)));
    for (size_t axis = 0; axis < 3; axis++) {
        float *form = p->inputs[axis];
        const double centre = 3 * random_signed(seed);
        const size_t symbol = is_line ? 0 : axis;
        const double reach = size * random_signed(seed);
        form[0] = (float)(random_unit(seed) < 0.3 ? round(centre) + size * random_signed(seed) : centre);
        form[1 + symbol] = (float)(symbol < 2 ? reach : fabs(reach));
        const double exact = form[0] + (symbol < 2 ? form[1 + symbol] * place[symbol] : 0);
        p->at[axis] = (float)(exact + form[3] * random_signed(seed));
        form[3] = fmaxf(form[3], nextafterf((float)fabs(p->at[axis] - exact), INFINITY));
    }
}

static void check_holds(const batch *b, const space_probe *p, const double place[2], bool is_line) {
    const double across = is_line ? 0 : p->plane[2];
    const double miss = fabs(p->value - (double)p->plane[0] - p->plane[1] * place[0] - across * place[1]);
    const bool has_plane = isfinite(p->plane[0] + p->plane[1] + across + p->plane[3]);
    const bool in_plane = !has_plane || miss <= p->plane[3] + 1e-15 * (fabsf(p->plane[1]) + fabs(across));
    if (p->is_defined &&
        !(p->may_be_defined && in_plane && p->range[0] <= p->value && p->value <= p->range[1]))
        test_fail("%s is %.9g at (%.9g, %.9g, %.9g), but its bounds are %u (%.9g %g %g %g) in %.9g:%.9g",
                  b->sources[p->formula].data, p->value, p->at[0], p->at[1], p->at[2], p->may_be_defined,
                  p->plane[0], p->plane[1], p->plane[2], p->plane[3], p->range[0], p->range[1]);
    // An overflow can make a NaN that is no hole.
    if (!p->is_defined && p->may_be_defined && has_plane && !(p->flags & FORMULA_HOLE) &&
        fmaxf(-p->range[0], p->range[1]) < 1e30) {
        double value = 0;
        formula_evaluate(b->evaluators[p->formula], (double[3]){p->at[0], p->at[1], p->at[2]}, 1, &value);
        if (!leaves_range(b->evaluators[p->formula], 1e37))
            test_fail("%s has a hole at (%.9g, %.9g, %.9g) that is not flagged", b->sources[p->formula].data,
                      p->at[0], p->at[1], p->at[2]);
    }
}

static double value_on_line(const batch *b, const space_probe *p, double place) {
    double point[3];
    double value = 0;
    for (size_t axis = 0; axis < 3; axis++)
        point[axis] = p->inputs[axis][0] + p->inputs[axis][1] * place;
    formula_evaluate(b->evaluators[p->formula], point, 1, &value);
    return value;
}

// In doubles, closes in on where the value changes most. Only at a jump or a pole does a large change remain.
static void check_continuous(const batch *b, const space_probe *p) {
    double ends[2] = {-0.9, 0.9};
    double values[2] = {value_on_line(b, p, ends[0]), value_on_line(b, p, ends[1])};
    const double whole = fabs(values[1] - values[0]);
    for (int k = 0; k < 40; k++) {
        const double middle = (ends[0] + ends[1]) / 2;
        const double value = value_on_line(b, p, middle);
        const size_t moved = fabs(value - values[0]) > fabs(value - values[1]);
        ends[moved] = middle;
        values[moved] = value;
    }
    const double left = fabs(values[1] - values[0]);
    if (left > 0.5 * whole && left > 1e-3 * fmax(1, fabs(values[0])))
        test_fail("%s leaps from %.9g to %.9g at %g of the line through (%.9g, %.9g, %.9g), with no flag",
                  b->sources[p->formula].data, values[0], values[1], ends[0], p->inputs[0][0],
                  p->inputs[1][0], p->inputs[2][0]);
}

// Lines and boxes take turns.
static void check_and_clear(gpu *device, batch *b, uint64_t *seed) {
    static unsigned batches = 0;
    const bool is_line = batches++ % 4 != 3;
    const size_t count = (size_t)b->count * PROBES_EACH;
    for (size_t k = 0; k < count; k++) {
        probes[k] = (space_probe){.formula = (uint32_t)(k / PROBES_EACH)};
        place_probe(seed, is_line, &probes[k], places[k]);
    }
    if (count > 0)
        run(device, b, is_line, count);
    for (size_t k = 0; k < count; k++) {
        const space_probe *p = &probes[k];
        check_holds(b, p, places[k], is_line);
        const float shortest =
            fminf(fabsf(p->inputs[0][1]), fminf(fabsf(p->inputs[1][1]), fabsf(p->inputs[2][1])));
        if (is_line && p->may_be_defined && p->flags == 0 && shortest > 0.01 && k % 4 == 0)
            check_continuous(b, p);
    }
    batch_clear(b);
}

static void add_and_check(gpu *device, batch *b, const char *source, uint64_t *seed) {
    add(b, source);
    if (b->count == SHADER_FORMULAS)
        check_and_clear(device, b, seed);
}

static void bounds_hold_for_classic_and_awkward_surfaces(void **state) {
    static const char *const sources[] = {
        "sin(12x)cos(12y) + sin(12y)cos(12z) + sin(12z)cos(12x)",
        "(x^2 + 2.25z^2 + y^2 - 1)^3 - (x^2 + 0.1125z^2)y^3",
        "1/(x^2 + y^2 + z^2 - 0.25) - tan(3z)",
        "max(hypot(x, y, z) - 0.9, 0.7 - hypot(x, y))",
        "floor(2z) + mod(x + t, a) + fract(y) + round(x y)",
        "sqrt(4 - x^2 - y^2) - ln(z + 2) + asin(x/3)",
        "atan2(y, x) + sign(z)",
        "x > y ? sqrt(z) : sinc(z)",
        "x^100 + y^100 + z^100 - 3^100",
        "x^-k + y^a + abs(z)^x",
        "exp(99x) - exp(99y) + z",
        "min(x y, z) + acosh(x) + atanh(y/2)",
        "sin(12x)cos(12y) + sin(12y)cos(12z) + sin(12z)cos(12x)",
        "(x^2 + 2.25z^2 + y^2 - 1)^3 - (x^2 + 0.1125z^2)y^3",
        "1/(x^2 + y^2 + z^2 - 0.25) - tan(3z)",
        "max(hypot(x, y, z) - 0.9, floor(x y))",
    };
    uint64_t seed = test_rounds(1);
    batch b = {0};
    for (size_t k = 0; k < COUNT_OF(sources); k++)
        add_and_check(*state, &b, sources[k], &seed);
    check_and_clear(*state, &b, &seed);
}

static void bounds_hold_for_random_formulas(void **state) {
    uint64_t seed = test_rounds(2);
    batch b = {0};
    for (size_t round = 0; round < test_rounds(48); round++) {
        text source = {0};
        text_add(&source, "z/8 + ");
        random_expression(&seed, 3, &source);
        // The samples are in x and y alone.
        for (char *leaf = strstr(source.data, "(y-1)"); leaf; leaf = strstr(leaf, "(y-1)"))
            leaf[1] = 'z';
        add_and_check(*state, &b, source.data, &seed);
        text_free(&source);
    }
    check_and_clear(*state, &b, &seed);
}

static void flags_are_raised_only_where_something_breaks(void **state) {
    enum { POLE = FORMULA_POLE | FORMULA_HOLE, ONLY_HOLES = 8 };
    static const struct {
        const char *source;
        float from, to; // x, y and z all run between these
        unsigned flags;
    } cases[] = {
        {"1/(x - 1) + y z", 0.5F, 1.5F, POLE}, {"1/(x - 1) + y z", 1.01F, 9, 0},
        {"tan(x) + y z", 1.5F, 1.6F, POLE},    {"floor(x) + y z", 0.9F, 1.1F, FORMULA_JUMP},
        {"floor(x) + y z", 1.1F, 1.9F, 0},     {"sqrt(x) + y z", -1, 1, FORMULA_HOLE},
        {"sqrt(x) + y z", -2, -1, ONLY_HOLES}, {"hypot(x, y, z) + abs(x) + min(y, z)", -1, 1, 0},
        {"x > 0 ? sqrt(x) : y z", -2, -1, 0},
    };
    batch b = {0};
    for (uint32_t k = 0; k < COUNT_OF(cases); k++) {
        add(&b, cases[k].source);
        probes[k] = (space_probe){.formula = k};
        for (size_t axis = 0; axis < 3; axis++) {
            probes[k].inputs[axis][0] = (cases[k].from + cases[k].to) / 2;
            probes[k].inputs[axis][1] = (cases[k].to - cases[k].from) / 2;
        }
    }
    run(*state, &b, true, b.count);
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        if ((probes[k].may_be_defined ? probes[k].flags : ONLY_HOLES) != cases[k].flags)
            test_fail("%s from %g to %g has the flags %u", cases[k].source, cases[k].from, cases[k].to,
                      probes[k].flags);
    batch_clear(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_for_classic_and_awkward_surfaces),
        cmocka_unit_test(bounds_hold_for_random_formulas),
        cmocka_unit_test(flags_are_raised_only_where_something_breaks),
    };
    shader_session *session = shader_session_open();
    const int failures = cmocka_run_group_tests(tests, test_gpu_open, test_gpu_close);
    shader_session_close(session);
    return failures;
}
