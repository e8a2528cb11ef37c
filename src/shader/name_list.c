#include "shader/name_list.h"

#include "core/names.h"
#include "core/strings.h"

#include <stdlib.h>
#include <string.h>

void name_list_add(name_list *list, const char *name, size_t length) {
    char *copy = string_copy_start(name, length);
    char **names = copy ? realloc(list->names, (list->count + 1) * sizeof *names) : NULL;
    if (!names) {
        free(copy);
        list->failed = true;
        return;
    }
    names[list->count++] = copy;
    list->names = names;
}

static size_t position(const name_list *list, const char *name) {
    size_t index = 0;
    while (index < list->count && strcmp(list->names[index], name) != 0)
        index++;
    return index;
}

bool name_list_has(const name_list *list, const char *name) {
    return position(list, name) < list->count;
}

wg_status name_list_check(const name_list *list, wg_error *error) {
    return list->failed ? fail_memory(error) : WG_OK;
}

void name_list_join(const name_list *list, text *out) {
    for (size_t k = 0; k < list->count; k++)
        text_printf(out, "%s%s", k ? ", " : "", list->names[k]);
}

wg_status name_list_find(const name_list *list, const char *kind, const char *typed, size_t *index,
                         wg_error *error) {
    TRY(name_list_check(list, error));
    *index = position(list, typed);
    if (*index < list->count)
        return WG_OK;
    return names_find(kind, typed, (const char *const *)list->names, list->count, index, error);
}

void name_list_free(name_list *list) {
    for (size_t k = 0; k < list->count; k++)
        free(list->names[k]);
    free(list->names);
    *list = (name_list){0};
}
