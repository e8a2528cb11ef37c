#include "sim/binding.h"

#include "core/scalar.h"
#include "sim/names.h"

static bool holds_state(const shader_variable *variable) {
    return variable->kind == WG_VARIABLE_BUFFER || variable->kind == WG_VARIABLE_IMAGE;
}

const shader_variable *bound_by_setting(const wg_kernel *kernel, const char *name) {
    const shader_variable *found = NULL;
    name_match best = NO_MATCH;
    for (size_t k = 0; k < kernel->interface.variable_count; k++) {
        const shader_variable *variable = &kernel->interface.variables[k];
        const name_match match = variable_match(variable, name);
        found = match < best ? variable : found;
        best = MIN(best, match);
    }
    return found && holds_state(found) ? found : NULL;
}

// HLSL's compiler drops what an entry does not use, but the name is still known.
static bool is_declared(const sim_program *program, const char *name) {
    FOR_EACH_IN (sim_kernel, each, program->kernels)
        for (size_t k = 0; k < each->kernel->interface.variable_count; k++) {
            const shader_variable *variable = &each->kernel->interface.variables[k];
            if (!kernel_is_uniform(variable) && variable_match(variable, name) != NO_MATCH)
                return true;
        }
    return false;
}

static wg_status add_resource(sim_program *program, const char *name, size_t *index, wg_error *error) {
    *index = program->resources.count;
    const char *kept = pool_keep(&program->recipe.pool, name);
    LIST_ADD(program->resources,
             (sim_resource){.name = kept, .owner = *index, .members = 1, .counter = NO_RESOURCE});
    return !kept || program->resources.failed ? fail_memory(error) : WG_OK;
}

// ---- The kernels' variables ----

// The list whose counter this is; NULL if it is none.
static const shader_variable *list_of(const wg_kernel *kernel, const shader_variable *counter) {
    for (size_t k = 0; k < kernel->interface.variable_count; k++) {
        const shader_variable *list = &kernel->interface.variables[k];
        const size_t length = strlen(list->name);
        if (list->has_counter && strncmp(counter->name, list->name, length) == 0 &&
            strcmp(counter->name + length, ".count") == 0)
            return list;
    }
    return NULL;
}

// The name that the pass or an alias gives it; NULL if it keeps its own.
static const char *other_name(const sim_program *program, const sim_pass *pass,
                              const shader_variable *variable) {
    for (size_t k = pass->typed.setting_count; k-- > 0;)
        if (bound_by_setting(pass->kernel, pass->typed.settings[k].name) == variable)
            return alias_target(program, pass->typed.settings[k].value);
    FOR_EACH_PAIR (alias, &program->recipe, RECIPE_ALIAS)
        if (bound_by_setting(pass->kernel, alias->name) == variable)
            return alias_target(program, alias->value);
    return NULL;
}

static size_t find_exactly(const sim_program *program, const char *name) {
    for (size_t k = 0; k < program->resources.count; k++)
        if (strcmp(program->resources.items[k].name, name) == 0)
            return k;
    return NO_RESOURCE;
}

// Kernels must agree on a name to the letter. What people type need not.
static size_t find_shared(const sim_program *program, const sim_pass *pass, const shader_variable *variable) {
    const char *other = other_name(program, pass, variable);
    return other ? resource_lookup(program, other) : find_exactly(program, variable->name);
}

// A lone number, such as a counter, may be seen as an array of one.
static bool have_one_stride(const shader_variable *a, const shader_variable *b) {
    return a->is_array && b->is_array ? a->stride == b->stride : a->element_size == b->element_size;
}

static wg_status check_agreement(const sim_resource *resource, const shader_variable *variable,
                                 wg_error *error) {
    const shader_variable *known = resource->layout;
    if (resource->is_image != (variable->kind == WG_VARIABLE_IMAGE))
        return fail_input(error, "'%s' is %s here, but %s in the pass '%s'", resource->name,
                          resource->is_image ? "a buffer" : "an image",
                          resource->is_image ? "an image" : "a buffer", resource->first_pass);
    const bool agrees = resource->is_image
                            ? known->axes == variable->axes && known->texel == variable->texel
                            : have_one_stride(known, variable) && known->offset == variable->offset;
    if (!agrees && resource->is_image)
        return fail_input(error, "'%s' is a %zuD image of %s here, but a %zuD image of %s in the pass '%s'",
                          resource->name, variable->axes, scalar_name(variable->texel), known->axes,
                          scalar_name(known->texel), resource->first_pass);
    if (!agrees)
        return fail_input(
            error,
            "'%s' is laid out differently: here a %s of %zu bytes from byte %zu, but in the pass '%s' a %s "
            "of %zu bytes from byte %zu",
            resource->name, variable->type, variable->stride, variable->offset, resource->first_pass,
            known->type, known->stride, known->offset);
    return WG_OK;
}

