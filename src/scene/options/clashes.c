#include "scene/options/clashes.h"

#include <string.h>

// "NAME = ..." or "NAME(...) = ...", up to the next of its kind.
typedef struct statement {
    const char *start;
    size_t length, name_length;
} statement;

// False at the end of the text.
static bool next_statement(const char **rest, statement *found) {
    const char *start = *rest + strspn(*rest, " \t\n;");
    *found = (statement){start, strcspn(start, "\n;#"), strcspn(start, " \t(=\n;#")};
    *rest = start + found->length;
    *rest += **rest == '#' ? strcspn(*rest, "\n") : 0;
    return *start != '\0';
}

static bool clashes_with(const statement *given, const char *value) {
    for (statement other; next_statement(&value, &other);)
        if (other.name_length == given->name_length &&
            memcmp(other.start, given->start, given->name_length) == 0)
            return other.length != given->length || memcmp(other.start, given->start, given->length) != 0;
    return false;
}

static bool gives_names(const assignment *item) {
    return item->option->type == &value_param || item->option->type == &value_statements;
}

static bool clashes_with_earlier(const assignment_list *list, const assignment *item,
                                 const statement *given) {
    for (const assignment *earlier = list->items; earlier < item; earlier++)
        if (earlier->option == item->option && earlier->section != item->section &&
            clashes_with(given, earlier->value))
            return true;
    return false;
}

void note_name_clashes(const assignment_list *list, const wg_notes *notes) {
    FOR_EACH_ASSIGNMENT (item, list) {
        const char *rest = list->sections > 1 && gives_names(item) ? item->value : "";
        for (statement given; next_statement(&rest, &given);) {
            if (given.name_length == 0 || !clashes_with_earlier(list, item, &given))
                continue;
            wg_error remark;
            error_set(&remark, WG_BAD_INPUT,
                      "'%.*s' belongs to the whole scene, so this replaces it for every object. For two, use "
                      "two names.",
                      (int)given.name_length, given.start);
            (void)assignment_cite(list, item, WG_BAD_INPUT, &remark);
            note(notes, "%s", remark.message);
        }
    }
}
