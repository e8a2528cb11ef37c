// The signs of plain text, Unicode and LaTeX.
#include "formula/parse/token.h"

#include <string.h>

// Where one begins another, the longer comes first.
// clang-format off
static const spelling spellings[] = {
    {" ", TOKEN_BLANK, 0}, {"\t", TOKEN_BLANK, 0},
    {"+", TOKEN_OPERATOR, OP_ADD},
    {"-", TOKEN_OPERATOR, OP_SUB}, {"−", TOKEN_OPERATOR, OP_SUB}, {"–", TOKEN_OPERATOR, OP_SUB},
    {"‐", TOKEN_OPERATOR, OP_SUB}, {"‑", TOKEN_OPERATOR, OP_SUB},
    {"**", TOKEN_OPERATOR, OP_POW}, {"^", TOKEN_OPERATOR, OP_POW}, {".^", TOKEN_OPERATOR, OP_POW},
    {"*", TOKEN_OPERATOR, OP_MUL}, {".*", TOKEN_OPERATOR, OP_MUL}, {"×", TOKEN_OPERATOR, OP_MUL},
    {"·", TOKEN_OPERATOR, OP_MUL}, {"⋅", TOKEN_OPERATOR, OP_MUL}, {"∙", TOKEN_OPERATOR, OP_MUL},
    {"∗", TOKEN_OPERATOR, OP_MUL}, {"\\cdot", TOKEN_OPERATOR, OP_MUL}, {"\\times", TOKEN_OPERATOR, OP_MUL},
    {"/", TOKEN_OPERATOR, OP_DIV}, {"./", TOKEN_OPERATOR, OP_DIV}, {"÷", TOKEN_OPERATOR, OP_DIV},
    {"∕", TOKEN_OPERATOR, OP_DIV}, {"⁄", TOKEN_OPERATOR, OP_DIV}, {"\\div", TOKEN_OPERATOR, OP_DIV},
    {"%", TOKEN_OPERATOR, OP_MOD}, {"\\%", TOKEN_OPERATOR, OP_MOD}, {"\\bmod", TOKEN_OPERATOR, OP_MOD},

    {"<=", TOKEN_OPERATOR, OP_LESS_EQUAL}, {"≤", TOKEN_OPERATOR, OP_LESS_EQUAL},
    {"\\le", TOKEN_OPERATOR, OP_LESS_EQUAL}, {"\\leq", TOKEN_OPERATOR, OP_LESS_EQUAL},
    {">=", TOKEN_OPERATOR, OP_GREATER_EQUAL}, {"≥", TOKEN_OPERATOR, OP_GREATER_EQUAL},
    {"\\ge", TOKEN_OPERATOR, OP_GREATER_EQUAL}, {"\\geq", TOKEN_OPERATOR, OP_GREATER_EQUAL},
    {"!=", TOKEN_OPERATOR, OP_NOT_EQUAL}, {"≠", TOKEN_OPERATOR, OP_NOT_EQUAL},
    {"\\ne", TOKEN_OPERATOR, OP_NOT_EQUAL}, {"\\neq", TOKEN_OPERATOR, OP_NOT_EQUAL},
    {"<", TOKEN_OPERATOR, OP_LESS}, {"\\lt", TOKEN_OPERATOR, OP_LESS},
    {">", TOKEN_OPERATOR, OP_GREATER}, {"\\gt", TOKEN_OPERATOR, OP_GREATER},
    {"==", TOKEN_OPERATOR, OP_EQUAL},
    {"&&", TOKEN_AND, 0}, {"&", TOKEN_AND, 0}, {"∧", TOKEN_AND, 0}, {"and", TOKEN_AND, 0},
    {"∨", TOKEN_OR, 0}, {"or", TOKEN_OR, 0},
    {"!", TOKEN_NOT, 0}, {"¬", TOKEN_NOT, 0}, {"not", TOKEN_NOT, 0},

    {"(", TOKEN_OPEN, BRACKET_ROUND}, {")", TOKEN_CLOSE, BRACKET_ROUND},
    {"[", TOKEN_OPEN, BRACKET_SQUARE}, {"]", TOKEN_CLOSE, BRACKET_SQUARE},
    {"{", TOKEN_OPEN, BRACKET_BRACE}, {"}", TOKEN_CLOSE, BRACKET_BRACE},
    {"\\{", TOKEN_OPEN, BRACKET_CASES}, {"\\}", TOKEN_CLOSE, BRACKET_CASES},
    {"\\left|", TOKEN_OPEN, BRACKET_ABS}, {"\\right|", TOKEN_CLOSE, BRACKET_ABS},
    {"\\lvert", TOKEN_OPEN, BRACKET_ABS}, {"\\rvert", TOKEN_CLOSE, BRACKET_ABS},
    {"⌊", TOKEN_OPEN, BRACKET_FLOOR}, {"⌋", TOKEN_CLOSE, BRACKET_FLOOR},
    {"\\lfloor", TOKEN_OPEN, BRACKET_FLOOR}, {"\\rfloor", TOKEN_CLOSE, BRACKET_FLOOR},
    {"⌈", TOKEN_OPEN, BRACKET_CEIL}, {"⌉", TOKEN_CLOSE, BRACKET_CEIL},
    {"\\lceil", TOKEN_OPEN, BRACKET_CEIL}, {"\\rceil", TOKEN_CLOSE, BRACKET_CEIL},
    {"⟨", TOKEN_OPEN, BRACKET_ANGLE}, {"⟩", TOKEN_CLOSE, BRACKET_ANGLE},
    {"\\langle", TOKEN_OPEN, BRACKET_ANGLE}, {"\\rangle", TOKEN_CLOSE, BRACKET_ANGLE},
    {"|", TOKEN_BAR, 0}, {"∣", TOKEN_BAR, 0}, {"\\vert", TOKEN_BAR, 0},

    {",", TOKEN_COMMA, 0}, {";", TOKEN_END, 0}, {"=", TOKEN_ASSIGN, 0}, {":=", TOKEN_ASSIGN, 0},
    {"?", TOKEN_QUESTION, 0}, {":", TOKEN_COLON, 0}, {"°", TOKEN_DEGREES, 0},
    {"√", TOKEN_ROOT, OP_SQRT}, {"\\sqrt", TOKEN_ROOT, OP_SQRT}, {"∛", TOKEN_ROOT, OP_CBRT},
    {"\\frac", TOKEN_FRACTION, OP_DIV}, {"\\dfrac", TOKEN_FRACTION, OP_DIV}, {"\\tfrac", TOKEN_FRACTION, OP_DIV},
    {"\\binom", TOKEN_FRACTION, OP_BINOMIAL}, {"'", TOKEN_PRIME, 0}, {"′", TOKEN_PRIME, 0}, {"’", TOKEN_PRIME, 0},
    {"\\sum_", TOKEN_FUNCTION, OP_SUM}, {"\\sum\\limits_", TOKEN_FUNCTION, OP_SUM},
    {"∑_", TOKEN_FUNCTION, OP_SUM}, {"Σ_", TOKEN_FUNCTION, OP_SUM}, {"∏_", TOKEN_FUNCTION, OP_PRODUCT},
    {"\\prod_", TOKEN_FUNCTION, OP_PRODUCT}, {"\\prod\\limits_", TOKEN_FUNCTION, OP_PRODUCT},

    {"np.", TOKEN_BLANK, DIALECT_NUMPY}, {"numpy.", TOKEN_BLANK, DIALECT_NUMPY},
    {"math.", TOKEN_BLANK, DIALECT_MATH_MODULE}, {"Math.", TOKEN_BLANK, DIALECT_MATH_CLASS},
    {"Mathf.", TOKEN_BLANK, DIALECT_UNITY}, {"std::", TOKEN_BLANK, DIALECT_CPP},
    {"\\left", TOKEN_BLANK, 0}, {"\\right", TOKEN_BLANK, 0}, {"\\displaystyle", TOKEN_BLANK, 0},
    {"\\big", TOKEN_BLANK, 0}, {"\\bigl", TOKEN_BLANK, 0}, {"\\bigr", TOKEN_BLANK, 0},
    {"\\Big", TOKEN_BLANK, 0}, {"\\Bigl", TOKEN_BLANK, 0}, {"\\Bigr", TOKEN_BLANK, 0},
    {"\\ ", TOKEN_BLANK, 0}, {"\\,", TOKEN_BLANK, 0}, {"\\;", TOKEN_BLANK, 0}, {"\\:", TOKEN_BLANK, 0},
    {"\\!", TOKEN_BLANK, 0}, {"\\quad", TOKEN_BLANK, 0}, {"$", TOKEN_BLANK, 0},
    // No-break, thin and invisible spaces; the byte-order mark; MathML's invisible operators
    {"\u00A0", TOKEN_BLANK, 0}, {"\u202F", TOKEN_BLANK, 0}, {"\u2002", TOKEN_BLANK, 0},
    {"\u2003", TOKEN_BLANK, 0}, {"\u2005", TOKEN_BLANK, 0}, {"\u2006", TOKEN_BLANK, 0},
    {"\u2007", TOKEN_BLANK, 0}, {"\u2009", TOKEN_BLANK, 0}, {"\u200A", TOKEN_BLANK, 0},
    {"\u200B", TOKEN_BLANK, 0}, {"\u205F", TOKEN_BLANK, 0}, {"\u2060", TOKEN_BLANK, 0},
    {"\u3000", TOKEN_BLANK, 0}, {"\uFEFF", TOKEN_BLANK, 0}, {"\u2061", TOKEN_BLANK, 0},
    {"\u2062", TOKEN_BLANK, 0},
};

