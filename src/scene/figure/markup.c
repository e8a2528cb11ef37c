#include "scene/figure/markup.h"

#include "core/error.h"
#include "core/number.h"
#include "core/utf8.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define ELLIPSIS "…"

enum { FULL_SIZE = 100, SMALLEST_SIZE = 52 };

typedef struct span {
    const char *start, *end;
} span;

static void add(phrase *phrase, const char *bytes, size_t count, letter_style style) {
    if (phrase->length + count + strlen(ELLIPSIS) > MAX_PHRASE)
        return;
    for (size_t k = 0; k < count; k++) {
        phrase->bytes[phrase->length] = bytes[k];
        phrase->styles[phrase->length++] = style;
    }
}

static bool is_one_of(const char *set, char byte) {
    return byte && strchr(set, byte);
}

// Greek letters are two bytes each, in the order of their names.
static const char *find_greek(const char *name, size_t length) {
    static const char *const names[] = {"alpha", "beta",    "gamma",   "delta", "epsilon", "zeta",
                                        "eta",   "theta",   "iota",    "kappa", "lambda",  "mu",
                                        "nu",    "xi",      "omicron", "pi",    "rho",     "sigma",
                                        "tau",   "upsilon", "phi",     "chi",   "psi",     "omega"};
    static const char small[] = "αβγδεζηθικλμνξοπρστυφχψω";
    static const char capital[] = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ";
    for (size_t k = 0; k < COUNT_OF(names) && length > 0; k++)
        if (strlen(names[k]) == length && (name[0] | 0x20) == names[k][0] &&
            strncmp(name + 1, names[k] + 1, length - 1) == 0)
            return (name[0] == names[k][0] ? small : capital) + 2 * k;
    return NULL;
}

static const char *find_sign(const char *name, size_t length) {
    static const char *const signs[][2] = {
        {"partial", "∂"}, {"nabla", "∇"},     {"infty", "∞"},  {"int", "∫"},    {"oint", "∮"},
        {"sum", "∑"},     {"prod", "∏"},      {"sqrt", "√"},   {"pm", "±"},     {"mp", "∓"},
        {"times", "×"},   {"cdot", "·"},      {"div", "÷"},    {"circ", "∘"},   {"degree", "°"},
        {"le", "≤"},      {"leq", "≤"},       {"ge", "≥"},     {"geq", "≥"},    {"ne", "≠"},
        {"neq", "≠"},     {"approx", "≈"},    {"propto", "∝"}, {"in", "∈"},     {"to", "→"},
        {"hbar", "ℏ"},    {"ell", "ℓ"},       {"perp", "⊥"},   {"langle", "⟨"}, {"rangle", "⟩"},
        {"varphi", "φ"},  {"varepsilon", "ε"}};
    for (size_t k = 0; k < COUNT_OF(signs); k++)
        if (strlen(signs[k][0]) == length && strncmp(name, signs[k][0], length) == 0)
            return signs[k][1];
    return find_greek(name, length);
}

// Returns how much it read.
static size_t add_escape(phrase *phrase, const char *at, const char *end, letter_style style) {
    const size_t length = strspn(at + 1, LETTERS);
    const char *sign = find_sign(at + 1, length);
    const bool is_escaped = at + 1 < end && is_one_of("^_{}\\-", at[1]);
    if (sign)
        add(phrase, sign, utf8_length(sign), style);
    else
        add(phrase, at + is_escaped, 1, style);
    return 1 + (sign ? length : is_escaped);
}

// NULL if it is not closed before `end`.
static const char *find_closing(const char *open, const char *end) {
    const char close = *open == '{' ? '}' : ')';
    int depth = 0;
    for (const char *at = open; at < end; at++) {
        depth += (*at == *open) - (*at == close);
        if (depth == 0)
            return at;
    }
    return NULL;
}

