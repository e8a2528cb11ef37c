#include "sim/threads.h"

#include "core/number.h"
#include "sim/names.h"

bool resource_grid(const sim_program *program, const sim_resource *resource, uint32_t size[3]) {
    memcpy(size, resource->size, sizeof resource->size);
    if (resource->axes > 1)
        return true;
    FOR_EACH_IN (sim_pass, pass, program->passes) {
        const uint32_t *threads = pass->threads;
        if (threads[1] > 1 && (double)threads[0] * threads[1] * threads[2] == (double)resource->count) {
            memcpy(size, threads, sizeof pass->threads);
            return true;
        }
    }
    const uint32_t side = (uint32_t)lround(sqrt((double)resource->count));
    if ((size_t)side * side != resource->count)
        return false;
    size[0] = size[1] = side;
    return true;
}

// Where the source declares it: HLSL's compiler numbers the bindings as it likes.
static size_t place_in_source(const wg_kernel *kernel, const shader_resource *block) {
    const name_list *declared = &kernel->shader.declared;
    for (size_t k = 0; k < declared->count; k++)
        if (strcmp(declared->names[k], kernel->interface.variables[block->first_variable].name) == 0)
            return k;
    SPIRV_EACH(it, &kernel->shader.module) {
        if (it->op == SpvOpDecorate && it->words[1] == block->id && it->words[2] == SpvDecorationBinding)
            return declared->count + it->words[3];
    }
    return SIZE_MAX - 1;
}

// The members of a block follow each other. A lone number, such as a counter, counts only if there is nothing
// else.
static const sim_resource *first_written(const sim_program *program, const sim_pass *pass) {
    const shader_interface *interface = &pass->kernel->interface;
    const sim_resource *found = NULL;
    size_t found_place = SIZE_MAX;
    for (size_t k = 0; k < interface->resource_count; k++) {
        const shader_resource *block = &interface->resources[k];
        for (size_t member = 0; member < block->variable_count && pass->bound[k] != NO_RESOURCE; member++) {
            const shader_variable *variable = &interface->variables[block->first_variable + member];
            const bool is_lone = variable->kind == WG_VARIABLE_BUFFER && !variable->is_array;
            const size_t place = is_lone ? SIZE_MAX - 1 : place_in_source(pass->kernel, block);
            if (variable->written && place < found_place) {
                found = &program->resources.items[pass->bound[k] + member];
                found_place = place;
            }
        }
    }
    return found;
}

// A kernel that never looks at its place along y counts all the elements along x.
static wg_status cover(const sim_program *program, sim_pass *pass, const sim_resource *resource,
                       wg_error *error) {
    const shader_interface *interface = &pass->kernel->interface;
    const uint32_t *group = interface->group_size;
    const bool has_flat_groups = group[1] == 1 && group[2] == 1;
    const uint32_t line[3] = {(uint32_t)resource->count, 1, 1};
    memcpy(pass->threads, line, sizeof line);
    if (has_flat_groups && !(resource->axes > 1 && (resource->is_image || interface->reads_second_axis)))
        return WG_OK;
    if (resource_grid(program, resource, pass->threads) && (resource->axes > 1 || group[2] == 1))
        return WG_OK;
    return fail_input(
        error,
        "its groups are %ux%ux%u, but '%s' is a list of %zu: write 'over X,Y', or give its size as WxH",
        group[0], group[1], group[2], resource->name, resource->count);
}

static bool is_counted(const sim_pass *pass, const sim_request *request) {
    return pass->typed.threads[0] || (!pass->typed.over && (request->threads[0] || request->groups[0]));
}

static void count_threads(sim_pass *pass, const sim_request *request) {
    for (size_t axis = 0; axis < 3; axis++) {
        const uint64_t in_groups = (uint64_t)request->groups[axis] * pass->kernel->interface.group_size[axis];
        pass->threads[axis] = pass->typed.threads[0] ? pass->typed.threads[axis]
                              : request->threads[0]  ? request->threads[axis]
                                                     : (uint32_t)MIN(in_groups, UINT32_MAX);
    }
}

static wg_status cover_named(const sim_program *program, sim_pass *pass, wg_error *error) {
    size_t index = 0;
    if (pass->typed.over)
        TRY(resource_find(program, pass->typed.over, &index, error));
    const sim_resource *resource =
        pass->typed.over ? &program->resources.items[index] : first_written(program, pass);
    if (!resource)
        return fail_input(
            error,
            "it writes no buffer or image, so say how many threads it gets: 'over NAME' or 'over X,Y,Z'");
    FOR_EACH_IN (sim_resource, list, program->resources)
        if (pass->typed.over && list->counter == index)
            return fail_input(error,
                              "threads are fixed, so a counter cannot give them: write 'over %s', and let "
                              "the kernel read the count through an alias of '%s'",
                              list->name, resource->name);
    return cover(program, pass, resource, error);
}

// The length of a histogram says nothing of how many values there are to count.
static void note_doubtful_threads(const sim_program *program, const sim_pass *pass, const wg_notes *notes) {
    const shader_interface *interface = &pass->kernel->interface;
    const sim_resource *chosen = first_written(program, pass), *longest = chosen;
    bool is_scattered = false;
    for (size_t k = 0; chosen && k < interface->variable_count; k++) {
        const shader_variable *variable = &interface->variables[k];
        if (!variable->used || (variable->kind != WG_VARIABLE_BUFFER && variable->kind != WG_VARIABLE_IMAGE))
            continue;
        const sim_resource *resource =
            &program->resources.items[pass->bound[variable->resource] + variable->member];
        is_scattered |= resource == chosen && variable->is_scattered;
        longest = resource->count > longest->count ? resource : longest;
    }
    if (is_scattered && longest != chosen)
        note(notes,
             "the pass '%s' gets a thread for each of the %zu elements of '%s'; for the %zu of '%s', write "
             "'over %s'",
             pass->typed.text, chosen->count, chosen->name, longest->count, longest->name, longest->name);
}

// Threads that are given as numbers come first, since they may say what shape a buffer has.
wg_status choose_threads(sim_program *program, const sim_request *request, wg_error *error) {
    FOR_EACH_IN (sim_pass, pass, program->passes)
        if (pass->kernel && is_counted(pass, request))
            count_threads(pass, request);
    FOR_EACH_IN (sim_pass, pass, program->passes) {
        if (pass->kernel && !is_counted(pass, request))
            TRY(pass_blame(pass, cover_named(program, pass, error), error));
        if (pass->kernel && !is_counted(pass, request) && !pass->typed.over)
            note_doubtful_threads(program, pass, &request->desc.notes);
        for (size_t axis = 0; axis < 3 && pass->kernel; axis++)
            pass->groups[axis] = divide_up(pass->threads[axis], pass->kernel->interface.group_size[axis]);
    }
    return WG_OK;
}
