#include "shader/spirv/reflect_flow.h"

#include "shader/spirv/access.h"
#include "shader/spirv/flow.h"

#include <stdlib.h>

// ---- The second axis ----

static bool is_thread_or_group_id(const spirv *module, uint32_t id) {
    for (const spirv_instruction *it = module->instructions; !it->function; it++)
        if (it->op == SpvOpDecorate && it->words[1] == id && it->words[2] == SpvDecorationBuiltIn)
            return it->words[3] == SpvBuiltInGlobalInvocationId || it->words[3] == SpvBuiltInWorkgroupId;
    return false;
}

static bool holds_whole_id(const spirv *module, const spirv_instruction *it, const bool *marked) {
    if (it->op == SpvOpVariable)
        return it->words[3] == SpvStorageClassInput && is_thread_or_group_id(module, it->result);
    return (it->op == SpvOpLoad || it->op == SpvOpCopyObject || it->op == SpvOpBitcast) &&
           marked[it->words[3]];
}

// True unless the instruction just copies an ID, or takes its x.
static bool reads_second_axis(const spirv *module, const spirv_instruction *it, const bool *ids) {
    if (!spirv_has_marked_operand(it, ids) || holds_whole_id(module, it, ids) || it->op == SpvOpFunctionCall)
        return false;
    if (it->op == SpvOpStore)
        return spirv_definition(module, it->words[1])->op != SpvOpVariable || !ids[it->words[1]];
    uint32_t axis = it->op == SpvOpCompositeExtract ? it->words[4] : 1;
    if (it->op == SpvOpAccessChain && it->length == 5)
        (void)spirv_constant(module, it->words[4], &axis);
    return axis != 0;
}

// ---- How buffers are written ----

// Before SPIR-V 1.3, a storage buffer is a uniform with another decoration.
static bool is_buffer(const spirv *module, const spirv_instruction *variable) {
    const spirv_instruction *pointer = spirv_definition(module, variable->type);
    for (const spirv_instruction *it = module->instructions;
         pointer->words[2] == SpvStorageClassUniform && !it->function; it++)
        if (it->op == SpvOpDecorate && it->words[1] == pointer->words[3] &&
            it->words[2] == SpvDecorationBufferBlock)
            return true;
    return pointer->words[2] == SpvStorageClassStorageBuffer;
}

static bool comes_from_data(const spirv *module, const spirv_instruction *it, const bool *marked) {
    if (it->op == SpvOpLoad && spirv_type_of(module, it->words[3])->words[2] == SpvStorageClassWorkgroup)
        return true;
    if (it->op == SpvOpLoad && is_buffer(module, spirv_pointer_root(module, it->words[3])))
        return true;
    return spirv_is_atomic(it) || (it->op >= SpvOpImageSampleImplicitLod && it->op <= SpvOpImageRead) ||
           spirv_has_marked_operand(it, marked);
}

static bool wraps_round(const spirv *module, const spirv_instruction *it, const bool *marked) {
    (void)module;
    return (it->op >= SpvOpUMod && it->op <= SpvOpFMod) || it->op == SpvOpBitwiseAnd ||
           it->op == SpvOpBitwiseXor || it->op == SpvOpConvertFToU || it->op == SpvOpConvertFToS ||
           spirv_has_marked_operand(it, marked);
}

static bool is_coherent(const spirv *module, uint32_t variable, uint32_t member) {
    const uint32_t block = spirv_pointee(module, variable)->result;
    for (const spirv_instruction *it = module->instructions; !it->function; it++) {
        const bool is_of_variable = it->op == SpvOpDecorate && it->words[1] == variable;
        if (!is_of_variable &&
            !(it->op == SpvOpMemberDecorate && it->words[1] == block && it->words[2] == member))
            continue;
        const uint32_t decoration = it->words[is_of_variable ? 2 : 3];
        if (decoration == SpvDecorationCoherent || decoration == SpvDecorationVolatile)
            return true;
    }
    return false;
}

// A lock or a ticket is an atomic whose result is used, and needs a fence that reaches other groups.
static bool may_take_turns(const spirv *module) {
    bool has_fence = false, has_ticket = false;
    SPIRV_EACH(it, module) {
        uint32_t scope = SpvScopeInvocation;
        if (it->live && (it->op == SpvOpMemoryBarrier || it->op == SpvOpControlBarrier))
            (void)spirv_constant(module, it->words[it->length - 2], &scope);
        has_fence |= scope == SpvScopeDevice;
        has_ticket |= spirv_is_atomic(it) && it->used;
    }
    return has_fence && has_ticket;
}

typedef struct flows {
    bool *ids, *data, *wrapped;
    bool may_take_turns;
} flows;

static void describe_write(const spirv *module, const spirv_instruction *it, const spirv_access *access,
                           const flows *in, shader_interface *interface) {
    const shader_resource *resource = shader_resource_of(interface, access->variable->result);
    uint32_t member = 0;
    if (!resource || resource->kind != RESOURCE_STORAGE || access->index_count == 0 ||
        !spirv_constant(module, access->indices[0], &member))
        return;
    shader_variable *variable = &interface->variables[resource->first_variable + member];
    const bool has_index = variable->is_array && access->index_count > 1;
    variable->is_stored_to |= !spirv_is_atomic(it);
    variable->is_scattered |= spirv_is_atomic(it) || (has_index && in->data[access->indices[1]]);
    variable->is_wrapped |= has_index && in->wrapped[access->indices[1]];
    variable->is_handed_over = in->may_take_turns && is_coherent(module, resource->id, member);
}

static void describe(const spirv *module, const flows *in, shader_interface *interface) {
    SPIRV_EACH(it, module) {
        if (!it->live)
            continue;
        interface->reads_second_axis |= reads_second_axis(module, it, in->ids);
        for (uint32_t word = 1; word < it->length; word++) {
            spirv_access access;
            if (spirv_find_access(module, it, word, &access) && access.writes)
                describe_write(module, it, &access, in, interface);
        }
    }
}

wg_status reflect_flow(const spirv *module, shader_interface *interface, wg_error *error) {
    const flows found = {spirv_trace_flow(module, holds_whole_id), spirv_trace_flow(module, comes_from_data),
                         spirv_trace_flow(module, wraps_round), may_take_turns(module)};
    const bool is_whole = found.ids && found.data && found.wrapped;
    if (is_whole)
        describe(module, &found, interface);
    free(found.ids);
    free(found.data);
    free(found.wrapped);
    return is_whole ? WG_OK : fail_memory(error);
}
