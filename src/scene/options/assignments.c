#include "scene/options/assignments.h"

#include "core/number.h"

#include <stdlib.h>

wg_status assignment_add(assignment_list *list, assignment added, wg_error *error) {
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 16;
        assignment *items = realloc(list->items, capacity * sizeof *items);
        if (!items)
            return fail_memory(error);
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = added;
    list->sections = MAX(list->sections, added.section);
    return WG_OK;
}

void assignments_free(assignment_list *list) {
    free(list->items);
    *list = (assignment_list){0};
}

wg_status assignment_cite(const assignment_list *list, const assignment *item, wg_status status,
                          wg_error *error) {
    if (status != WG_OK && list->path)
        error_prefix(error, "%s:%u: %s: ", list->path, item->line, item->option->name);
    else if (status != WG_OK)
        error_prefix(error, "--%s: ", item->option->name);
    return status;
}
