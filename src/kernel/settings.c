#include "kernel/settings.h"

#include "core/scalar.h"
#include "shader/spirv/reflect.h"

#include <stdlib.h>
#include <string.h>

static size_t count_values(const char *value) {
    size_t count = 1;
    for (; *value; value++)
        count += *value == ',';
    return count;
}

// An array may be given in part, by whole elements.
static wg_status check_count(const shader_variable *variable, size_t given, wg_error *error) {
    const size_t most = variable->count * variable->component_count;
    if (given <= most && given % variable->component_count == 0)
        return WG_OK;
    if (variable->is_array)
        return fail_input(error,
                          "a %s[%zu] takes up to %zu numbers, %zu for each element, but %zu were given",
                          variable->type, variable->count, most, variable->component_count, given);
    return fail_input(error, "a %s takes %zu number%s, not %zu%s", variable->type, most, most == 1 ? "" : "s",
                      given, most == 1 ? " (write decimals with a point)" : "");
}

// Brackets around a vector are allowed. Without a `block`, this only checks.
static wg_status parse_values(const shader_variable *variable, const char *value, uint8_t *block,
                              wg_error *error) {
    const size_t given = count_values(value);
    TRY(check_count(variable, given, error));
    for (size_t k = 0; k < given; k++) {
        value += strspn(value, " \t([");
        size_t length = strcspn(value, ",");
        const char *next = value + length + (value[length] == ',');
        while (length > 0 && strchr(" \t)]", value[length - 1]))
            length--;
        char number[400];
        if (c_snprintf(number, sizeof number, "%.*s", (int)length, value) >= (int)sizeof number)
            return fail_input(error, "'%.40s...' is too long for a number", value);
        const size_t element = k / variable->component_count, component = k % variable->component_count;
        const size_t offset = variable->offset + element * variable->stride + variable->offsets[component];
        uint8_t unused[sizeof(double)];
        TRY(scalar_parse(variable->scalars[component], number, block ? block + offset : unused, error));
        value = next;
    }
    return WG_OK;
}

// Changing the default in the module lets reflection see the group size and array lengths that follow.
static wg_status specialise(spirv *module, const shader_variable *variable, const char *value,
                            wg_error *error) {
    uint32_t bits[2] = {0};
    TRY(parse_values(variable, value, (uint8_t *)bits, error));
    SPIRV_EACH(it, module) {
        if (it->op != SpvOpDecorate || it->words[2] != SpvDecorationSpecId ||
            it->words[3] != variable->member)
            continue;
        spirv_instruction *constant = &module->instructions[module->definitions[it->words[1]]];
        if (constant->op == SpvOpSpecConstant) {
            memcpy(constant->words + 3, bits, (constant->length - 3) * sizeof *bits);
        } else {
            constant->op = bits[0] ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
            constant->words[0] = constant->length << 16 | constant->op;
        }
    }
    return WG_OK;
}

static wg_status name_variable_in_error(wg_status status, const shader_variable *variable, wg_error *error) {
    if (status != WG_OK)
        error_prefix(error, "cannot set '%s': ", variable->name);
    return status;
}

wg_status uniform_parse(const shader_variable *variable, const char *value, uint8_t *block, wg_error *error) {
    return name_variable_in_error(parse_values(variable, value, block, error), variable, error);
}

void uniform_store(const shader_variable *variable, const double values[4], uint8_t *block) {
    for (size_t k = 0; k < variable->component_count; k++)
        (void)scalar_store(variable->scalars[k],
                           scalar_is_real(variable->scalars[k]) ? values[k] : floor(values[k]),
                           block + variable->offset + variable->offsets[k], NULL);
}

void uniform_store_time(const shader_variable *variable, double time, uint8_t *block) {
    const double unity[] = {time * (1.0 / 20), time, 2 * time, 3 * time}, plain[] = {time, time, time, time};
    uniform_store(variable, variable->component_count == 4 ? unity : plain, block);
}

