#include "shader/spirv/interface.h"

#include "core/strings.h"

#include <stdlib.h>

enum { MAX_VARIABLES = 4096 };

wg_status shader_interface_add(shader_interface *interface, const char *name, const char *type,
                               wg_variable_kind kind, shader_variable **added, wg_error *error) {
    if (interface->variable_count == MAX_VARIABLES)
        return fail_input(error, "it has more than the limit of %d uniforms and buffers", MAX_VARIABLES);
    shader_variable *variables =
        realloc(interface->variables, (interface->variable_count + 1) * sizeof *variables);
    if (!variables)
        return fail_memory(error);
    interface->variables = variables;
    *added = &variables[interface->variable_count++];
    **added = (shader_variable){.name = string_copy(name),
                                .type = string_copy(type),
                                .kind = kind,
                                .resource = (uint32_t)interface->resource_count};
    return (*added)->name && (*added)->type ? WG_OK : fail_memory(error);
}

const shader_resource *shader_resource_of(const shader_interface *interface, uint32_t id) {
    for (size_t k = 0; k < interface->resource_count; k++)
        if (interface->resources[k].id == id)
            return &interface->resources[k];
    return NULL;
}

void shader_interface_free(shader_interface *interface) {
    for (size_t k = 0; k < interface->variable_count; k++) {
        shader_variable *variable = &interface->variables[k];
        for (size_t alias = 0; alias < SHADER_ALIASES; alias++)
            free(variable->aliases[alias]);
        for (size_t part = 0; part < variable->part_count; part++)
            free(variable->parts[part].name);
        free(variable->parts);
        free(variable->name);
        free(variable->type);
        free(variable->scalars);
        free(variable->offsets);
    }
    free(interface->variables);
    *interface = (shader_interface){0};
}
