#include "sim/uniforms.h"

#include "core/names.h"
#include "core/scalar.h"
#include "kernel/settings.h"
#include "sim/binding.h"

enum { BLOCK_ALIGNMENT = 256 }; // every device can bind a uniform buffer at a multiple of this

// NULL if the kernel has none, though its file may.
static const shader_variable *find_uniform(const wg_kernel *kernel, const char *name) {
    size_t index = 0;
    return kernel_find_uniform(kernel, name, &index, NULL) == WG_OK ? &kernel->interface.variables[index]
                                                                    : NULL;
}

bool uniform_is_constant(const wg_kernel *kernel, const char *name) {
    const shader_variable *variable = find_uniform(kernel, name);
    return variable && variable->kind == WG_VARIABLE_SPECIALIZATION;
}

static bool is_in_block(const shader_variable *variable) {
    return variable->used &&
           (variable->kind == WG_VARIABLE_UNIFORM || variable->kind == WG_VARIABLE_PUSH_CONSTANT);
}

// ---- Those that are filled by name ----

static bool find_source(const shader_variable *variable, uniform_source *source) {
    static const struct {
        const char *name;
        uniform_source source;
    } table[] = {{"time", FROM_TIME},       {"dt", FROM_DT},       {"deltaT", FROM_DT},
                 {"deltaTime", FROM_DT},    {"frame", FROM_FRAME}, {"mouse", FROM_POINTER},
                 {"mousePos", FROM_POINTER}};
    for (size_t k = 0; k < COUNT_OF(table); k++) {
        *source = table[k].source;
        if (uniform_is_called(variable, table[k].name))
            return true;
    }
    return false;
}

static bool store_threads(const sim_pass *pass, const shader_variable *variable, uint8_t *block) {
    const double threads[4] = {pass->threads[0], pass->threads[1], pass->threads[2]};
    const size_t first = uniform_is_called(variable, "height") ? 1 : 0;
    if (!first && !uniform_is_called(variable, "width") && !uniform_is_called(variable, "resolution"))
        return false;
    uniform_store(variable, (const double[]){threads[first], threads[1], threads[2], 0}, block);
    return true;
}

void uniforms_drive(const sim_program *program, uint64_t step, const double pointer[4], uint8_t *uniforms) {
    FOR_EACH_IN (driven_uniform, driven, program->driven) {
        uint8_t *block = uniforms + driven->block_offset;
        const double value = driven->source == FROM_DT ? program->dt : (double)step;
        if (driven->source == FROM_TIME)
            uniform_store_time(driven->variable, (double)step * program->dt, block);
        else
            uniform_store(driven->variable,
                          driven->source == FROM_POINTER ? pointer
                                                         : (const double[]){value, value, value, value},
                          block);
    }
}

bool sim_reads_pointer(const sim_program *program) {
    FOR_EACH_IN (driven_uniform, driven, program->driven)
        if (driven->source == FROM_POINTER)
            return true;
    return false;
}

// ---- Those that are set ----

static const char *own_value(const sim_pass *pass, const shader_variable *variable) {
    for (size_t k = pass->typed.setting_count; k-- > 0;)
        if (find_uniform(pass->kernel, pass->typed.settings[k].name) == variable &&
            !bound_by_setting(pass->kernel, pass->typed.settings[k].name))
            return pass->typed.settings[k].value;
    return NULL;
}

static const char *shared_value(const sim_program *program, const sim_pass *pass,
                                const shader_variable *variable) {
    const char *value = NULL;
    FOR_EACH_PAIR (pair, &program->recipe, RECIPE_SET)
        if (variable_match(variable, pair->name) != NO_MATCH &&
            find_uniform(pass->kernel, pair->name) == variable)
            value = pair->value;
    return value;
}

static void list_as_free(sim_program *program, free_uniform added) {
    FOR_EACH_IN (free_uniform, listed, program->free_uniforms)
        if (strcmp(listed->variable->name, added.variable->name) == 0)
            return;
    LIST_ADD(program->free_uniforms, added);
}

static wg_status fill_variable(sim_program *program, const sim_pass *pass, const shader_variable *variable,
                               wg_error *error) {
    const size_t offset = pass->block_offsets[variable->resource];
    uint8_t *block = program->uniforms + offset;
    const char *own = own_value(pass, variable), *value = own ? own : shared_value(program, pass, variable);
    uniform_source source;
    if (!value && find_source(variable, &source))
        LIST_ADD(program->driven, (driven_uniform){source, variable, offset});
    else if (!own && (value || !store_threads(pass, variable, block)))
        list_as_free(program, (free_uniform){variable, offset, value != NULL});
    return value ? uniform_parse(variable, value, block, error) : WG_OK;
}

static wg_status fill_blocks(sim_program *program, wg_error *error) {
    memset(program->uniforms, 0, program->uniform_bytes);
    program->driven.count = program->free_uniforms.count = 0;
    program->uniform_revision++;
    FOR_EACH_IN (sim_pass, pass, program->passes)
        for (size_t k = 0; pass->kernel && k < pass->kernel->interface.variable_count; k++)
            if (is_in_block(&pass->kernel->interface.variables[k]))
                TRY(pass_blame(
                    pass, fill_variable(program, pass, &pass->kernel->interface.variables[k], error), error));
    return program->driven.failed || program->free_uniforms.failed ? fail_memory(error) : WG_OK;
}