static wg_status apply_constants(wg_kernel *kernel, size_t first_new, wg_error *error) {
    bool changed = false;
    for (size_t k = first_new; k < kernel->settings.count; k += 2) {
        size_t index = 0;
        TRY(kernel_find_uniform(kernel, kernel->settings.names[k], &index, error));
        const shader_variable *variable = &kernel->interface.variables[index];
        if (variable->kind != WG_VARIABLE_SPECIALIZATION)
            continue;
        TRY(name_variable_in_error(
            specialise(&kernel->shader.module, variable, kernel->settings.names[k + 1], error), variable,
            error));
        changed = true;
    }
    if (!changed)
        return WG_OK;
    shader_interface_free(&kernel->interface);
    return shader_reflect(&kernel->shader.module, &kernel->shader.declared, &kernel->interface, error);
}

static wg_status allocate_blocks(wg_kernel *kernel, wg_error *error) {
    kernel->is_set = calloc(kernel->interface.variable_count + 1, sizeof *kernel->is_set);
    if (!kernel->is_set)
        return fail_memory(error);
    for (size_t k = 0; k < kernel->interface.resource_count; k++) {
        const shader_resource *resource = &kernel->interface.resources[k];
        if (resource->kind != RESOURCE_UNIFORMS && resource->kind != RESOURCE_PUSH_CONSTANTS)
            continue;
        kernel->blocks[k] = calloc(1, resource->size);
        if (!kernel->blocks[k])
            return fail_memory(error);
    }
    return WG_OK;
}

wg_status kernel_apply_settings(wg_kernel *kernel, size_t first_new, const wg_notes *notes, wg_error *error) {
    TRY(shader_reflect(&kernel->shader.module, &kernel->shader.declared, &kernel->interface, error));
    TRY(apply_constants(kernel, first_new, error));
    TRY(allocate_blocks(kernel, error));
    for (size_t k = 0; k < kernel->settings.count; k += 2) {
        size_t index = 0;
        TRY(kernel_find_uniform(kernel, kernel->settings.names[k], &index, error));
        const shader_variable *variable = &kernel->interface.variables[index];
        kernel->is_set[index] = true;
        if (!variable->used && k >= first_new)
            note(notes, "%s does not use '%s', so setting it changes nothing", kernel_entry(kernel),
                 variable->name);
        if (variable->kind != WG_VARIABLE_UNIFORM && variable->kind != WG_VARIABLE_PUSH_CONSTANT)
            continue;
        uint8_t *block = variable->used ? kernel->blocks[variable->resource] : NULL;
        TRY(uniform_parse(variable, kernel->settings.names[k + 1], block, error));
    }
    return WG_OK;
}

void note_zero_uniforms(const text *names, size_t count, const wg_notes *notes) {
    if (count > 0)
        note(notes, "%s %s not set, and so zero; set a value by name", text_string(names),
             count == 1 ? "is" : "are");
}

bool kernel_note_initialiser(const wg_kernel *kernel, const char *name, const wg_notes *notes) {
    if (!name_list_has(&kernel->shader.initialised, name))
        return false;
    note(notes, "the initialiser of '%s' is ignored, as in Unity; write 'static const' to make it a constant",
         name);
    return true;
}

void kernel_note_unset(const wg_kernel *kernel, const wg_notes *notes) {
    text names = {0};
    size_t count = 0;
    for (size_t k = 0; k < kernel->interface.variable_count; k++) {
        const shader_variable *variable = &kernel->interface.variables[k];
        if (kernel_is_uniform(variable) && variable->kind != WG_VARIABLE_SPECIALIZATION && variable->used &&
            !kernel->is_set[k]) {
            text_printf(&names, "%s'%s'", count++ ? ", " : "", variable->name);
            (void)kernel_note_initialiser(kernel, variable->name, notes);
        }
    }
    note_zero_uniforms(&names, count, notes);
    text_free(&names);
}

void kernel_set_automatically(automatic_settings *settings, const wg_kernel *kernel, const char *name,
                              double first, double second) {
    const shader_variable *variable = kernel_unset_uniform(kernel, name);
    if (!variable || settings->count == MAX_AUTOMATIC_SETTINGS)
        return;
    char number[NUMBER_TEXT_SIZE], *values = settings->values[settings->count];
    for (size_t k = 0, length = 0; k < variable->component_count; k++)
        length += (size_t)c_snprintf(values + length, sizeof settings->values[0] - length, "%s%s",
                                     k ? "," : "", number_format(k % 2 ? second : first, number));
    const char *qualified_name = variable->aliases[1];
    settings->items[settings->count++] =
        (wg_setting){qualified_name ? qualified_name : variable->name, values};
}
