// The part of reflection that reads the instructions themselves.
#include "shader/spirv/reflect_code.h"

#include "core/number.h"
#include "shader/spirv/access.h"

static bool is_mode(const spirv *module, const spirv_instruction *it, SpvOp op, SpvExecutionMode mode) {
    return it->op == op && it->words[1] == module->entry->words[2] && it->words[2] == mode;
}

uint32_t reflect_group_size_id(const spirv *module, size_t axis) {
    const spirv_instruction *constant = spirv_group_size_constant(module);
    if (constant && constant->length == 6)
        return constant->words[3 + axis];
    SPIRV_EACH(it, module) {
        if (is_mode(module, it, SpvOpExecutionModeId, SpvExecutionModeLocalSizeId))
            return it->words[3 + axis];
    }
    return 0;
}

static wg_status find_group_size(const spirv *module, uint32_t size[3], wg_error *error) {
    for (size_t axis = 0; axis < 3; axis++) {
        SPIRV_EACH(it, module) {
            if (is_mode(module, it, SpvOpExecutionMode, SpvExecutionModeLocalSize))
                size[axis] = it->words[3 + axis];
        }
        const uint32_t id = reflect_group_size_id(module, axis);
        if ((id && !spirv_constant(module, id, &size[axis])) || size[axis] == 0)
            return fail_input(error,
                              "the group size must be at least 1 along each axis, and given by numbers "
                              "or plain specialisation constants");
    }
    return WG_OK;
}

// Without padding, which is the driver's choice. A length that is worked out from constants counts as 1.
static double bytes_of(const spirv *module, const spirv_instruction *type) {
    uint32_t length = 1;
    double sum = 0;
    switch (type->op) {
    case SpvOpTypeArray:
        (void)spirv_constant(module, type->words[3], &length);
        return length * bytes_of(module, spirv_definition(module, type->words[2]));
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return type->words[3] * bytes_of(module, spirv_definition(module, type->words[2]));
    case SpvOpTypeStruct:
        for (uint32_t k = 2; k < type->length && sum < 1e12; k++)
            sum += bytes_of(module, spirv_definition(module, type->words[k]));
        return sum;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return type->words[2] / 8.0;
    default:
        return 4;
    }
}

static void mark_members(shader_interface *interface, uint32_t id, bool all, uint32_t member, bool written) {
    const shader_resource *resource = shader_resource_of(interface, id);
    for (size_t k = 0; resource && k < resource->variable_count; k++) {
        shader_variable *variable = &interface->variables[resource->first_variable + k];
        if (all || variable->member == member) {
            variable->used = true;
            variable->written |= written;
        }
    }
}

static void mark_uses(const spirv *module, const spirv_instruction *it, shader_interface *interface) {
    if (it->op == SpvOpArrayLength)
        mark_members(interface, it->words[3], false, it->words[4], false);
    for (uint32_t word = 1; word < it->length; word++) {
        spirv_access access;
        uint32_t member = 0;
        if (!spirv_find_access(module, it, word, &access))
            continue;
        const bool is_member = access.index_count > 0 && spirv_constant(module, access.indices[0], &member);
        mark_members(interface, access.variable->result, !is_member, member, access.writes);
    }
}

static bool is_thread_or_group_id(const spirv *module, uint32_t id) {
    for (const spirv_instruction *it = module->instructions; !it->function; it++)
        if (it->op == SpvOpDecorate && it->words[1] == id && it->words[2] == SpvDecorationBuiltIn)
            return it->words[3] == SpvBuiltInGlobalInvocationId || it->words[3] == SpvBuiltInWorkgroupId;
    return false;
}

// True unless all that is taken from the vector of thread or group numbers is its x.
static bool reads_second_axis(const spirv *module, const spirv_instruction *it) {
    for (uint32_t word = 1; word < it->length; word++) {
        if (!it->is_id[word])
            continue;
        const spirv_instruction *source = spirv_definition(module, it->words[word]);
        const spirv_instruction *variable =
            source->op == SpvOpLoad ? spirv_definition(module, source->words[3]) : source;
        if (variable->op != SpvOpVariable || variable->words[3] != SpvStorageClassInput ||
            it->op == SpvOpLoad || !is_thread_or_group_id(module, variable->result))
            continue;
        uint32_t axis = it->op == SpvOpCompositeExtract ? it->words[4] : 1;
        if (it->op == SpvOpAccessChain && it->length == 5)
            (void)spirv_constant(module, it->words[4], &axis);
        if (axis != 0)
            return true;
    }
    return false;
}

wg_status reflect_code(const spirv *module, shader_interface *interface, wg_error *error) {
    double shared_bytes = 0;
    SPIRV_EACH(it, module) {
        if (it->live)
            mark_uses(module, it, interface);
        interface->reads_second_axis |= it->live && reads_second_axis(module, it);
        interface->has_loops |= it->live && it->op == SpvOpLoopMerge;
        if (it->op == SpvOpVariable && it->words[3] == SpvStorageClassWorkgroup && it->used)
            shared_bytes += bytes_of(module, spirv_pointee(module, it->result));
    }
    interface->shared_bytes = (uint64_t)MIN(shared_bytes, 1e18);
    return find_group_size(module, interface->group_size, error);
}
