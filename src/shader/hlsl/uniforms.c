// Turns this:   uint seed;                                      ...   seed ^= 5;
// into this:    uint seed; static uint seed_of_thread = seed;   ...   seed_of_thread ^= 5;
// Any uniform may be changed by way of an `inout` parameter, so all get a copy. The optimiser removes those
// that are only read; but not those of arrays, which therefore get one only if they are seen to be assigned
// to.
#include "shader/hlsl/repairs.h"

#define SUFFIX "_of_thread"

static bool is_increment_or_decrement(const char *at) {
    return strncmp(at, "++", 2) == 0 || strncmp(at, "--", 2) == 0;
}

static bool is_assigned_after(token name) {
    token previous = name;
    for (token word = next_token(name); word.length; previous = word, word = next_token(word)) {
        if (!same_token(word, name))
            continue;
        token after = next_token(word);
        while (token_is_one_of(after, "[ ."))
            after = next_token(token_is(after, ".") ? next_token(after) : closing_bracket(after));
        const size_t length = strspn(after.at, "+-*/%&|^<>");
        const bool compares = length == 1 && strchr("<>", *after.at);
        if ((after.at[length] == '=' && after.at[length + 1] != '=' && !compares) ||
            is_increment_or_decrement(after.at) || is_increment_or_decrement(previous.at - 1))
            return true;
    }
    return false;
}

// If a declaration of uniforms starts at `type`, declares their copies after it and returns its semicolon.
static token copy_declaration(rewriter *r, token type, name_list *copied) {
    while (token_is_one_of(type, "uniform row_major column_major"))
        type = next_token(type);
    token word = next_token(type);
    if (!is_type_of_numbers(type) || !token_is_name(word) || !strchr(";,[:=", *next_token(word).at))
        return type;
    token end = word;
    while (end.length && !token_is(end, ";"))
        end = next_token(end);
    rewrite(r, end.at + end.length, 0, "");
    for (token previous = type; word.at < end.at; previous = word, word = next_token(closing_bracket(word))) {
        token last = word;
        while (token_is(next_token(last), "["))
            last = closing_bracket(next_token(last));
        if ((previous.at != type.at && !token_is(previous, ",")) ||
            (last.at != word.at && !is_assigned_after(word)))
            continue;
        const char *sizes = word.at + word.length;
        text_printf(r->out, " static %.*s %.*s" SUFFIX "%.*s = %.*s;", (int)type.length, type.at,
                    (int)word.length, word.at, (int)(last.at + last.length - sizes), sizes, (int)word.length,
                    word.at);
        name_list_add(copied, word.at, word.length);
    }
    return end;
}

void hlsl_copy_uniforms(const char *source, text *out) {
    rewriter r = {source, out};
    name_list copied = {0};
    int depth = 0, members_depth = -1;
    token previous = token_at(";");
    for (token word = next_token((token){source, 0}); word.length; previous = word, word = next_token(word)) {
        if (depth == 0 && token_is_one_of(previous, "; }"))
            word = copy_declaration(&r, word, &copied);
        depth += bracket_change(word);
        if (token_is(word, "struct"))
            members_depth = depth + 1;
        else if (depth < members_depth && token_is_one_of(word, "; }"))
            members_depth = -1;
        if (depth != members_depth && !token_is(previous, ".") && token_is_in(word, &copied))
            rewrite(&r, word.at + word.length, 0, SUFFIX);
    }
    text_add(out, r.copied);
    out->failed |= copied.failed;
    name_list_free(&copied);
}
