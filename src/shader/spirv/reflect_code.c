// The part of reflection that reads the instructions themselves.
#include "shader/spirv/reflect_code.h"

#include "core/number.h"
#include "shader/spirv/access.h"
#include "shader/spirv/reflect_flow.h"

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
                              "the group size must be at least 1 along each axis, and follow from numbers "
                              "and specialisation constants");
    }
    return WG_OK;
}

// Without padding, which is the driver's choice.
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

static void mark_members(shader_interface *interface, uint32_t id, bool all, uint32_t member, bool is_read,
                         bool written) {
    const shader_resource *resource = shader_resource_of(interface, id);
    for (size_t k = 0; resource && k < resource->variable_count; k++) {
        shader_variable *variable = &interface->variables[resource->first_variable + k];
        if (all || variable->member == member) {
            variable->used = true;
            variable->is_read |= is_read;
            variable->written |= written;
        }
    }
}

// NULL unless the image comes straight from a resource.
static const shader_resource *loaded_image(const spirv *module, uint32_t id,
                                           const shader_interface *interface) {
    const spirv_instruction *load = spirv_definition(module, id);
    return load->op == SpvOpLoad ? shader_resource_of(interface, load->words[3]) : NULL;
}

static void mark_texel_use(const spirv *module, const spirv_instruction *it, shader_interface *interface) {
    const shader_resource *image =
        it->op == SpvOpImageTexelPointer
            ? shader_resource_of(interface, it->words[3])
            : loaded_image(module, it->words[it->op == SpvOpImageWrite ? 1 : 3], interface);
    if (image)
        mark_members(interface, image->id, true, 0, it->op != SpvOpImageWrite, it->op != SpvOpImageRead);
    else
        interface->has_untraced_image = true;
}

static void mark_uses(const spirv *module, const spirv_instruction *it, shader_interface *interface) {
    if (it->op == SpvOpImageTexelPointer || it->op == SpvOpImageRead || it->op == SpvOpImageWrite)
        mark_texel_use(module, it, interface);
    if (it->op == SpvOpArrayLength)
        mark_members(interface, it->words[3], false, it->words[4], false, false);
    for (uint32_t word = 1; word < it->length; word++) {
        spirv_access access;
        uint32_t member = 0;
        if (!spirv_find_access(module, it, word, &access))
            continue;
        const bool is_member = access.index_count > 0 && spirv_constant(module, access.indices[0], &member);
        // Loading a storage image gives a handle, and none of its texels.
        const shader_resource *resource = shader_resource_of(interface, access.variable->result);
        const bool is_read =
            resource && resource->kind != RESOURCE_STORAGE_IMAGE && (!access.writes || spirv_is_atomic(it));
        mark_members(interface, access.variable->result, !is_member, member, is_read, access.writes);
    }
}

wg_status reflect_code(const spirv *module, shader_interface *interface, wg_error *error) {
    double shared_bytes = 0;
    SPIRV_EACH(it, module) {
        if (it->live)
            mark_uses(module, it, interface);
        interface->prints |= it->live && spirv_is_printf(module, it);
        interface->has_loops |= it->live && it->op == SpvOpLoopMerge;
        if (it->op == SpvOpVariable && it->words[3] == SpvStorageClassWorkgroup && it->used)
            shared_bytes += bytes_of(module, spirv_pointee(module, it->result));
    }
    interface->shared_bytes = (uint64_t)MIN(shared_bytes, 1e18);
    TRY(reflect_flow(module, interface, error));
    return find_group_size(module, interface->group_size, error);
}
