// Turns this:   [loop] for (int i = 0; i < 3; i++) ...;    for (i = 0; ...
// into this:    int i = 0; [loop] for (; i < 3; i++) ...;   for (i = 0; ...
#include "shader/hlsl/repairs.h"

enum { MAX_HOISTED = 64, MAX_NESTING = 256 };

typedef struct hoisted {
    token name;
    const char *end; // of its block
} hoisted;

typedef struct hoister {
    rewriter r;
    size_t count;
    hoisted names[MAX_HOISTED];
} hoister;

static token skip_attributes(token word) {
    while (token_is(word, "["))
        word = next_token(closing_bracket(word));
    return word;
}

// The first token after the statement that starts at `word`.
static token after_statement(token word, int depth) {
    word = skip_attributes(word);
    if (token_is_one_of(word, "for while if switch") && depth < MAX_NESTING) {
        const token after = after_statement(next_token(closing_bracket(next_token(word))), depth + 1);
        return token_is(word, "if") && token_is(after, "else") ? after_statement(next_token(after), depth + 1)
                                                               : after;
    }
    if (token_is(word, "{"))
        return next_token(closing_bracket(word));
    while (word.length && !token_is(word, ";"))
        word = next_token(closing_bracket(word));
    return next_token(word);
}

static token end_of_block(token word) {
    while (word.length && !token_is(word, "}"))
        word = next_token(closing_bracket(word));
    return word;
}

// Whether the next mention of the name, up to `end`, is anything but another declaration.
static bool is_used_later(token name, token word, const char *end) {
    for (token previous = token_at(";"); word.at < end; previous = word, word = next_token(word))
        if (same_token(word, name) && !token_is(previous, "."))
            return !token_is_name(previous) || !ends_operand(previous);
    return false;
}

// Returns false if the block has the name already.
static bool declare(hoister *h, token name, const char *end) {
    for (size_t k = 0; k < h->count; k++)
        if (h->names[k].end == end && same_token(h->names[k].name, name))
            return false;
    if (h->count < MAX_HOISTED)
        h->names[h->count++] = (hoisted){name, end};
    return true;
}

static void hoist(hoister *h, token start, token loop) {
    const token opening = next_token(loop), type = next_token(opening), name = next_token(type);
    if (!token_is_name(type) || !token_is_name(name))
        return;
    const token after = after_statement(loop, 0);
    const char *end = end_of_block(after).at;
    token last = name;
    bool is_used = is_used_later(name, after, end);
    while (token_is(last = end_of_expression(last), ",")) {
        last = next_token(last);
        is_used |= is_used_later(last, after, end);
    }
    if (!is_used || !token_is(last, ";"))
        return;
    const char *from = declare(h, name, end) ? type.at : name.at;
    rewrite(&h->r, start.at, 0, "");
    text_printf(h->r.out, "%.*s; ", (int)(last.at - from), from);
    rewrite(&h->r, type.at, (size_t)(last.at - type.at), "");
}

void hlsl_widen_loop_scope(const char *source, text *out) {
    hoister h = {.r = {source, out}};
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word)) {
        const token start = next_token(word);
        if (token_is_one_of(word, "; { }") && word.at >= h.r.copied &&
            token_is(skip_attributes(start), "for"))
            hoist(&h, start, skip_attributes(start));
    }
    text_add(out, h.r.copied);
}
