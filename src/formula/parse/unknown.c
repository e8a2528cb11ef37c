// What to tell of a name that means nothing.
#include "core/names.h"
#include "formula/parse/parser.h"

#include <stdlib.h>
#include <string.h>

// Gives NULL if none is near, or if there is no memory to look.
static const char *nearest_name(const parser *p, const char *typed, bool wants_function) {
    const char **names = malloc(2 * p->symbol_capacity * sizeof *names);
    size_t count = 0;
    for (size_t k = 0; names && k < 2 * p->symbol_capacity; k++) {
        const symbol *s = &p->symbols[k];
        const char *name = s->kind == SYMBOL_FUNCTION ? operations[s->op].name : s->name;
        const bool is_short = s->length <= 2 || strlen(typed) <= 2;
        if (s->name &&
            (is_short ? names_equal(typed, name) || (wants_function && symbol_is_function(s) && typed[1])
                      : true))
            names[count++] = name;
    }
    const char *nearest = names ? names_nearest(typed, names, count) : NULL;
    free(names);
    return nearest;
}

static bool is_defined_later(const parser *p, const token *name) {
    for (const token *t = name + 1; t < p->tokens.items + p->tokens.count - 1; t++) {
        const token *after = t[1].kind == TOKEN_OPEN ? &p->tokens.items[t[1].partner + 1] : t + 1;
        if (t->kind == TOKEN_NAME && after->kind == TOKEN_ASSIGN &&
            strcmp(token_name(p, t), token_name(p, name)) == 0)
            return true;
    }
    return false;
}

static bool is_suffix(const parser *p, const token *name) {
    const char *typed = token_name(p, name);
    return name > p->tokens.items && name[-1].kind == TOKEN_NUMBER && name[-1].end == name->at &&
           strchr("fFdDlL", typed[0]) && !typed[1];
}

// The fix for a word of a programming language, which nobody means as a parameter; or NULL.
static const char *fix_for_code(const parser *p, const token *name) {
    static const char *const conditions[] = {"else", "elif", "then"};
    static const char *const keywords[] = {"return", "def", "const", "let", "var", "float", "double"};
    const char *typed = token_name(p, name);
    for (size_t k = 0; k < COUNT_OF(conditions); k++)
        if (strcmp(typed, conditions[k]) == 0)
            return "Write a condition as c ? a : b.";
    for (size_t k = 0; k < COUNT_OF(keywords); k++)
        if (strcmp(typed, keywords[k]) == 0)
            return "Drop this word: a formula needs no keywords or types.";
    const bool is_float = is_suffix(p, name) && names_equal(typed, "f") &&
                          strspn(p->source + name[-1].at, "0123456789") < name->at - name[-1].at;
    return is_float ? "Drop the suffix: numbers need none, so 0.5f is written 0.5." : NULL;
}

// Leibniz's d/dx, also as \frac{d}{dx}.
static bool starts_derivative(const parser *p, const token *name) {
    const char *after = p->source + name->end;
    const char *below = after + strspn(after, "xyzf");
    return p->source[name->at] == 'd' && name->end - name->at <= 2 &&
           (strncmp(below, "/d", 2) == 0 || strncmp(below, "}{d", 3) == 0);
}

// The fix for a notation of mathematics that is written otherwise here; or NULL.
static const char *fix_for_notation(const parser *p, const token *name) {
    if (starts_derivative(p, name))
        return "Write a derivative as diff(x^2, x).";
    if (strcmp(token_name(p, name), "rho") == 0 && name[1].kind != TOKEN_OPEN && !given_advice(p))
        return "For the distance from the origin, write hypot(x, y, z). For a number of your own, add "
               "--param rho=1.";
    return NULL;
}

// A letter before brackets with a comma in them cannot be a factor.
static bool is_call(const parser *p, const token *name) {
    if (name[1].kind != TOKEN_OPEN)
        return false;
    for (const token *t = name + 2; t < &p->tokens.items[name[1].partner]; t++)
        if (t->kind == TOKEN_COMMA)
            return true;
    return token_name(p, name)[1] != '\0' || strchr("fgh", token_name(p, name)[0]);
}

static void suggest(const parser *p, const token *name, text *fix) {
    const char *typed = token_name(p, name);
    const bool is_called = name[1].kind == TOKEN_OPEN;
    const char *nearest = nearest_name(p, typed, is_called);
    if (is_suffix(p, name))
        text_printf(fix, "If %s is the suffix of a number in code, drop it. ", typed);
    else if (strcmp(typed, "infty") == 0)
        text_add(fix, "A sum must end, after at most 10,000 terms. ");
    else if (names_equal(typed, "gamma"))
        text_add(fix, "The function needs brackets: gamma(x). ");
    else if (strchr("xyzuvt", typed[0]) && is_digit(typed[1]))
        text_printf(fix, "Did you mean %c^%.20s or %c*%.20s? ", typed[0], typed + 1, typed[0], typed + 1);
    else if (nearest)
        text_printf(fix, "Did you mean '%.60s'? ", nearest);
    if (given_advice(p))
        text_add(fix, given_advice(p));
    else if (is_call(p, name))
        text_printf(fix, "Define a function first, as in %.60s(a) = a^2, or a number with --param %.60s=1.",
                    typed, typed);
    else
        text_printf(fix, "For a number of your own, add --param %.60s=1.", typed);
}

void complain_of_name(parser *p, const token *name) {
    const char *for_code = fix_for_code(p, name);
    const char *known = for_code ? for_code : fix_for_notation(p, name);
    text fix = {0};
    if (is_defined_later(p, name))
        text_add(&fix, "Move its definition before this use.");
    else if (known)
        text_add(&fix, known);
    else
        suggest(p, name, &fix);
    complain(p, name->at, "unknown name '%.60s'\n%s", token_name(p, name), text_string(&fix));
    text_free(&fix);
}
