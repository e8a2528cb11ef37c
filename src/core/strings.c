#include "core/strings.h"

#include <stdlib.h>
#include <string.h>

char *string_copy(const char *string) {
    return string_copy_start(string, strlen(string));
}

char *string_copy_start(const char *string, size_t length) {
    length = string_length_within(string, length);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, string, length) : NULL;
}

size_t string_length_within(const char *string, size_t limit) {
    size_t length = 0;
    while (length < limit && string[length])
        length++;
    return length;
}

char *string_split(char **rest, char separator) {
    char *first = *rest;
    char *end = first ? strchr(first, separator) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return first;
}

bool caseless_starts_with(const char *string, const char *start) {
    for (; *start; string++, start++)
        if (lower_case(*string) != lower_case(*start))
            return false;
    return true;
}

bool caseless_equal(const char *a, const char *b) {
    return caseless_starts_with(a, b) && a[strlen(b)] == '\0';
}

bool caseless_contains(const char *string, const char *part) {
    while (!caseless_starts_with(string, part))
        if (*string++ == '\0')
            return false;
    return true;
}
