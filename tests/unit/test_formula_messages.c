// What the parser says: errors that name their cause, and notes on doubtful readings.
#include "core/error.h"
#include "support/formula_parse.h"

#include <string.h>

static void an_error_shows_the_text_a_caret_and_a_fix(void **state) {
    (void)state;
    assert_int_equal(try_text("a = 2\nz = π·sine(x)"), WG_BAD_INPUT);
    assert_string_equal(test_error.message,
                        "unknown name 'sine' (line 2 of the formula)\n"
                        "    z = π·sine(x)\n"
                        "          ^\n"
                        "Did you mean 'sin'? Define a function first, as in sine(a) = a^2, or a number with "
                        "--param sine=1.");
    assert_fails(try_text("x + \x1b[2J\xff"), WG_BAD_INPUT, "\n    x + ?[2J?\n        ^\n");
}

static void errors_of_spelling_name_their_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"0,5*x", "Write 0.5"},
        {"(0,5*u + 0,3*v)", "decimal comma"},
        {"sin(1,5x)", "Write 1.5"},
        {"sin(x", "never closed\n    sin(x\n       ^"},
        {"k x", "--param k=1"},
        {"z = f(x, y)", "Define a function first"},
        {"d/dx(x^2)", "diff(x^2, x)"},
        {"\\frac{d}{dx} x^2", "diff(x^2, x)"},
        {"int(x^2,x,0,1)", "there are no integrals"},
        {"rho < 1", "hypot(x, y, z)"},
        {"sqr(x)", "Did you mean 'sqrt'"},
        {"X + y", "Did you mean 'x'"},
        {"x2", "x^2"},
        {"sin(r x)", "r = hypot(x, y)"},
        {"z = w; w = x", "Move its definition"},
        {"x^2 + y^2 = z = 1", "two sides"},
        {"x^2 + y^2 + z^2 = 1 and z > 0", "To keep part"},
        {"x y z == 1 and z > 0", "neither an equation nor"},
        {"u + v = 1", "An equation is in x, y and z"},
        {"2 = 3", "none of x, y and z"},
        {"x = u; y = v", "does not define z"},
        {"(x, v, 1)", "in u and v"},
        {"(x, y, z, 1)", "A field has three"},
        {"1,5x + 2,5y", "decimal comma"},
        {"vector(1, 2)", "'vector' needs two points"},
        {"vector((u, 0, 0), (x, 1, 1))", "in u and v, or in x, y and z"},
        {"z = x\n+ y", "end that one with its operator"},
        {"w = x\n+ y", "end that one with +"},
        {"log(x, 2)", "ln(x)/ln(base)"},
        {"clamp(x)", "takes 3 arguments, not 1"},
        {"x if x > 0 else y", "c ? a : b"},
        {"0.5f*sin(x)", "Drop the suffix"},
        {"2f*x", "drop it. For a number of your own, add --param f=1"},
        {"return x", "Drop this word"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_fails(try_text(cases[k][0]), WG_BAD_INPUT, cases[k][1]);
}

static void errors_of_meaning_name_their_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"pi = 2; x", "already a constant"},
        {"g(a, a) = a; x", "two arguments"},
        {" # nothing", "empty"},
        {"x^2 + y^2 + z^2 = r^2", "--param r=1"},
        {"(r cos u, r sin u, v)", "--param r=1"},
        {"p = (1, 2, 3); z = 1 + sin(p)", "'sin' needs a number, and this is a vector\n    p = (1, 2, 3); z "
                                          "= 1 + sin(p)\n                           ^"},
        {"z = (x, y, 1)", "a height must be a number, and this is a vector"},
        {"(u, v, 1) + 1", "cannot join a vector and a number"},
        {"(u, v, 1) + (u, v)", "3 values here, not 2"},
        {"(u, v, 1)(u, v, 1)", "dot(a, b) or cross(a, b)"},
        {"x (0,5)", "decimal comma"},
        {"a = 0,5; z = a x", "decimal comma"},
        {"cross((1,2), (3,4)).x", "3 values here, not 2"},
        {"2<u, v, 1>", "2*<a, b, c>"},
        {"sum(k=1, 5, k x)", "the term must come first"},
        {"norm(x)", "needs a vector"},
        {"z = x + iy", "a height must be real, and this is complex"},
        {"exp(ix)", "re, im, abs, arg and conj"},
        {"floor(x + i)", "'floor' needs a real number"},
        {"x + iy = z^2", "a side of an equation must be real"},
        {"besselj(1.5, x)", "besselj needs a whole number from -64 to 64 as its order or index, not 1.5"},
        {"hermite(65, x)", "from 0 to 64"},
        {"besselj(x, 2)", "the order of besselj must be the same at every point"},
        {"laguerre(2, -3, x)", "a parameter above -1"},
        {"sum(x, k, 0, 10000)", "limit of 10,000 terms"},
        {"sum(k, k, 1, x)", "must be the same at every point"},
        {"\\sum_{k=1}^{\\infty} x^k", "A sum must end"},
        {"sum(sum(sum(sum(sum(a b c d f x, a, 1, 2), b, 1, 2), c, 1, 2), d, 1, 2), f, 1, 2)", "4 deep"},
        {"γ x", "--param gamma=1"},
        {"r = θ z φ", "A radius is in"},
        {"w = z + u", "A complex function is in z"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_fails(try_text(cases[k][0]), WG_BAD_INPUT, cases[k][1]);
}

