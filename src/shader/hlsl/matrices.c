// Turns `all[k].m._m03_m13` into `wg_pick(all[k].m, int2(0, 1), int2(3, 3))`, unless it is assigned to;
// and `(float4x4)0` into `(float4x4)0.0`.
#include "shader/hlsl/repairs.h"

typedef struct swizzle {
    size_t count;
    int rows[4], columns[4];
} swizzle;

// `_m03` counts from 0, and `_14` from 1.
static bool read_swizzle(token word, swizzle *found) {
    *found = (swizzle){0};
    for (const char *at = word.at; at < word.at + word.length; at += 2) {
        if (found->count == 4 || *at++ != '_')
            return false;
        const char first = *at == 'm' ? '0' : '1';
        at += *at == 'm';
        if (at[0] < first || at[0] > first + 3 || at[1] < first || at[1] > first + 3)
            return false;
        found->rows[found->count] = at[0] - first;
        found->columns[found->count++] = at[1] - first;
    }
    return found->count > 1;
}

static bool reads_swizzle(token dot, swizzle *found) {
    if (!token_is(dot, ".") || !read_swizzle(next_token(dot), found))
        return false;
    const char *after = next_token(next_token(dot)).at;
    const bool is_assigned =
        *after && (after[0] == '=' ? after[1] != '=' : after[1] == '=' && !strchr("<>!", *after));
    return !is_assigned;
}

// Whether a name or a bracket starts a chain of calls, indices and members that leads to a swizzle.
static bool leads_to_swizzle(token previous, token word) {
    const bool is_call = token_is_name(previous) && !token_is(previous, "return");
    if (token_is(word, "(") ? is_call
                            : !token_is_name(word) || token_is(previous, ".") || token_is(word, "return"))
        return false;
    swizzle unused;
    for (;;) {
        const token next = next_token(closing_bracket(word));
        if (reads_swizzle(next, &unused))
            return true;
        if (!token_is_one_of(next, ". [") && !(token_is(next, "(") && token_is_name(word)))
            return false;
        word = token_is(next, ".") ? next_token(next) : next;
    }
}

static void add_indices(text *out, const int *indices, size_t count) {
    text_printf(out, ", int%zu", count);
    for (size_t k = 0; k < count; k++)
        text_printf(out, "%s%d", k == 0 ? "(" : ", ", indices[k]);
    text_add(out, ")");
}

void hlsl_call_for_swizzles(const char *source, text *out) {
    rewriter r = {source, out};
    token previous = {source, 0};
    for (token word = next_token(previous); word.length; previous = word, word = next_token(word)) {
        swizzle found;
        if (leads_to_swizzle(previous, word)) {
            rewrite(&r, word.at, 0, " wg_pick(");
        } else if (reads_swizzle(word, &found)) {
            word = next_token(word);
            rewrite(&r, next_token(previous).at, 1, "");
            rewrite(&r, word.at, word.length, "");
            add_indices(out, found.rows, found.count);
            add_indices(out, found.columns, found.count);
            text_add(out, ")");
        }
    }
    text_add(out, r.copied);
}

void hlsl_correct_matrix_casts(const char *source, text *out) {
    rewriter r = {source, out};
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word)) {
        if (!is_matrix_type(word) || !token_is(next_token(word), ")"))
            continue;
        token number = next_token(next_token(word));
        number = token_is(number, "-") ? next_token(number) : number;
        if (number.length && strspn(number.at, "0123456789") == number.length &&
            number.at[number.length] != '.')
            rewrite(&r, number.at + number.length, 0, ".0");
    }
    text_add(out, r.copied);
}
