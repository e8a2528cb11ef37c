#include "sim/feedback.h"

// What the passes of a step do to one resource.
typedef struct use {
    bool is_read, is_written;
} use;

static bool changes_with_step(const sim_program *program, const shader_variable *variable) {
    FOR_EACH_IN (driven_uniform, driven, program->driven)
        if (driven->variable == variable && driven->source != FROM_DT)
            return true;
    return false;
}

// False if the pass may differ from step to step, whatever the uses are.
static bool add_uses(const sim_program *program, const sim_pass *pass, use *uses) {
    const pass_kind kind = pass->typed.kind;
    if (kind == PASS_COPY)
        uses[pass->operands[0]].is_read = true;
    if (kind == PASS_COPY || kind == PASS_CLEAR)
        uses[pass->operands[kind == PASS_COPY]].is_written = true;
    if (!pass->kernel)
        return kind != PASS_SWAP;
    const shader_interface *interface = &pass->kernel->interface;
    for (size_t k = 0; k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        if (changes_with_step(program, variable))
            return false;
        if (!variable->used || (variable->kind != WG_VARIABLE_BUFFER && variable->kind != WG_VARIABLE_IMAGE))
            continue;
        use *own = &uses[pass->bound[variable->resource] + variable->member];
        own->is_read |= variable->is_read;
        own->is_written |= variable->written;
    }
    return !interface->has_untraced_image;
}

// A copy or a clear takes a list's counter along.
static bool has_feedback(const sim_program *program, const use *uses) {
    for (size_t k = 0; k < program->resources.count; k++) {
        const size_t counter = program->resources.items[k].counter;
        if (uses[k].is_written && (uses[k].is_read || (counter != NO_RESOURCE && uses[counter].is_read)))
            return true;
    }
    return false;
}

static bool are_alike(const sim_resource *a, const sim_resource *b) {
    return a->is_image == b->is_image && a->count == b->count && a->element_size == b->element_size &&
           a->members == 1 && b->members == 1;
}

static void note_standstill(const sim_program *program, const use *uses, const wg_notes *notes) {
    static const char fact[] = "every step gives the same result, since no pass of a step writes anything "
                               "that a step reads, and none uses the time, the frame or the pointer";
    const sim_resource *resources = program->resources.items;
    for (size_t from = 0; from < program->resources.count; from++) {
        for (size_t to = 0; uses[from].is_read && to < program->resources.count; to++) {
            if (!uses[to].is_written || !are_alike(&resources[from], &resources[to]))
                continue;
            note(notes, "%s. Is 'swap %s %s' missing?", fact, resources[from].name, resources[to].name);
            return;
        }
    }
    note(notes, "%s", fact);
}

wg_status sim_note_missing_feedback(const sim_program *program, const wg_notes *notes, wg_error *error) {
    use *uses = calloc(program->resources.count + 1, sizeof *uses);
    if (!uses)
        return fail_memory(error);
    // With `init` alone, nobody expects a change.
    bool is_still = program->first_step_pass < program->passes.count;
    for (size_t k = program->first_step_pass; is_still && k < program->passes.count; k++)
        is_still = add_uses(program, &program->passes.items[k], uses);
    if (is_still && !has_feedback(program, uses))
        note_standstill(program, uses, notes);
    free(uses);
    return WG_OK;
}