static wg_status use_resource(sim_resource *resource, const sim_pass *pass, const shader_variable *variable,
                              wg_error *error) {
    if (!resource->layout) {
        resource->layout = variable;
        resource->first_pass = pass->typed.text;
        resource->is_image = variable->kind == WG_VARIABLE_IMAGE;
    }
    TRY(check_agreement(resource, variable, error));
    const texel_format *declared = resource->is_image ? texel_format_declared(variable->format) : NULL;
    if (declared && (!resource->format || declared->channels > resource->format->channels))
        resource->format = declared;
    if (!resource->is_image && variable->count > 0 && resource->layout->count == 0)
        resource->layout = variable;
    resource->is_written |= variable->written;
    return WG_OK;
}

// A counter goes with its list, whatever that is called.
static wg_status find_counter(sim_program *program, size_t list, size_t *index, wg_error *error) {
    char name[SHADER_NAME_SIZE];
    c_snprintf(name, sizeof name, "%s.count", program->resources.items[list].name);
    *index = find_exactly(program, name);
    if (*index == NO_RESOURCE)
        TRY(add_resource(program, name, index, error));
    program->resources.items[list].counter = *index;
    return WG_OK;
}

static wg_status find_or_add(sim_program *program, const sim_pass *pass, const shader_variable *variable,
                             size_t *index, wg_error *error) {
    const shader_variable *list = list_of(pass->kernel, variable);
    const shader_variable *named = list ? list : variable;
    const char *other = other_name(program, pass, named);
    *index = find_shared(program, pass, named);
    if (*index == NO_RESOURCE)
        TRY(add_resource(program, other ? other : named->name, index, error));
    return list ? find_counter(program, *index, index, error) : WG_OK;
}

static wg_status bind_block(sim_program *program, sim_pass *pass, size_t block, wg_error *error) {
    const shader_interface *interface = &pass->kernel->interface;
    const shader_resource *declared = &interface->resources[block];
    for (size_t k = 0; k < declared->variable_count; k++) {
        const shader_variable *variable = &interface->variables[declared->first_variable + k];
        size_t index = 0;
        TRY(find_or_add(program, pass, variable, &index, error));
        sim_resource *resource = &program->resources.items[index];
        if (k == 0)
            pass->bound[block] = index;
        if (!resource->layout) {
            resource->owner = pass->bound[block];
            resource->members = declared->variable_count;
        }
        TRY(use_resource(resource, pass, variable, error));
        if (resource->owner != pass->bound[block] || resource->members != declared->variable_count)
            return fail_input(error,
                              "'%s' shares its block with other members than in the pass '%s': declare the "
                              "two blocks alike",
                              resource->name, resource->first_pass);
        sim_resource *owner = &program->resources.items[resource->owner];
        owner->storage_bytes = MAX(owner->storage_bytes, declared->size);
    }
    return WG_OK;
}

static bool is_renamed(const sim_program *program, const sim_pass *pass, const shader_resource *block) {
    for (size_t k = 0; k < block->variable_count; k++) {
        const shader_variable *variable = &pass->kernel->interface.variables[block->first_variable + k];
        const shader_variable *list = list_of(pass->kernel, variable);
        if (other_name(program, pass, list ? list : variable))
            return true;
    }
    return false;
}

static wg_status bind_kernel(sim_program *program, sim_pass *pass, bool renamed, wg_error *error) {
    const shader_interface *interface = &pass->kernel->interface;
    for (size_t k = 0; k < interface->resource_count; k++) {
        const shader_resource *block = &interface->resources[k];
        if (!holds_state(&interface->variables[block->first_variable]))
            pass->bound[k] = NO_RESOURCE;
        else if (is_renamed(program, pass, block) == renamed)
            TRY(bind_block(program, pass, k, error));
    }
    return WG_OK;
}

// ---- Names that people gave ----

static bool is_operand(const sim_program *program, const char *name) {
    FOR_EACH_IN (sim_pass, pass, program->passes)
        for (size_t k = 0; k < 2 && pass->typed.operands[1]; k++)
            if (strcmp(alias_target(program, pass->typed.operands[k]), name) == 0)
                return true;
    return false;
}

static wg_status check_aliases(const sim_program *program, wg_error *error) {
    FOR_EACH_PAIR (alias, &program->recipe, RECIPE_ALIAS) {
        const char *end = alias_target(program, alias->name);
        FOR_EACH_PAIR (other, &program->recipe, RECIPE_ALIAS)
            if (strcmp(other->name, end) == 0)
                return fail_input(
                    error, "the alias '%s' leads round in a circle: one of the names must stand for itself",
                    alias->name);
    }
    return WG_OK;
}

// One of the two names may be new, but an alias between two that no pass knows is a slip.
static wg_status check_alias_is_used(const sim_program *program, const recipe_pair *alias, wg_error *error) {
    size_t index = 0;
    if (is_declared(program, alias->name) || resource_find(program, alias->name, &index, error) == WG_OK)
        return WG_OK;
    error_prefix(error, "in the alias %s=%s: ", alias->name, alias->value);
    return WG_BAD_INPUT;
}

