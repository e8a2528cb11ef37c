// Options with their values as text, on the way from a scene file or a command line into a scene.
#pragma once

#include "scene/options/option.h"

typedef struct assignment {
    const option *option;
    const char *value;
    unsigned line;  // of the file
    size_t section; // 0 before any object; then one for each, counted from 1
} assignment;

// Start from {0}. It is a LIST with more fields.
typedef struct assignment_list {
    const char *path; // of the file; NULL for a command line
    assignment *items;
    size_t count, capacity;
    bool failed;
    size_t sections; // the highest in use
} assignment_list;

#define FOR_EACH_ASSIGNMENT(item, list)                                                                      \
    for (const assignment *(item) = (list)->items; (item) && (item) < (list)->items + (list)->count; (item)++)

wg_status assignment_add(assignment_list *list, assignment added, wg_error *error);
void assignments_free(assignment_list *list);

// Says in the error, if `status` is one, where the assignment was made. Returns `status`.
wg_status assignment_cite(const assignment_list *list, const assignment *item, wg_status status,
                          wg_error *error);
