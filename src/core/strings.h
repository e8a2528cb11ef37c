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

bool caseless_equal(const char *a, const char *b);
bool caseless_starts_with(const char *string, const char *start);
bool caseless_contains(const char *string, const char *part);
