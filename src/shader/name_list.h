// A list of strings that grows. Start from {0}.
#pragma once

#include "core/text.h"

typedef struct name_list {
    char **names;
    size_t count;
    bool failed; // memory ran out, and a name is missing
} name_list;

void name_list_add(name_list *list, const char *name, size_t length);
bool name_list_has(const name_list *list, const char *name);
wg_status name_list_check(const name_list *list, wg_error *error);

// "a, b, c".
void name_list_join(const name_list *list, text *out);

// An exact match, or else names_find.
wg_status name_list_find(const name_list *list, const char *kind, const char *typed, size_t *index,
                         wg_error *error);

void name_list_free(name_list *list);
