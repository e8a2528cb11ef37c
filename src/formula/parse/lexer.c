// Text to tokens, with the brackets paired.
#include "core/number.h"
#include "formula/parse/parser.h"

#include <stdlib.h>
#include <string.h>

typedef struct lexer {
    parser *parser;
    const char *next;
    uint32_t open[FORMULA_MAX_DEPTH]; // the tokens of brackets not closed yet
    unsigned depth;
    unsigned dialect; // of a prefix that waits for its token
} lexer;

void token_add(parser *p, token_list *list, token added) {
    LIST_ADD(*list, added);
    if (list->failed)
        complain_of_memory(p);
}

static uint32_t place(const lexer *l) {
    return (uint32_t)(l->next - l->parser->source);
}

static void complain_if_open(lexer *l) {
    if (l->depth > 0)
        complain(l->parser, l->parser->tokens.items[l->open[l->depth - 1]].at,
                 "this bracket is never closed\nAdd the closing bracket, or remove this one.");
}

static void pair_bracket(lexer *l, const token *t) {
    parser *p = l->parser;
    if (t->kind == TOKEN_OPEN && l->depth == FORMULA_MAX_DEPTH)
        complain(p, t->at, "the formula is nested past the limit of %d deep\nGive inner parts names: a = ...",
                 FORMULA_MAX_DEPTH);
    else if (t->kind == TOKEN_OPEN)
        l->open[l->depth++] = (uint32_t)p->tokens.count;
    else if (l->depth == 0)
        complain(p, t->at, "this bracket closes nothing\nRemove it, or add the opening bracket.");
    else if (p->tokens.items[l->open[l->depth - 1]].bracket != t->bracket)
        complain(p, t->at, "this bracket does not match the open one\nClose each bracket with its own kind.");
    else
        p->tokens.items[l->open[--l->depth]].partner = (uint32_t)p->tokens.count;
}

// Adds a token that runs from here to `end`, and moves on.
static void emit(lexer *l, token t, const char *end) {
    t.at = place(l);
    l->next = end;
    t.end = place(l);
    if (t.kind == TOKEN_OPEN || t.kind == TOKEN_CLOSE)
        pair_bracket(l, &t);
    if (t.kind == TOKEN_END)
        complain_if_open(l);
    if (t.kind == TOKEN_BLANK)
        return;
    t.dialect = l->dialect;
    l->dialect = 0;
    token_add(l->parser, &l->parser->tokens, t);
}

// The kind of the token `back` places from the end.
static token_kind kind_before(const lexer *l, uint32_t back) {
    const token_list *tokens = &l->parser->tokens;
    return tokens->count < back ? TOKEN_END : tokens->items[tokens->count - back].kind;
}

static bool needs_value_after(token_kind kind) {
    return kind == TOKEN_OPERATOR || kind == TOKEN_COMMA || kind == TOKEN_ASSIGN || kind == TOKEN_QUESTION ||
           kind == TOKEN_COLON || kind == TOKEN_AND || kind == TOKEN_OR;
}

// A statement goes on inside brackets, and after a word that cannot end it.
static void lex_line_end(lexer *l) {
    const token_kind last = kind_before(l, 1);
    const bool goes_on = l->depth > 0 || needs_value_after(last);
    emit(l, (token){.kind = goes_on ? TOKEN_BLANK : TOKEN_END}, l->next + 1);
}

static const char *skip_digits(const char *c) {
    while (is_digit(*c))
        c++;
    return c;
}

static void lex_number(lexer *l) {
    // In LaTeX, \frac12 is a half.
    const bool is_one_digit = kind_before(l, 1) == TOKEN_FRACTION ||
                              (kind_before(l, 2) == TOKEN_FRACTION && kind_before(l, 1) != TOKEN_OPEN);
    const bool is_hexadecimal_to_c = l->next[0] == '0' && (l->next[1] == 'x' || l->next[1] == 'X');
    if (is_digit(*l->next) && (is_one_digit || is_hexadecimal_to_c)) {
        emit(l, (token){.kind = TOKEN_NUMBER, .number = *l->next - '0'}, l->next + 1);
        return;
    }
    const char *end = NULL;
    const double number = c_strtod(l->next, &end);
    if (!isfinite(number))
        complain(l->parser, place(l), "this number is too large\nThe largest is about 1.8e308.");
    emit(l, (token){.kind = TOKEN_NUMBER, .number = number}, end);
}

static const char *skip_superscript_sign(const char *c) {
    return starts_with(c, "⁻") || starts_with(c, "⁺") ? c + strlen("⁻") : c;
}

// x⁻² becomes x^-2.
static bool lex_superscript(lexer *l) {
    const char *digits = skip_superscript_sign(l->next);
    const char *end = digits;
    double number = 0;
    for (int digit; number < 1e15 && (digit = spelling_digit(&end, superscript_digits)) >= 0;)
        number = 10 * number + digit;
    if (end == digits)
        return false;
    emit(l, (token){.kind = TOKEN_OPERATOR, .op = OP_POW}, l->next);
    if (starts_with(l->next, "⁻"))
        emit(l, (token){.kind = TOKEN_OPERATOR, .op = OP_SUB}, digits);
    emit(l, (token){.kind = TOKEN_NUMBER, .number = number}, end);
    return true;
}

