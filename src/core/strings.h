// What C11 lacks for strings. Letter case is that of ASCII, whatever the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The caller frees the copy, which is NULL if memory runs out. The second takes at most `length` bytes.
char *string_copy(const char *string);
char *string_copy_start(const char *string, size_t length);

// The string's length, or `limit` if that is less.
size_t string_length_within(const char *string, size_t limit);

// Ends `*rest` at its first `separator`, and moves it past that, or to NULL if there is none. Returns the old
// `*rest`.
char *string_split(char **rest, char separator);

static inline bool starts_with(const char *string, const char *prefix) {
    while (*prefix && *string == *prefix)
        string++, prefix++;
    return *prefix == '\0';
}

// Unlike those of ctype.h, these ignore the locale.
static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool caseless_equal(const char *a, const char *b);
bool caseless_starts_with(const char *string, const char *start);
bool caseless_contains(const char *string, const char *part);
