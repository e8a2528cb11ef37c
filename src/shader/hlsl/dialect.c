// What Unity's compiler reads differently from glslang, word by word.
#include "shader/hlsl/repairs.h"

#include "core/names.h"

#include <stdlib.h>

// The value of an integer literal without a suffix; 0 for any other token.
static unsigned long long plain_integer(token previous, token word) {
    const bool is_part_of_real = *previous.at == '.' || word.at[word.length] == '.';
    char *end = NULL;
    const unsigned long long value = isdigit((unsigned char)*word.at) ? strtoull(word.at, &end, 0) : 0;
    return end == word.at + word.length && !is_part_of_real ? value : 0;
}

// A literal that 32 bits cannot hold can only be meant as a real number. One that an int cannot is unsigned.
static void correct_literal(rewriter *r, token previous, token word, bool is_negated) {
    const unsigned long long value = plain_integer(previous, word);
    if (value <= INT32_MAX + (unsigned long long)is_negated)
        return;
    const bool is_decimal = *word.at != '0';
    if (value <= UINT32_MAX && !(is_negated && is_decimal))
        rewrite(r, word.at + word.length, 0, "u");
    else if (is_decimal)
        rewrite(r, word.at + word.length, 0, ".0");
}

static void correct_unsigned(rewriter *r, token word) {
    const token next = next_token(word);
    const bool has_int = strncmp(next.at, "int", 3) == 0 && strspn(next.at + 3, "1234x") == next.length - 3;
    rewrite(r, word.at, word.length, has_int ? "" : "uint");
    if (has_int)
        rewrite(r, next.at, 0, "u");
}

void hlsl_correct_words(const char *source, text *out) {
    rewriter r = {source, out};
    token before = token_at(";"), previous = before;
    for (token word = next_token((token){source, 0}); word.length;
         before = previous, previous = word, word = next_token(word)) {
        if (token_is(word, "unsigned"))
            correct_unsigned(&r, word);
        else
            correct_literal(&r, previous, word, token_is(previous, "-") && !ends_operand(before));
    }
    text_add(out, r.copied);
}

// ---- Globals that are const ----

static bool is_named_in(token word, const wg_kernel_desc *desc) {
    char name[128];
    c_snprintf(name, sizeof name, "%.*s", (int)word.length, word.at);
    for (size_t k = 0; desc->settings && k < desc->setting_count; k++)
        if (desc->settings[k].name && names_equal(name, desc->settings[k].name))
            return true;
    return false;
}

// For the declaration whose `const` this is. It may be a function's.
static bool declares_uniform(token word, const wg_kernel_desc *desc) {
    bool has_value = false, is_set = false;
    for (token previous = word; word.length && !token_is(word, ";");
         previous = word, word = next_token(closing_bracket(word))) {
        if (token_is_one_of(word, "static groupshared") || (token_is(word, "{") && !has_value))
            return false;
        has_value |= token_is(word, "=");
        is_set |= token_is_name(word) && !token_is(previous, "=") && strchr("=[", *next_token(word).at) &&
                  is_named_in(word, desc);
    }
    return !has_value || is_set;
}

void hlsl_make_const_uniforms(const char *source, const wg_kernel_desc *desc, text *out) {
    rewriter r = {source, out};
    bool is_private = false, in_cbuffer_head = false;
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word)) {
        is_private = token_is_one_of(word, "static groupshared typedef") ||
                     (is_private && !token_is_one_of(word, "; {"));
        if (token_is(word, "const") && !is_private && declares_uniform(word, desc))
            rewrite(&r, word.at, word.length, "");
        in_cbuffer_head |= token_is(word, "cbuffer");
        if (in_cbuffer_head && token_is(word, "{"))
            in_cbuffer_head = false;
        else
            word = closing_bracket(word);
    }
    text_add(out, r.copied);
}

// ---- Functions that share the entry's name ----

void hlsl_rename_overloads(const char *source, const char *entry, text *out) {
    token kernel = {0};
    size_t count = 0;
    bool has_numthreads = false;
    for (token word = next_token((token){source, 0}); word.length; word = next_token(closing_bracket(word))) {
        has_numthreads = (token_is(word, "[") && token_is(next_token(word), "numthreads")) ||
                         (has_numthreads && !token_is_one_of(word, "; {"));
        if (token_is(word, entry) && token_is(next_token(word), "(")) {
            kernel = has_numthreads ? word : kernel;
            count++;
        }
    }
    rewriter r = {source, out};
    for (token word = next_token((token){source, 0}); count > 1 && kernel.at && word.length;
         word = next_token(word))
        if (token_is(word, entry) && word.at != kernel.at && token_is(next_token(word), "("))
            rewrite(&r, word.at + word.length, 0, "_overload");
    text_add(out, r.copied);
}

// ---- Signs ----

static bool is_sign(token previous, token word) {
    const bool is_doubled = word.at[1] == *word.at || previous.at[0] == *word.at;
    return token_is_one_of(word, "- + ~") && !ends_operand(previous) && !is_doubled;
}

static void copy_with_signs(rewriter *r, token previous, const char *end) {
    for (token word = next_token(previous); word.length && word.at < end;
         previous = word, word = next_token(word)) {
        if (!is_sign(previous, word) || isdigit((unsigned char)*next_token(word).at) ||
            *next_token(word).at == '.')
            continue;
        const token last = end_of_operand(next_token(word));
        rewrite(r, word.at + 1, 0, "(1 * ");
        copy_with_signs(r, word, last.at + last.length);
        rewrite(r, last.at + last.length, 0, ")");
        word = last;
    }
}

void hlsl_promote_under_signs(const char *source, text *out) {
    rewriter r = {source, out};
    copy_with_signs(&r, (token){source, 0}, source + strlen(source));
    text_add(out, r.copied);
}