// A resource that no kernel uses may still be swapped or copied.
static wg_status bind_size(sim_program *program, const recipe_pair *given, bool is_image,
                           const wg_notes *notes, wg_error *error) {
    const char *name = alias_target(program, given->name);
    size_t index = resource_lookup(program, given->name);
    if (index == NO_RESOURCE && is_operand(program, name)) {
        TRY(add_resource(program, name, &index, error));
    } else if (index == NO_RESOURCE && (given->is_pragma || is_declared(program, name))) {
        note(given->is_pragma ? NULL : notes, "no pass uses '%s'", given->name);
        return WG_OK;
    }
    TRY(resource_find(program, given->name, &index, error));
    sim_resource *resource = &program->resources.items[index];
    if (resource->layout && resource->is_image != is_image)
        return fail_input(error, "in the pass '%s': '%s' is %s", resource->first_pass, resource->name,
                          is_image ? "a buffer: give its length or its data"
                                   : "an image: give its size or its file");
    if (resource->given && resource->given->is_pragma == given->is_pragma &&
        strcmp(resource->given->value, given->value) != 0)
        return fail_input(error, "'%s' and '%s' are one resource, which is given twice",
                          resource->given->name, given->name);
    resource->is_image = is_image;
    resource->given = given;
    return WG_OK;
}

static wg_status bind_operands(sim_program *program, sim_pass *pass, wg_error *error) {
    for (size_t k = 0; k < 2 && pass->typed.operands[k]; k++) {
        const char *name = pass->typed.operands[k];
        if (resource_lookup(program, name) == NO_RESOURCE &&
            is_declared(program, alias_target(program, name)))
            TRY(add_resource(program, alias_target(program, name), &pass->operands[k], error));
        TRY(resource_find(program, name, &pass->operands[k], error));
        sim_resource *resource = &program->resources.items[pass->operands[k]];
        resource->first_pass = resource->first_pass ? resource->first_pass : pass->typed.text;
        resource->is_written |= pass->typed.kind == PASS_SWAP || k == 1;
    }
    return WG_OK;
}

// ---- Resources that only swaps and copies use ----

static bool lend_type(const sim_resource *from, sim_resource *to) {
    if (from->layout && !to->layout && !to->given)
        to->is_image = from->is_image;
    const bool lends_layout =
        from->layout && !to->layout && from->is_image == to->is_image && from->members == 1;
    const bool lends_format = from->format && !to->format && to->is_image &&
                              (!to->layout || to->layout->texel == texel_scalar(from->format));
    to->layout = lends_layout ? from->layout : to->layout;
    to->format = lends_format ? from->format : to->format;
    return lends_layout || lends_format;
}

void share_types(sim_program *program) {
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_IN (sim_pass, pass, program->passes)
            for (size_t k = 0; k < 2 && pass->typed.operands[1]; k++)
                changed |= lend_type(&program->resources.items[pass->operands[k]],
                                     &program->resources.items[pass->operands[1 - k]]);
    }
}

// A list that is swapped takes its count along, so its partner needs a counter too.
static wg_status share_counter(sim_program *program, size_t from, size_t to, wg_error *error) {
    const size_t lent = program->resources.items[from].counter;
    if (lent == NO_RESOURCE || program->resources.items[to].counter != NO_RESOURCE)
        return WG_OK;
    size_t index = 0;
    TRY(find_counter(program, to, &index, error));
    program->resources.items[index].layout = program->resources.items[lent].layout;
    program->resources.items[index].is_written = true;
    return WG_OK;
}

// Those with their own names come first, so that other names can find them by any of their spellings.
wg_status bind_resources(sim_program *program, const wg_notes *notes, wg_error *error) {
    TRY(check_aliases(program, error));
    for (int renamed = 0; renamed < 2; renamed++)
        FOR_EACH_IN (sim_pass, pass, program->passes)
            if (pass->kernel)
                TRY(pass_blame(pass, bind_kernel(program, pass, renamed, error), error));
    FOR_EACH_PAIR (given, &program->recipe, RECIPE_BUFFER)
        TRY(bind_size(program, given, false, notes, error));
    FOR_EACH_PAIR (given, &program->recipe, RECIPE_IMAGE)
        TRY(bind_size(program, given, true, notes, error));
    FOR_EACH_PAIR (alias, &program->recipe, RECIPE_ALIAS)
        TRY(check_alias_is_used(program, alias, error));
    FOR_EACH_IN (sim_pass, pass, program->passes) {
        TRY(pass_blame(pass, bind_operands(program, pass, error), error));
        for (size_t k = 0; k < 2 && pass->typed.kind == PASS_SWAP; k++)
            TRY(share_counter(program, pass->operands[k], pass->operands[1 - k], error));
    }
    return WG_OK;
}
