#include "kernel/compiled.h"

#include "core/names.h"

#include <string.h>

name_match variable_match(const shader_variable *variable, const char *typed) {
    if (strcmp(variable->name, typed) == 0)
        return SAME_NAME;
    name_match best = names_equal(variable->name, typed) ? LIKE_NAME : NO_MATCH;
    for (size_t k = 0; k < SHADER_ALIASES; k++) {
        if (variable->aliases[k] && strcmp(variable->aliases[k], typed) == 0)
            return SAME_ALIAS;
        if (variable->aliases[k] && best == NO_MATCH && names_equal(variable->aliases[k], typed))
            best = LIKE_ALIAS;
    }
    return best;
}

static bool is_buffer(const shader_variable *variable) {
    return variable->kind == WG_VARIABLE_BUFFER;
}

static wg_status fail_unknown(const shader_interface *interface, bool (*is_kind)(const shader_variable *),
                              const char *kind, const char *typed, wg_error *error) {
    name_list names = {0};
    for (size_t k = 0; k < interface->variable_count; k++)
        if (is_kind(&interface->variables[k]))
            name_list_add(&names, interface->variables[k].name, strlen(interface->variables[k].name));
    size_t index = 0;
    const wg_status status = name_list_find(&names, kind, typed, &index, error);
    name_list_free(&names);
    return status == WG_SYSTEM_ERROR ? WG_SYSTEM_ERROR : WG_BAD_INPUT;
}

static wg_status find_variable(const shader_interface *interface, bool (*is_kind)(const shader_variable *),
                               const char *kind, const char *typed, size_t *index, wg_error *error) {
    name_match best = NO_MATCH;
    const shader_variable *tied = NULL;
    for (size_t k = 0; k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        const bool is_unused_global = variable->kind == WG_VARIABLE_OTHER && !variable->used;
        const name_match found =
            is_kind(variable) || is_unused_global ? variable_match(variable, typed) : NO_MATCH;
        if (found == best)
            tied = variable;
        if (found < best) {
            best = found;
            tied = NULL;
            *index = k;
        }
    }
    if (best == NO_MATCH)
        return fail_unknown(interface, is_kind, kind, typed, error);
    if (!tied)
        return WG_OK;
    const shader_variable *first = &interface->variables[*index];
    const bool alike = strcmp(first->name, tied->name) == 0 && first->aliases[1] && tied->aliases[1];
    return fail_input(error, "the %s '%s' could be '%s' or '%s'", kind, typed,
                      alike ? first->aliases[1] : first->name, alike ? tied->aliases[1] : tied->name);
}

wg_status kernel_find_buffer(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error) {
    return find_variable(&kernel->interface, is_buffer, "buffer", name, index, error);
}

wg_status kernel_find_uniform(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error) {
    return find_variable(&kernel->interface, kernel_is_uniform, "uniform", name, index, error);
}

bool uniform_is_called(const shader_variable *variable, const char *name) {
    const char *dot = strrchr(variable->name, '.');
    return !variable->is_array && variable->component_count <= 4 &&
           names_equal(dot ? dot + 1 : variable->name, name);
}

const shader_variable *kernel_unset_uniform(const wg_kernel *kernel, const char *name) {
    for (size_t k = 0; k < kernel->interface.variable_count; k++) {
        const shader_variable *variable = &kernel->interface.variables[k];
        if (kernel_is_uniform(variable) && variable->used && !kernel->is_set[k] &&
            uniform_is_called(variable, name))
            return variable;
    }
    return NULL;
}
