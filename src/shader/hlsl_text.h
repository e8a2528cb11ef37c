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

// glslang makes invalid SPIR-V for a function that takes an RWStructuredBuffer. This rewrites preprocessed
// text so that each such function has a copy for each buffer that it is given, and uses that buffer by name.
wg_status hlsl_bind_buffer_parameters(const char *source, text *out, wg_error *error);
