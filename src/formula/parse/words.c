// Looking names up, also those that run together: xy, 2pix, sinx.
#include "core/names.h"
#include "core/number.h"
#include "core/strings.h"
#include "formula/parse/parser.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_PIECE = 24 };

static bool is_function(const symbol *s) {
    return s->kind == SYMBOL_FUNCTION || s->kind == SYMBOL_HELPER_FUNCTION;
}

static void note_function(parser *p, const symbol *function) {
    const bool is_log = function->op == OP_LN && function->length == strlen("log");
    p->readings |= (unsigned)is_log << READ_LOG | (unsigned)(function->op == OP_ACOT) << READ_ACOT;
    const symbol *rest =
        function->name[0] == 'a' ? scope_find(p, function->name + 1, function->length - 1) : NULL;
    if (rest && rest->kind == SYMBOL_FUNCTION && scope_find(p, "a", 1))
        p->readings |= 1U << READ_INVERSE;
}

static void add_symbol(parser *p, symbol *s, uint32_t at, uint32_t end) {
    token word = {.kind = TOKEN_VALUE, .at = at, .end = end, .op = s->op, .value = s->value, .symbol = s};
    if (is_function(s))
        word.kind = s->kind == SYMBOL_FUNCTION ? TOKEN_FUNCTION : TOKEN_HELPER_FUNCTION;
    if (s->kind == SYMBOL_FUNCTION)
        note_function(p, s);
    if (s->kind == SYMBOL_VARIABLE && p->is_constant)
        complain(p, at, "a constant is needed here, so '%.*s' cannot be used\nUse numbers, pi, tau and e.",
                 (int)s->length, s->name);
    if (s->kind == SYMBOL_PARAM && !p->in_definitions)
        p->formula->uses_param[(size_t)p->graph->nodes[s->value].value] = true;
    s->used_at = MIN(s->used_at, at);
    token_add(p, &p->words, word);
}

// log_2 and log_{10}
static bool add_log_with_base(parser *p, const token *name) {
    const char *spelt = token_name(p, name);
    double base = 0;
    if (!starts_with(spelt, "log_") || !number_parse(spelt + strlen("log_"), &base) || base <= 1)
        return false;
    const operation op = base == 2 ? OP_LOG2 : base == 10 ? OP_LOG10 : OP_LN;
    const token word = {
        .kind = TOKEN_FUNCTION, .at = name->at, .end = name->end, .op = op, .number = op == OP_LN ? base : 0};
    token_add(p, &p->words, word);
    return true;
}

static symbol *longest_prefix(parser *p, const char *rest) {
    symbol *found = NULL;
    for (size_t length = string_length_within(rest, LONGEST_PIECE); length > 0 && !found; length--)
        found = scope_find(p, rest, length);
    return found;
}

// Many words can be spelt from known names. So that a mistyped one is not taken for a product, e must carry a
// power (xe^x, but not sine), digits must follow a function (sin2x, but not x2), and a function that got an
// argument cannot have a bracket too (cost, but not cost(x)).
static bool add_pieces(parser *p, const token *name) {
    const char *spelt = token_name(p, name);
    bool follows_function = false;
    bool has_argument = false;
    for (uint32_t done = 0, length = 0; spelt[done]; done += length) {
        const uint32_t at = name->at + done;
        if (is_digit(spelt[done]) && follows_function) {
            token number = {.kind = TOKEN_NUMBER, .at = at};
            for (length = 0; is_digit(spelt[done + length]) && length < 15; length++)
                number.number = 10 * number.number + (spelt[done + length] - '0');
            number.end = at + length;
            token_add(p, &p->words, number);
            follows_function = false;
            continue;
        }
        symbol *piece = longest_prefix(p, spelt + done);
        if (!piece)
            return false;
        length = (uint32_t)piece->length;
        const bool has_power = !spelt[done + length] && is_operator(name + 1, OP_POW);
        if (piece->kind == SYMBOL_CONSTANT && length == 1 && (follows_function || !has_power))
            return false;
        add_symbol(p, piece, at, MIN(at + length, name->end));
        follows_function = is_function(piece);
        has_argument = has_argument || follows_function;
    }
    return follows_function || !has_argument || name[1].kind != TOKEN_OPEN || name[1].at != name->end;
}

// Gives NULL if none is near, or if there is no memory to look.
static const char *nearest_name(const parser *p, const char *typed, bool wants_function) {
    const char **names = malloc(p->symbol_capacity * sizeof *names);
    size_t count = 0;
    for (size_t k = 0; names && k < p->symbol_capacity; k++) {
        const symbol *s = &p->symbols[k];
        const char *name = s->kind == SYMBOL_FUNCTION ? operations[s->op].name : s->name;
        const bool is_short = s->length <= 2 || strlen(typed) <= 2;
        if (s->name &&
            (is_short ? names_equal(typed, name) || (wants_function && is_function(s) && typed[1]) : true))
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

static void suggest(const parser *p, const token *name, text *fix) {
    const char *typed = token_name(p, name);
    const bool is_called = name[1].kind == TOKEN_OPEN;
    const char *nearest = nearest_name(p, typed, is_called);
    if (is_suffix(p, name))
        text_printf(fix, "If %s is the suffix of a number in code, drop it. ", typed);
    else if (strcmp(typed, "r") == 0 && !p->is_constant)
        text_add(fix, "For the distance from the axis, start with r = hypot(x, y). ");
    else if (strchr("xyzuvt", typed[0]) && is_digit(typed[1]))
        text_printf(fix, "Did you mean %c^%.20s or %c*%.20s? ", typed[0], typed + 1, typed[0], typed + 1);
    else if (nearest)
        text_printf(fix, "Did you mean '%.60s'? ", nearest);
    if (p->is_constant)
        text_add(fix, "Use numbers, pi, tau and e.");
    else if (is_called && typed[1])
        text_printf(fix, "Define a function first, as in %.60s(a) = a^2, or a number with --param %.60s=1.",
                    typed, typed);
    else
        text_printf(fix, "For a number of your own, add --param %.60s=1.", typed);
}

static void complain_of_name(parser *p, const token *name) {
    const char *for_code = fix_for_code(p, name);
    text fix = {0};
    if (is_defined_later(p, name))
        text_add(&fix, "Move its definition before this use.");
    else if (for_code)
        text_add(&fix, for_code);
    else
        suggest(p, name, &fix);
    complain(p, name->at, "unknown name '%.60s'\n%s", token_name(p, name), text_string(&fix));
    text_free(&fix);
}

static void add_name(parser *p, const token *name) {
    const char *spelt = token_name(p, name);
    symbol *whole = scope_find(p, spelt, strlen(spelt));
    const borrowed_function *borrowed = dialect_find(name->dialect, spelt);
    if (borrowed)
        token_add(p, &p->words,
                  (token){.kind = TOKEN_FUNCTION,
                          .at = name->at,
                          .end = name->end,
                          .op = borrowed->op,
                          .borrowed = borrowed});
    else if (whole)
        add_symbol(p, whole, name->at, name->end);
    else if (!add_log_with_base(p, name) && (name->is_whole || !add_pieces(p, name)))
        complain_of_name(p, name);
}

void look_up_words(parser *p, const token *first, const token *end) {
    p->words.count = 0;
    p->next = 0;
    p->has_compared = false;
    for (const token *t = first; t < end && p->status == WG_OK; t++) {
        if (t->kind == TOKEN_NAME)
            add_name(p, t);
        else
            token_add(p, &p->words, *t);
    }
    token_add(p, &p->words, (token){.kind = TOKEN_END, .at = end->at, .end = end->at});
}
