#include "kernel/kernel.h"

#include "core/names.h"
#include "kernel/support.h"

#include <stdlib.h>
#include <string.h>

static wg_status add_settings(wg_kernel *kernel, const wg_setting *settings, size_t count,
                              const wg_notes *notes, wg_error *error) {
    const size_t first_new = kernel->settings.count;
    for (size_t k = 0; k < count; k++) {
        if (!settings || !settings[k].name || !settings[k].value)
            return fail_input(error, "a setting needs a name and a value");
        name_list_add(&kernel->settings, settings[k].name, strlen(settings[k].name));
        name_list_add(&kernel->settings, settings[k].value, strlen(settings[k].value));
    }
    TRY(name_list_check(&kernel->settings, error));
    return kernel_apply_settings(kernel, first_new, notes, error);
}

static wg_status build_loaded(wg_kernel *kernel, const wg_kernel_desc *desc, wg_error *error) {
    TRY(user_shader_load(desc, &kernel->shader, error));
    wg_status status = support_check_module(&kernel->shader.module, NULL, error);
    if (status == WG_OK)
        status = add_settings(kernel, desc->settings, desc->setting_count, &desc->notes, error);
    if (status != WG_OK)
        error_prefix(error, "%s: ", desc->path);
    return status;
}

static wg_status build_derived(wg_kernel *kernel, const wg_kernel *base, wg_error *error) {
    for (size_t k = 0; k < base->settings.count; k++)
        name_list_add(&kernel->settings, base->settings.names[k], strlen(base->settings.names[k]));
    return user_shader_copy(&base->shader, &kernel->shader, error);
}

static wg_status keep_if_built(wg_status status, wg_kernel **kernel) {
    if (status != WG_OK) {
        kernel_destroy(*kernel);
        *kernel = NULL;
    }
    return status;
}

wg_status kernel_load(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error) {
    *kernel = calloc(1, sizeof **kernel);
    if (!*kernel)
        return fail_memory(error);
    return keep_if_built(build_loaded(*kernel, desc, error), kernel);
}

wg_status kernel_derive(const wg_kernel *base, const wg_setting *settings, size_t count,
                        const wg_notes *notes, wg_kernel **kernel, wg_error *error) {
    *kernel = calloc(1, sizeof **kernel);
    if (!*kernel)
        return fail_memory(error);
    TRY(keep_if_built(build_derived(*kernel, base, error), kernel));
    return keep_if_built(add_settings(*kernel, settings, count, notes, error), kernel);
}

void kernel_destroy(wg_kernel *kernel) {
    if (!kernel)
        return;
    user_shader_free(&kernel->shader);
    shader_interface_free(&kernel->interface);
    name_list_free(&kernel->settings);
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++)
        free(kernel->blocks[k]);
    free(kernel->is_set);
    free(kernel);
}

// ---- Finding variables by name ----

typedef enum match { SAME_NAME, SAME_ALIAS, LIKE_NAME, LIKE_ALIAS, NO_MATCH } match;

static match match_of(const shader_variable *variable, const char *typed) {
    if (strcmp(variable->name, typed) == 0)
        return SAME_NAME;
    match best = names_equal(variable->name, typed) ? LIKE_NAME : NO_MATCH;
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

static wg_status find(const shader_interface *interface, bool (*is_kind)(const shader_variable *),
                      const char *kind, const char *typed, size_t *index, wg_error *error) {
    match best = NO_MATCH;
    const shader_variable *rival = NULL;
    for (size_t k = 0; k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        const bool was_dropped = variable->kind == WG_VARIABLE_OTHER && !variable->used;
        const match found = is_kind(variable) || was_dropped ? match_of(variable, typed) : NO_MATCH;
        if (found == best)
            rival = variable;
        if (found < best) {
            best = found;
            rival = NULL;
            *index = k;
        }
    }
    if (best == NO_MATCH)
        return fail_unknown(interface, is_kind, kind, typed, error);
    if (!rival)
        return WG_OK;
    const shader_variable *first = &interface->variables[*index];
    const bool alike = strcmp(first->name, rival->name) == 0 && first->aliases[1] && rival->aliases[1];
    return fail_input(error, "the %s '%s' could be '%s' or '%s'", kind, typed,
                      alike ? first->aliases[1] : first->name, alike ? rival->aliases[1] : rival->name);
}

wg_status kernel_find_buffer(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error) {
    return find(&kernel->interface, is_buffer, "buffer", name, index, error);
}

wg_status kernel_find_uniform(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error) {
    return find(&kernel->interface, kernel_is_uniform, "uniform", name, index, error);
}

const shader_variable *kernel_open_uniform(const wg_kernel *kernel, const char *name) {
    for (size_t k = 0; k < kernel->interface.variable_count; k++) {
        const shader_variable *variable = &kernel->interface.variables[k];
        const char *dot = strrchr(variable->name, '.');
        if (kernel_is_uniform(variable) && variable->used && !variable->is_array && !kernel->is_set[k] &&
            variable->component_count <= 4 && names_equal(dot ? dot + 1 : variable->name, name))
            return variable;
    }
    return NULL;
}