static const struct {
    const char *letter, *name;
} greek[] = {
    {"α", "alpha"}, {"β", "beta"}, {"γ", "gamma"}, {"δ", "delta"}, {"ε", "epsilon"}, {"ζ", "zeta"},
    {"η", "eta"}, {"θ", "theta"}, {"ϑ", "theta"}, {"κ", "kappa"}, {"λ", "lambda"}, {"μ", "mu"}, {"µ", "mu"},
    {"ν", "nu"}, {"ξ", "xi"}, {"π", "pi"}, {"ρ", "rho"}, {"σ", "sigma"}, {"τ", "tau"}, {"φ", "phi"},
    {"ϕ", "phi"}, {"χ", "chi"}, {"ψ", "psi"}, {"ω", "omega"}, {"Ω", "Omega"}, {"Γ", "Gamma"},
};
// clang-format on

const char *const superscript_digits[10] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
const char *const subscript_digits[10] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};

// A word must end where the spelling does. A digit ends a command (\frac12), but not a name (or2).
static bool ends_there(const char *source, const char *spelt) {
    const size_t length = strlen(spelt);
    const char next = source[length];
    return !is_letter(spelt[length - 1]) ||
           !(is_letter(next) || (spelt[0] != '\\' && (is_digit(next) || next == '_')));
}

const spelling *spelling_find(const char *source) {
    for (const spelling *s = spellings; s < spellings + COUNT_OF(spellings); s++)
        if (starts_with(source, s->text) && ends_there(source, s->text))
            return s;
    return NULL;
}

const char *spelling_greek(const char *source) {
    for (size_t k = 0; k < COUNT_OF(greek); k++)
        if (starts_with(source, greek[k].letter))
            return greek[k].name;
    return NULL;
}

int spelling_digit(const char **source, const char *const digits[10]) {
    for (int k = 0; k < 10; k++) {
        if (starts_with(*source, digits[k])) {
            *source += strlen(digits[k]);
            return k;
        }
    }
    return -1;
}