static const char *skip_letters(const char *c) {
    while (is_letter(*c))
        c++;
    return c;
}

static const char *skip_name(const char *c) {
    while (is_letter(*c) || is_digit(*c) || *c == '_')
        c++;
    return c;
}

// a_{1} and a₁ are both a_1.
static const char *read_subscript(text *names, const char *c) {
    if (starts_with(c, "_{") && *skip_name(c + 2) == '}') {
        const char *end = skip_name(c + 2);
        text_printf(names, "_%.*s", (int)(end - c - 2), c + 2);
        return end + 1;
    }
    const char *prefix = "_";
    for (int digit; (digit = spelling_digit(&c, subscript_digits)) >= 0; prefix = "")
        text_printf(names, "%s%d", prefix, digit);
    return c;
}

// The LaTeX commands \sin, \theta, \varphi and \operatorname{mod} are names.
static const char *read_command(text *names, const char *c) {
    const char *end = skip_letters(c + 1);
    const bool is_wrapper =
        starts_with(c, "\\operatorname{") || starts_with(c, "\\mathrm{") || starts_with(c, "\\text{");
    if (is_wrapper && is_letter(end[1]) && *skip_name(end + 1) == '}') {
        text_add_bytes(names, end + 1, (size_t)(skip_name(end + 1) - end - 1));
        return skip_name(end + 1) + 1;
    }
    const char *start = starts_with(c, "\\var") && is_letter(c[4]) ? c + 4 : c + 1;
    text_add_bytes(names, start, (size_t)(end - start));
    return end;
}

// Adds the name at `c` to `names`, and gives its end, which is `c` if there is none.
static const char *read_name(text *names, const char *c) {
    const char *greek = spelling_greek(c);
    const char *rest = c;
    if (greek) {
        text_add(names, greek);
        rest += 2;
    } else if (*c == '\\' && is_letter(c[1])) {
        rest = read_command(names, c);
    } else if (!is_letter(*c) && !(*c == '_' && c[1] != '{')) {
        return c;
    }
    const char *end = rest == c ? skip_name(c) : *rest != '_' ? rest : skip_name(rest);
    if (*rest == '_' && rest != c && is_digit(rest[1])) // \log_2x
        end = skip_digits(rest + 1);
    if (*end == '{' && end[-1] == '_')
        end--;
    text_add_bytes(names, rest, (size_t)(end - rest));
    end = read_subscript(names, end);
    text_add_bytes(names, "", 1);
    return end;
}

bool lex_name(parser *p, const char *name) {
    const char *end = read_name(&p->names, name);
    return end != name && *end == '\0' && *name != '\\' && !spelling_find(name);
}

// Where a value must come, < cannot compare, and opens a vector.
static bool lex_angle_bracket(lexer *l) {
    const token_kind last = kind_before(l, 1);
    const bool opens = *l->next == '<' && l->next[1] != '=' &&
                       (needs_value_after(last) || last == TOKEN_END || last == TOKEN_OPEN);
    const bool closes = *l->next == '>' && l->depth > 0 &&
                        l->parser->source[l->parser->tokens.items[l->open[l->depth - 1]].at] == '<';
    if (opens || closes)
        emit(l, (token){.kind = opens ? TOKEN_OPEN : TOKEN_CLOSE, .bracket = BRACKET_ANGLE}, l->next + 1);
    return opens || closes;
}

static void lex_word(lexer *l) {
    parser *p = l->parser;
    const spelling *sign = spelling_find(l->next);
    if (sign) {
        token t = {.kind = sign->kind};
        if (sign->kind == TOKEN_OPEN || sign->kind == TOKEN_CLOSE)
            t.bracket = (bracket)sign->detail;
        else if (sign->kind == TOKEN_BLANK)
            l->dialect |= (unsigned)sign->detail;
        else
            t.op = (operation)sign->detail;
        emit(l, t, l->next + strlen(sign->text));
        return;
    }
    const token name = {
        .kind = TOKEN_NAME, .name = (uint32_t)p->names.length, .is_whole = !is_letter(*l->next)};
    const char *end = read_name(&p->names, l->next);
    if (end != l->next)
        emit(l, name, end);
    else if (*end == '.' && end[1] >= 'x' && end[1] <= 'z' && !is_letter(end[2]))
        emit(l, (token){.kind = TOKEN_COMPONENT, .number = end[1] - 'x'}, end + 2);
    else if (*end == '.')
        complain(p, place(l),
                 "this point belongs to no number\nWrite * for a product, or .x, .y or .z for a part of a "
                 "vector.");
    else
        complain(p, place(l), "this character has no meaning in a formula\nRemove it, or type it again.");
}

void lex(parser *p) {
    lexer l = {.parser = p, .next = p->source};
    while (*l.next && p->status == WG_OK) {
        if (*l.next == '#')
            l.next += strcspn(l.next, "\r\n");
        else if (*l.next == '\n' || *l.next == '\r')
            lex_line_end(&l);
        else if (is_digit(*l.next) || (*l.next == '.' && is_digit(l.next[1])))
            lex_number(&l);
        else if (!lex_superscript(&l) && !lex_angle_bracket(&l))
            lex_word(&l);
    }
    if (p->status == WG_OK)
        emit(&l, (token){.kind = TOKEN_END}, l.next);
    if (p->names.failed)
        complain_of_memory(p);
}
