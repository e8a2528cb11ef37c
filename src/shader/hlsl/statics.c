// Turns this:   static float a, b[2];             const static int N = 3;
// into this:    static float a = {}, b[2] = {};   static const int N = 3;
#include "shader/hlsl/repairs.h"

static void add_zeros(rewriter *r, token type) {
    for (token word = next_token(type); token_is_name(word); word = next_token(word)) {
        for (word = next_token(word); token_is(word, "[");)
            word = next_token(closing_bracket(word));
        if (token_is_one_of(word, ", ;")) {
            rewrite(r, word.at, 0, " = {}");
        } else if (token_is(word, "=")) {
            while (word.length && !token_is_one_of(word, ", ;"))
                word = next_token(closing_bracket(word));
        }
        if (!token_is(word, ","))
            return;
    }
}

void hlsl_correct_statics(const char *source, text *out) {
    rewriter r = {source, out};
    int depth = 0;
    token previous = {source, 0};
    for (token word = next_token(previous); word.length; previous = word, word = next_token(word)) {
        const token next = next_token(word);
        depth += bracket_change(word);
        if (word.at < r.copied)
            continue;
        if (token_is(word, "const") && token_is(next, "static")) {
            rewrite(&r, word.at, word.length, "static");
            rewrite(&r, next.at, next.length, "const");
        } else if (depth == 0 && token_is(word, "static") && is_type_of_numbers(next) &&
                   !token_is(previous, "groupshared")) {
            add_zeros(&r, next);
        }
    }
    text_add(out, r.copied);
}
