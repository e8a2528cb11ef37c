// The second half of reading a scene file: what its version makes of sections, and values of several lines.
#include "scene/file/read.h"

#include "os/path.h"
#include "scene/file/paths.h"
#include "scene/options/clashes.h"

#include <stdlib.h>

// In version 1 sections mean nothing. Says whether several give an object each.
static bool drop_sections(assignment_list *lines) {
    size_t kept = 0;
    size_t sources = 0;
    size_t last_section = 0;
    size_t last_source = 0;
    for (size_t k = 0; k < lines->count; k++) {
        assignment line = lines->items[k];
        if ((line.option->traits & OPTION_SOURCE) && line.section != last_source) {
            sources++;
            last_source = line.section;
        }
        const bool is_heading = line.section != last_section;
        last_section = line.section;
        line.section = 0;
        if (!is_heading)
            lines->items[kept++] = line;
    }
    lines->count = kept;
    lines->sections = 0;
    return sources > 1;
}

static size_t count_lines(const char *value) {
    size_t count = 1;
    for (; *value; value++)
        count += *value == '\n';
    return count;
}

// Whether two lines of the file are parts of one value.
static bool is_same_value(const assignment *first, const assignment *other) {
    if (!(first->option->traits & OPTION_LINES))
        return first == other;
    return first->option == other->option &&
           (first->section == other->section || first->option->group != GROUP_OBJECT);
}

// Joins the lines from `first` on that make one value, takes the others out, and notes where each stood.
static wg_status join_value(assignment_list *lines, assignment *first, pool *pool, scene_keys *keys,
                            wg_error *error) {
    assignment *end = first->option->traits & OPTION_LINES ? lines->items + lines->count : first + 1;
    text value = {0};
    for (const assignment *line = first; line < end; line++)
        if (is_same_value(first, line))
            text_printf(&value, "%s%s", line == first ? "" : "\n", line->value);
    citation *cited = pool_allocate(pool, sizeof *cited);
    unsigned *numbers = pool_allocate(pool, (count_lines(text_string(&value)) + 1) * sizeof *numbers);
    const char *joined = value.failed ? NULL : pool_keep(pool, text_string(&value));
    text_free(&value);
    if (!cited || !numbers || !joined)
        return fail_memory(error);
    *cited = (citation){joined, numbers, keys->citations};
    keys->citations = cited;
    for (assignment *line = first; line < end; line++) {
        if (!is_same_value(first, line))
            continue;
        for (size_t k = count_lines(line->value); k > 0; k--)
            *numbers++ = line->line;
        line->option = line == first ? line->option : NULL;
    }
    first->value = joined;
    return WG_OK;
}

static wg_status place_beside(const char *scene_path, assignment *line, pool *pool, wg_error *error) {
    const char *name = path_in_value(line->option, line->value);
    if (!name)
        return WG_OK;
    char *path = path_beside(scene_path, name);
    text value = {.failed = !path};
    text_printf(&value, "%.*s%s", (int)(name - line->value), line->value, path ? path : "");
    line->value = value.failed ? NULL : pool_keep(pool, text_string(&value));
    text_free(&value);
    free(path);
    return line->value ? WG_OK : fail_memory(error);
}

static wg_status gather_keys(assignment_list *lines, pool *pool, scene_keys *keys, wg_error *error) {
    if (lines->sections > WG_MAX_OBJECTS)
        return fail_input(error, "%s: its %zu sections pass the limit of %u objects", keys->list.path,
                          lines->sections, WG_MAX_OBJECTS);
    for (size_t k = 0; k < lines->count; k++) {
        assignment *line = &lines->items[k];
        if (!line->option)
            continue;
        if (line->option->traits & OPTION_FORMULA)
            TRY(join_value(lines, line, pool, keys, error));
        TRY(place_beside(keys->list.path, line, pool, error));
        if (line->section > 0 && line->option->group != GROUP_OBJECT &&
            !(line->option->traits & OPTION_IN_SECTIONS))
            return assignment_cite(
                &keys->list, line,
                fail_input(error, "this key is for the whole scene: move it above the first [section]"),
                error);
        TRY(assignment_add(&keys->list, *line, error));
    }
    return WG_OK;
}

wg_status scene_parse(const scene_text *file, pool *pool, scene_keys *keys, wg_error *error) {
    *keys = (scene_keys){.list.path = file->path};
    assignment_list lines = {0};
    unsigned version = 0;
    wg_status status = scene_read_lines(file, pool, &lines, &version, error);
    if (status == WG_OK && version == 1)
        keys->has_idle_sections = drop_sections(&lines);
    lines.path = file->path;
    if (status == WG_OK)
        note_name_clashes(&lines, file->notes);
    if (status == WG_OK)
        status = gather_keys(&lines, pool, keys, error);
    assignments_free(&lines);
    return status;
}
