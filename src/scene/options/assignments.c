#include "scene/options/assignments.h"

#include "core/list.h"
#include "core/number.h"

#include <stdlib.h>

wg_status assignment_add(assignment_list *list, assignment added, wg_error *error) {
    LIST_ADD(*list, added);
    if (list->failed)
        return fail_memory(error);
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