static void keep_note(void *user, const char *message) {
    text_printf(user, "%s\n", message);
}

static void doubtful_readings_get_one_note(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"log(x) + Log[y]", "natural"},
        {"1/2x + 1/2y", "(1/2)*x"},
        {"e^2x", "(e^2)*x"},
        {"sin x/2", "sin(x)/2"},
        {"atan(y, x)", "y first"},
        {"cos x (2 + y)", "takes in"},
        {"a = 2; asin(x)", "a*sin"},
        {"√2x", "one factor"},
        {"acot(x)", "atan(1/x)"},
        {"cos u (2 + cos v)", "write cos(u) before the bracket"},
        {"f(z) = z^2", "w = z^2"},
        {"r(θ, φ) = 2", "write r = ..."},
        {"x^2 + y^2 < 1", "+ 0z < 1"},
        {"hypot(x, y, z) = 1", "f(x, y) - g = 0"},
        {"f(r, θ) = r", "polar"},
        {"z = x; z = y", "--add"},
        {"a = 1; r = 2; g = 3; arg(x)", "Arg(z)"},
        {"z = (x < 0)|(y < 0)|(x > y)", "write ||"},
        {"z = x < 0 | y < 0", NULL},
        {"ln(x) + 1/2*x + x^2y", NULL},
        {"sin x * cos y", NULL},
        {"e^(2)x + asin(x) + log10(x)", NULL},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        text notes = {0};
        assert_ok(try_desc((formula_desc){.text = cases[k][0], .notes = &(wg_notes){keep_note, &notes}}));
        const char *all = text_string(&notes);
        if (cases[k][1] ? !strstr(all, cases[k][1]) || strchr(all, '\n')[1] : notes.length > 0)
            test_fail("%s gave the notes '%s'", cases[k][0], all);
        text_free(&notes);
    }
}

static void advice_for_a_function_is_not_given_for_a_helper_of_its_name(void **state) {
    (void)state;
    require(try_text("int(a) = 2a; int(x, y)") == WG_BAD_INPUT);
    require(strstr(test_error.message, "takes 1 argument, not 2") && !strstr(test_error.message, "integral"));
}

static void a_signature_gives_its_own_advice(void **state) {
    (void)state;
    const formula_signature signature = {(const char *[]){"n"}, 2, 1, 1, "Use n."};
    static const char *const cases[][2] = {
        {"random() + q", "unknown name 'q'\n    random() + q\n               ^\nUse n."},
        {"rho", "^\nUse n."},
        {"random", "^\nUse n."},
        {"y", "^\nUse n."},
        {"f(a, b, c) = c", "^\nUse n."},
        {"random() + random() + random()", "at most 2 times"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        require(try_desc((formula_desc){.text = cases[k][0], .signature = &signature}) == WG_BAD_INPUT);
        if (!strstr(test_error.message, cases[k][1]))
            fail_msg("%s", test_error.message);
    }
    assert_ok(try_desc((formula_desc){.text = "random() random() # random()", .signature = &signature}));
    require(try_text("random()") == WG_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_shows_the_text_a_caret_and_a_fix),
        cmocka_unit_test(errors_of_spelling_name_their_cause),
        cmocka_unit_test(errors_of_meaning_name_their_cause),
        cmocka_unit_test(doubtful_readings_get_one_note),
        cmocka_unit_test(advice_for_a_function_is_not_given_for_a_helper_of_its_name),
        cmocka_unit_test(a_signature_gives_its_own_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
