// Just enough reading of HLSL to find names in it. Comments must be gone already.
#pragma once

#include "shader/name_list.h"

#include <ctype.h>
#include <string.h>

// A name, a number, a string or one other character. Its length is 0 at the end of the text.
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
    if (*at == '"') {
        length = 1 + strcspn(at + 1, "\"\n");
        length += at[length] == '"';
    }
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