// A sign, and then a number, a Greek name or one character.
static const char *find_atom_end(const char *at) {
    at += is_one_of("+-", at[0]) && is_one_of(DIGITS LETTERS "\\", at[1]);
    const size_t digits = strspn(at, DIGITS);
    if (digits > 0)
        return at + digits +
               (at[digits] == '.' && is_one_of(DIGITS, at[digits + 1]) ? 1 + strspn(at + digits + 1, DIGITS)
                                                                       : 0);
    return at + (*at == '\\' ? 1 + strspn(at + 1, LETTERS) : utf8_length(at));
}

// An underscore also joins words. Without braces, it lowers only a lone letter or number after a lone letter.
static bool joins_words(span whole, const char *mark, const char *atom_end) {
    const char *base = mark;
    while (base > whole.start && is_one_of(LETTERS, base[-1]))
        base--;
    const bool is_greek = base > whole.start && base[-1] == '\\';
    return mark == whole.start || (mark - base > 1 && !is_greek) || is_one_of(LETTERS "_", *atom_end);
}

// What the ^ or _ at `mark` applies to. Returns where the text goes on, or NULL if the mark is plain text.
static const char *find_script(span whole, const char *mark, span *script) {
    const char *at = mark + 1;
    if (at >= whole.end || is_one_of(" \n\t^_", *at))
        return NULL;
    if (*at == '{' || (*at == '(' && *mark == '^')) {
        *script = (span){at + 1, find_closing(at, whole.end)};
        return script->end ? script->end + 1 : NULL;
    }
    *script = (span){at, find_atom_end(at)};
    return script->end > whole.end || (*mark == '_' && joins_words(whole, mark, script->end)) ? NULL
                                                                                              : script->end;
}

static letter_style script_style(letter_style base, char mark) {
    const int rise = base.rise + base.size * (mark == '^' ? 36 : -16) / 100;
    return (letter_style){(unsigned char)MAX(base.size * 72 / 100, SMALLEST_SIZE), (signed char)rise};
}

static void add_span(phrase *phrase, span whole, letter_style style) {
    for (const char *at = whole.start; at < whole.end;) {
        span script;
        const bool may_nest = style.size > SMALLEST_SIZE && is_one_of("^_", *at);
        const char *after = may_nest ? find_script(whole, at, &script) : NULL;
        // A hyphen joins two words, and a minus sign does not.
        const bool is_minus = *at == '-' && (at == whole.start || is_one_of(" (=,<[", at[-1]));
        if (after)
            add_span(phrase, script, script_style(style, *at));
        else if (*at == '\\')
            after = at + add_escape(phrase, at, whole.end, style);
        else if (is_one_of("\t\n", *at))
            add(phrase, " ", 1, style);
        else if (is_minus)
            add(phrase, "−", strlen("−"), style);
        else
            add(phrase, at, utf8_length(at), style);
        at = after ? after : at + utf8_length(at);
    }
}

void phrase_read(phrase *phrase, const char *markup) {
    phrase->length = 0;
    add_span(phrase, (span){markup, markup + strlen(markup)}, (letter_style){FULL_SIZE, 0});
}

size_t phrase_run_end(const phrase *phrase, size_t from) {
    const letter_style *styles = phrase->styles;
    size_t end = from + 1;
    while (end < phrase->length && styles[end].size == styles[from].size &&
           styles[end].rise == styles[from].rise)
        end++;
    return end;
}

void phrase_drop_start(phrase *phrase, size_t count) {
    phrase->length -= count;
    memmove(phrase->bytes, phrase->bytes + count, phrase->length);
    memmove(phrase->styles, phrase->styles + count, phrase->length * sizeof *phrase->styles);
}

void phrase_shorten(phrase *phrase, size_t count) {
    phrase->length = utf8_start(phrase->bytes, count);
    add(phrase, ELLIPSIS, strlen(ELLIPSIS), (letter_style){FULL_SIZE, 0});
}
