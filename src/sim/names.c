#include "sim/names.h"

#include "core/names.h"
#include "core/scalar.h"

// A circle of aliases has been refused by now.
const char *alias_target(const sim_program *program, const char *name) {
    for (size_t round = 0; round < program->recipe.lists[RECIPE_ALIAS].count; round++)
        FOR_EACH_PAIR (alias, &program->recipe, RECIPE_ALIAS)
            name = strcmp(alias->name, name) == 0 ? alias->value : name;
    return name;
}

static size_t best_match(const sim_program *program, const char *name) {
    size_t found = NO_RESOURCE;
    name_match best = NO_MATCH;
    for (size_t k = 0; k < program->resources.count; k++) {
        const sim_resource *resource = &program->resources.items[k];
        shader_variable named = {.name = (char *)resource->name};
        if (resource->layout && strcmp(resource->layout->name, resource->name) == 0)
            named = *resource->layout;
        const name_match match = variable_match(&named, name);
        found = match < best ? k : found;
        best = MIN(best, match);
    }
    return found;
}

size_t resource_lookup(const sim_program *program, const char *name) {
    const size_t found = best_match(program, alias_target(program, name));
    const char *dot = strrchr(name, '.');
    if (found != NO_RESOURCE || !dot || strcmp(dot, ".count") != 0)
        return found;
    char list_name[SHADER_NAME_SIZE];
    c_snprintf(list_name, sizeof list_name, "%.*s", (int)(dot - name), name);
    const size_t list = best_match(program, alias_target(program, list_name));
    return list == NO_RESOURCE ? list : program->resources.items[list].counter;
}

wg_status resource_find(const sim_program *program, const char *name, size_t *index, wg_error *error) {
    *index = resource_lookup(program, name);
    if (*index != NO_RESOURCE)
        return WG_OK;
    name_list names = {0};
    FOR_EACH_IN (sim_resource, each, program->resources)
        name_list_add(&names, each->name, strlen(each->name));
    const wg_status status =
        name_list_find(&names, "buffer or image", alias_target(program, name), index, error);
    name_list_free(&names);
    return status == WG_SYSTEM_ERROR ? WG_SYSTEM_ERROR : WG_BAD_INPUT;
}

// ---- Fields ----

// The longest start of the text, up to a dot, that names a resource. `rest` gets what follows the dot.
static size_t split_field(const sim_program *program, const char *text, const char **rest) {
    char name[SHADER_NAME_SIZE];
    c_snprintf(name, sizeof name, "%s", text);
    for (char *dot = name + strlen(name); dot; dot = strrchr(name, '.')) {
        *dot = '\0';
        *rest = text + (dot - name) + (text[dot - name] == '.');
        const size_t found = resource_lookup(program, name);
        if (found != NO_RESOURCE)
            return found;
    }
    return NO_RESOURCE;
}

bool field_is_named(const sim_program *program, const char *text) {
    const char *rest = NULL;
    return split_field(program, text, &rest) != NO_RESOURCE;
}

static size_t member_count(const sim_resource *resource) {
    return resource->is_image ? 0 : resource->layout->part_count;
}

// The member with the longest name that starts the text; NULL if none does.
static const shader_part *match_member(const sim_resource *resource, const char **text) {
    const shader_part *found = NULL;
    for (size_t k = 0; k < member_count(resource); k++) {
        const shader_part *part = &resource->layout->parts[k];
        const size_t length = strlen(part->name);
        if (strncmp(*text, part->name, length) == 0 && strchr(".", (*text)[length]) &&
            (!found || length > strlen(found->name)))
            found = part;
    }
    if (found)
        *text += strlen(found->name) + ((*text)[strlen(found->name)] == '.');
    return found;
}

static bool swizzle(const char *letters, size_t first, size_t count, sim_field *field) {
    static const char names[] = "xyzwrgba";
    field->count = strlen(letters);
    for (size_t k = 0; k < field->count; k++) {
        const char *letter = strchr(names, letters[k]);
        if (k == 4 || !letter || (size_t)(letter - names) % 4 >= count)
            return false;
        field->components[k] = first + (size_t)(letter - names) % 4;
    }
    return true;
}

static wg_status fail_member(const sim_resource *resource, const char *typed, wg_error *error) {
    text names = {0};
    for (size_t k = 0; k < member_count(resource); k++)
        text_printf(&names, "%s%s", k ? ", " : "", resource->layout->parts[k].name);
    for (size_t k = 0; member_count(resource) == 0 && k < MIN(resource->component_count, 4); k++)
        text_printf(&names, "%s%c", k ? ", " : "", "xyzw"[k]);
    error_set(error, WG_BAD_INPUT, "'%.200s' is not a member of the %s '%s', which has: %s", typed,
              resource->type, resource->name, text_string(&names));
    text_free(&names);
    return WG_BAD_INPUT;
}

wg_status field_find(const sim_program *program, const char *text, sim_field *field, wg_error *error) {
    const char *rest = NULL;
    *field = (sim_field){.resource = split_field(program, text, &rest)};
    if (field->resource == NO_RESOURCE) {
        char name[SHADER_NAME_SIZE];
        c_snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "."), text);
        (void)resource_find(program, name, &field->resource, error);
        return WG_BAD_INPUT;
    }
    const sim_resource *resource = &program->resources.items[field->resource];
    const char *typed = rest;
    const shader_part *member = match_member(resource, &rest);
    const size_t first = member ? member->first : 0,
                 count = member ? member->count : resource->component_count;
    field->is_struct = !member && member_count(resource) > 1;
    if (*rest)
        return !field->is_struct && swizzle(rest, first, count, field) ? WG_OK
                                                                       : fail_member(resource, typed, error);
    if (count > FIELD_MAX_COMPONENTS)
        return fail_input(error,
                          "'%.200s' has %zu numbers in each element, past the limit of %d: name a member",
                          text, count, FIELD_MAX_COMPONENTS);
    for (; field->count < count; field->count++)
        field->components[field->count] = first + field->count;
    return WG_OK;
}

size_t resource_packed_offset(const sim_resource *resource, size_t component) {
    size_t offset = 0;
    for (size_t k = 0; k < component; k++)
        offset += scalar_size(resource->scalars[k]);
    return offset;
}

const char *resource_extent(const sim_resource *resource, char out[EXTENT_TEXT_SIZE]) {
    for (size_t axis = 0, length = 0; axis < resource->axes; axis++)
        length += (size_t)c_snprintf(out + length, EXTENT_TEXT_SIZE - length, "%s%u", axis ? "x" : "",
                                     resource->size[axis]);
    return out;
}

size_t resource_span(const sim_resource *resource) {
    if (resource->is_image)
        return resource->count * resource->format->channels * resource->format->channel_bytes;
    const shader_variable *layout = resource->layout;
    size_t span = resource->count * layout->stride;
    for (size_t k = 0; !layout->is_array && k < layout->component_count; k++)
        span = MAX(span, layout->offsets[k] + scalar_size(layout->scalars[k]));
    return span;
}
