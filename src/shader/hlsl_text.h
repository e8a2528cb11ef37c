// Just enough reading of HLSL to find names in it. Comments must be gone already.
#pragma once

#include "shader/name_list.h"

#include <ctype.h>
#include <string.h>

// A name, a number or one other character. Its length is 0 at the end of the text.
typedef struct token {
    const char *at;
    size_t length;
} token;

static inline bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static inline token token_at(const char *at) {
    at += strspn(at, " \t\n");
    size_t length = 0;
    while (is_name_character(at[length]))
        length++;
    return (token){at, length == 0 && *at ? 1 : length};
}

// Directives are skipped.
static inline token next_token(token previous) {
    token next = token_at(previous.at + previous.length);
    while (*next.at == '#')
        next = token_at(next.at + strcspn(next.at, "\n"));
    return next;
}

static inline bool token_is(token word, const char *spelling) {
    return word.length == strlen(spelling) && strncmp(word.at, spelling, word.length) == 0;
}

static inline int bracket_change(token word) {
    return (strchr("([{", *word.at) != NULL) - (strchr(")]}", *word.at) != NULL);
}

static inline bool same_token(token a, token b) {
    return a.length == b.length && strncmp(a.at, b.at, a.length) == 0;
}

static inline token closing_bracket(token word) {
    for (int depth = bracket_change(word); depth > 0 && word.length; depth += bracket_change(word))
        word = next_token(word);
    return word;
}

// The spellings are separated by spaces.
static inline bool token_is_one_of(token word, const char *spellings) {
    for (token one = token_at(spellings); one.length; one = token_at(one.at + one.length))
        if (same_token(word, one))
            return true;
    return false;
}

static inline bool token_is_name(token word) {
    return is_name_character(*word.at) && !isdigit((unsigned char)*word.at);
}

static inline bool token_is_in(token word, const name_list *list) {
    for (size_t k = 0; k < list->count; k++)
        if (token_is(word, list->names[k]))
            return true;
    return false;
}

// For the word before a declared name.
static inline bool is_type_of_numbers(token type) {
    static const char *const resources[] = {"Texture", "RWTexture",   "Sampler",
                                            "sampler", "ByteAddress", "RWByteAddress"};
    for (size_t k = 0; k < COUNT_OF(resources); k++)
        if (strncmp(type.at, resources[k], strlen(resources[k])) == 0)
            return false;
    return token_is_name(type) && !token_is_one_of(type, "static const groupshared typedef struct cbuffer");
}

// ---- Rewriting ----

// Copies a text from its start to its end, with changes on the way.
typedef struct rewriter {
    const char *copied; // up to here
    text *out;
} rewriter;

// Puts `with` for the `length` characters at `at`, which must lie after all earlier changes.
static inline void rewrite(rewriter *r, const char *at, size_t length, const char *with) {
    text_add_bytes(r->out, r->copied, (size_t)(at - r->copied));
    text_add(r->out, with);
    r->copied = at + length;
}

// Each of these adds preprocessed text to `out`, changed to get round one fault of glslang's.
typedef void hlsl_repair(const char *source, text *out);

// It leaves a `static` global without an initialiser undefined, where HLSL makes it zero; and it takes
// `const static` for a variable.
void hlsl_correct_statics(const char *source, text *out);

// It works out % wrongly wherever it knows both operands. This hides the value of one.
void hlsl_hide_remainders(const char *source, text *out);

// It makes invalid SPIR-V for reading M._m03_m13. This calls wg_pick of matrix_swizzle.hlsl instead.
void hlsl_call_for_swizzles(const char *source, text *out);

// It fills a matrix with rubbish if that is cast from an integer literal.
void hlsl_correct_matrix_casts(const char *source, text *out);

// It refuses to assign to a loose uniform. As in Unity, each thread gets a copy that it may change.
void hlsl_copy_uniforms(const char *source, text *out);

// It makes invalid SPIR-V for a function that takes a buffer. This gives each such function a copy for each
// buffer that it is given, which uses that buffer by name. Line numbers are lost.
void hlsl_bind_buffer_parameters(const char *source, text *out);
