// Naming the parts of a scene, for people and in messages.
#include "scene/scene.h"

#include "core/names.h"
#include "core/number.h"

#include <stdlib.h>

static bool is_name_taken(const scene *scene, const char *name, size_t by_other_than) {
    for (size_t k = 0; k < scene->object_count; k++) {
        const object *other = &scene->objects[k];
        const char *taken = other->name ? other->name : other->function;
        if (k != by_other_than && taken && strcmp(taken, name) == 0)
            return true;
    }
    return false;
}

const char *scene_object_name(const scene *scene, size_t index, char spare[OBJECT_NAME_SIZE]) {
    const object *named = &scene->objects[index];
    if (named->name)
        return named->name;
    if (named->function && !is_name_taken(scene, named->function, index))
        return named->function;
    c_snprintf(spare, OBJECT_NAME_SIZE, "object %zu", index + 1);
    for (unsigned copy = 2; is_name_taken(scene, spare, index); copy++)
        c_snprintf(spare, OBJECT_NAME_SIZE, "object %zu (%u)", index + 1, copy);
    return spare;
}

wg_status scene_find_name(const scene *scene, const char *name, size_t *index, wg_error *error) {
    char spare[WG_MAX_OBJECTS][OBJECT_NAME_SIZE];
    const char *names[WG_MAX_OBJECTS];
    for (*index = 0; *index < scene->object_count; ++*index) {
        names[*index] = scene_object_name(scene, *index, spare[*index]);
        if (strcmp(names[*index], name) == 0)
            return WG_OK;
    }
    return names_find("object", name, names, scene->object_count, index, error);
}

wg_status scene_find_object(const scene *scene, const char *name, size_t *index, wg_error *error) {
    const wg_status status = scene_find_name(scene, name, index, error);
    double number = 0;
    if (status == WG_OK || !number_parse(name, &number))
        return status;
    if (number < 1 || number > (double)scene->object_count || number != (double)(size_t)number)
        return fail_input(error, "there is no object %.40s: the scene has %zu, counted from 1", name,
                          scene->object_count);
    *index = (size_t)number - 1;
    return WG_OK;
}

// The line of a formula that a message names, or 1.
static unsigned long line_named_in(const char *message) {
    const char *named = strstr(message, " (line ");
    const bool is_in_first_line = named && named < message + strcspn(message, "\n");
    return is_in_first_line ? strtoul(named + strlen(" (line "), NULL, 10) : 1;
}

void scene_cite(const scene *scene, const char *value, wg_error *error) {
    const citation *found = scene->citations;
    while (found && !(value && strcmp(found->value, value) == 0))
        found = found->next;
    if (!found || !error)
        return;
    const unsigned *line = found->lines;
    for (unsigned long wanted = line_named_in(error->message); wanted > 1 && line[1]; wanted--)
        line++;
    error_prefix(error, "%s:%u: ", scene->path, *line);
}

void scene_explain_sections(const scene *scene, wg_error *error) {
    if (scene->has_idle_sections && error && error->status == WG_BAD_INPUT)
        error_set(error, WG_BAD_INPUT, "%s\n" SECTIONS_ADVICE, error->message);
}
