#include "shader/guard/races.h"

#include "core/number.h"
#include "shader/guard/log.h"

// The low bits of an epoch count the barriers of a subgroup, which not all threads of the group need pass.
enum { SUBGROUP_BARRIERS = 0xFF };

static bool is_shared(const spirv_access *access) {
    return access->variable->words[3] == SpvStorageClassWorkgroup;
}

static const shader_variable *buffer_of(const spirv *module, const shader_interface *interface, const spirv_access *access) {
    const shader_resource *resource = shader_resource_of(interface, access->variable->result);
    uint32_t member = 0;
    if (!resource || resource->kind != RESOURCE_STORAGE || access->index_count == 0 ||
        !spirv_constant(module, access->indices[0], &member))
        return NULL;
    return &interface->variables[resource->first_variable + member];
}

bool guard_may_race(const spirv *module, const shader_interface *interface, const spirv_access *access) {
    const shader_variable *buffer = buffer_of(module, interface, access);
    return is_shared(access) || (buffer && buffer->is_stored_to && !buffer->is_handed_over);
}

// void log_access(uint site, uint address)
void guard_declare_races(guard *g) {
    g->races.epoch = guard_private(g, g->zero);
    g->races.log_access = spirv_new_id(g->editor);
    uint32_t given[2];
    guard_begin_function(g, g->races.log_access, SPIRV_WORDS(g->void_type, g->uint_type, g->uint_type), given);
    const uint32_t words[ACCESS_WORDS] = {[ACCESS_ADDRESS] = given[1], [ACCESS_EPOCH] = UINT(g, SpvOpLoad, g->races.epoch)};
    guard_finish_with_record(g, given[0], words, ACCESS_WORDS);
}

static uint32_t scalars_in(const spirv *module, uint32_t type_id) {
    const spirv_instruction *type = spirv_definition(module, type_id);
    uint32_t count = 0;
    switch (type->op) {
    case SpvOpTypeArray:
        (void)spirv_constant(module, type->words[3], &count);
        return count * scalars_in(module, type->words[2]);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return type->words[3] * scalars_in(module, type->words[2]);
    case SpvOpTypeStruct:
        for (uint32_t word = 2; word < type->length; word++)
            count += scalars_in(module, type->words[word]);
        return count;
    default:
        return 1;
    }
}

static const char *name_of(const spirv *module, uint32_t id) {
    for (const spirv_instruction *it = module->instructions; !it->function; it++)
        if (it->op == SpvOpName && it->words[1] == id)
            return (const char *)&it->words[2];
    return "unnamed";
}

// Returns the address, and fills in the site's sizes. `first` is the index that leads into the variable.
static uint32_t emit_address(guard *g, const spirv_access *access, const uint32_t *indices, uint32_t first, access_site *site) {
    const spirv *module = g->module;
    const spirv_instruction *type = spirv_pointee(module, access->variable->result);
    uint32_t address = g->zero;
    for (uint32_t k = 0; k < access->index_count; k++) {
        uint32_t member = 0, offset = 0;
        if (type->op == SpvOpTypeStruct) {
            (void)spirv_constant(module, access->indices[k], &member);
            for (uint32_t before = 0; k >= first && before < member; before++)
                offset += scalars_in(module, type->words[2 + before]);
            address = UINT(g, SpvOpIAdd, address, guard_uint(g, offset));
        } else {
            offset = scalars_in(module, type->words[2]);
            address = UINT(g, SpvOpIAdd, address, UINT(g, SpvOpIMul, indices[k], guard_uint(g, offset)));
            site->element_size = k == first ? offset : site->element_size;
        }
        site->alignment = greatest_common_divisor(site->alignment, offset);
        type = spirv_definition(module, type->words[2 + member]);
    }
    site->size = scalars_in(module, type->result);
    site->alignment = greatest_common_divisor(site->alignment, site->size);
    return address;
}

void guard_log_access(guard *g, const spirv_instruction *it, const spirv_access *access, const uint32_t *indices) {
    const shader_variable *buffer = buffer_of(g->module, g->interface, access);
    const uint32_t id = access->variable->result;
    access_site site = {.kind = access->writes ? ACCESS_WRITE : ACCESS_READ,
                        .name = guard_keep(g, buffer ? buffer->name : name_of(g->module, id)),
                        .variable = buffer ? (uint32_t)(buffer - g->interface->variables) : (uint32_t)g->interface->variable_count + id,
                        .is_shared = !buffer};
    if (spirv_is_atomic(it))
        site.kind = ACCESS_ATOMIC;
    const uint32_t address = emit_address(g, access, indices, buffer != NULL, &site);
    VALUE(g->editor, SpvOpFunctionCall, g->void_type, g->races.log_access,
          guard_add_site(g, it, (guard_site){.log_words = ACCESS_WORDS, .access = site}), address);
}

void guard_count_barrier(guard *g, const spirv_instruction *it) {
    uint32_t scope = 0;
    if (it->op != SpvOpControlBarrier || !spirv_constant(g->module, it->words[1], &scope))
        return;
    uint32_t epoch = UINT(g, SpvOpLoad, g->races.epoch);
    if (scope == SpvScopeSubgroup)
        epoch = UINT(g, SpvOpBitFieldInsert, epoch, UINT(g, SpvOpIAdd, epoch, g->one), g->zero, guard_uint(g, (size_t)__builtin_popcount(SUBGROUP_BARRIERS)));
    else
        epoch = UINT(g, SpvOpIAdd, UINT(g, SpvOpBitwiseOr, epoch, guard_uint(g, SUBGROUP_BARRIERS)), g->one);
    EMIT(g->editor, SpvOpStore, g->races.epoch, epoch);
}