static wg_status fail_unknown_uniform(const sim_program *program, const char *typed, wg_error *error) {
    name_list names = {0};
    FOR_EACH_IN (sim_kernel, each, program->kernels) {
        const shader_interface *interface = &each->kernel->interface;
        for (size_t k = 0; interface->variables && k < interface->variable_count; k++) {
            const char *name = interface->variables[k].name;
            if (kernel_is_uniform(&interface->variables[k]) && !name_list_has(&names, name))
                name_list_add(&names, name, strlen(name));
        }
    }
    if (name_list_find(&names, "uniform", typed, &(size_t){0}, error) == WG_OK)
        error_set(error, WG_BAD_INPUT, "the uniform '%.100s' could be several: spell it as the kernel does",
                  typed);
    name_list_free(&names);
    return WG_BAD_INPUT;
}

// A name must mean something to one of the kernels, and its value must suit all that have it.
static wg_status check_setting(const sim_program *program, wg_setting setting, bool *is_used,
                               wg_error *error) {
    bool is_known = false;
    FOR_EACH_IN (sim_kernel, each, program->kernels) {
        const shader_variable *variable = find_uniform(each->kernel, setting.name);
        is_known |= variable != NULL;
        *is_used |= variable && variable->used;
        if (variable && is_in_block(variable))
            TRY(uniform_parse(variable, setting.value, NULL, error));
    }
    return is_known ? WG_OK : fail_unknown_uniform(program, setting.name, error);
}

static wg_status check_own_settings(const sim_pass *pass, const wg_notes *notes, wg_error *error) {
    for (size_t k = 0; k < pass->typed.setting_count; k++) {
        const char *name = pass->typed.settings[k].name;
        size_t index = 0;
        if (bound_by_setting(pass->kernel, name))
            continue;
        TRY(kernel_find_uniform(pass->kernel, name, &index, error));
        if (!pass->kernel->interface.variables[index].used)
            note(notes, "the pass '%s' does not use '%s', so setting it changes nothing", pass->typed.text,
                 name);
    }
    return WG_OK;
}

static void note_unset(const sim_program *program, const wg_notes *notes) {
    text names = {0};
    size_t count = 0;
    FOR_EACH_IN (free_uniform, each, program->free_uniforms) {
        if (each->is_set)
            continue;
        text_printf(&names, "%s'%s'", count++ ? ", " : "", each->variable->name);
        FOR_EACH_IN (sim_kernel, loaded, program->kernels)
            if (kernel_note_initialiser(loaded->kernel, each->variable->name, notes))
                break;
    }
    note_zero_uniforms(&names, count, notes);
    text_free(&names);
}

static void place_blocks(sim_program *program, sim_pass *pass) {
    for (size_t k = 0; k < pass->kernel->interface.resource_count; k++) {
        const shader_resource *block = &pass->kernel->interface.resources[k];
        pass->block_offsets[k] = program->uniform_bytes;
        if (block->kind == RESOURCE_UNIFORMS || block->kind == RESOURCE_PUSH_CONSTANTS)
            program->uniform_bytes += (block->size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    }
}

wg_status uniforms_lay_out(sim_program *program, const wg_notes *notes, wg_error *error) {
    FOR_EACH_PAIR (pair, &program->recipe, RECIPE_SET) {
        bool is_used = pair->is_pragma;
        TRY(check_setting(program, (wg_setting){pair->name, pair->value}, &is_used, error));
        note(is_used ? NULL : notes, "no pass uses '%s', so setting it changes nothing", pair->name);
    }
    FOR_EACH_IN (sim_pass, pass, program->passes) {
        if (!pass->kernel)
            continue;
        TRY(pass_blame(pass, check_own_settings(pass, notes, error), error));
        place_blocks(program, pass);
    }
    program->uniforms = malloc(program->uniform_bytes + 1);
    if (!program->uniforms)
        return fail_memory(error);
    TRY(fill_blocks(program, error));
    note_unset(program, notes);
    return WG_OK;
}

bool uniforms_can_set(const sim_program *program, const char *name) {
    FOR_EACH_IN (sim_kernel, each, program->kernels)
        if (uniform_is_constant(each->kernel, name))
            return false;
    return true;
}

wg_status uniforms_set(sim_program *program, wg_setting setting, wg_error *error) {
    if (!uniforms_can_set(program, setting.name))
        return fail_input(
            error, "'%.100s' is a specialisation constant, which is fixed once the passes are compiled",
            setting.name);
    TRY(check_setting(program, setting, &(bool){false}, error));
    TRY(recipe_put(&program->recipe, RECIPE_SET, (recipe_pair){setting.name, setting.value, false}, error));
    return fill_blocks(program, error);
}

bool sim_uniform_at(const sim_program *program, size_t index, sim_uniform *uniform) {
    FOR_EACH_IN (free_uniform, each, program->free_uniforms) {
        const shader_variable *variable = each->variable;
        if (variable->is_array || variable->component_count > 4 || index-- > 0)
            continue;
        *uniform = (sim_uniform){variable->name, variable->component_count,
                                 .is_integer = !scalar_is_real(variable->scalars[0])};
        for (size_t k = 0; k < variable->component_count; k++)
            uniform->values[k] =
                scalar_load(variable->scalars[k],
                            program->uniforms + each->block_offset + variable->offset + variable->offsets[k]);
        return true;
    }
    return false;
}
