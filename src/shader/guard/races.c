#include "shader/guard/races.h"

#include "core/number.h"
#include "shader/guard/log.h"
#include "shader/spirv/discarded.h"

// The low bits of an epoch count the barriers of a subgroup, which not all threads of the group need pass.
enum { SUBGROUP_BARRIERS = 0xFF };

static bool is_shared(const spirv_access *access) {
    return access->variable->words[3] == SpvStorageClassWorkgroup;
}

static const shader_variable *buffer_of(const spirv *module, const shader_interface *interface,
                                        const spirv_access *access) {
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

// void log_access(uint site, uint address, bool takes_place)
void guard_declare_races(guard *g) {
    g->races.epoch = guard_private(g, g->zero);
    g->races.log_access = spirv_new_id(g->editor);
    uint32_t given[3];
    guard_begin_function(g, g->races.log_access,
                         SPIRV_WORDS(g->void_type, g->uint_type, g->uint_type, g->bool_type), given);
    guard_return(g, 0, guard_begin_unless(g, given[2]));
    const uint32_t words[ACCESS_WORDS] = {
        [ACCESS_ADDRESS] = given[1], [ACCESS_EPOCH] = UINT(g, SpvOpLoad, g->races.epoch)};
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
static uint32_t emit_address(guard *g, const spirv_access *access, const uint32_t *indices, uint32_t first,
                             access_site *site) {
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

static void emit_logging(guard *g, const spirv_instruction *it, access_site site, uint32_t address,
                         uint32_t takes_place) {
    const uint32_t number = guard_add_site(g, it, (guard_site){.log_words = ACCESS_WORDS, .access = site});
    VALUE(g->editor, SpvOpFunctionCall, g->void_type, g->races.log_access, number, address, takes_place);
}

void guard_log_access(guard *g, const spirv_instruction *it, const spirv_access *access,
                      const uint32_t *indices) {
    const shader_variable *buffer = buffer_of(g->module, g->interface, access);
    const uint32_t id = access->variable->result;
    access_site site = {.kind = access->writes ? ACCESS_WRITE : ACCESS_READ,
                        .name = guard_keep(g, buffer ? buffer->name : name_of(g->module, id)),
                        .variable = buffer ? (uint32_t)(buffer - g->interface->variables)
                                           : (uint32_t)g->interface->variable_count + id,
                        .is_shared = !buffer};
    if (spirv_is_atomic(it))
        site.kind = ACCESS_ATOMIC;
    const uint32_t address = emit_address(g, access, indices, buffer != NULL, &site);
    emit_logging(g, it, site, address, spirv_global(g->editor, SpvOpConstantTrue, g->bool_type, NULL, 0));
}

// ---- Images ----

// NULL unless this reads or writes a texel of an image that the kernel writes.
static const shader_variable *image_of(const guard *g, const spirv_instruction *it) {
    if (it->op != SpvOpImageRead && it->op != SpvOpImageWrite)
        return NULL;
    const spirv_instruction *load = spirv_definition(g->module, it->words[it->op == SpvOpImageRead ? 3 : 1]);
    const shader_resource *resource =
        load->op == SpvOpLoad ? shader_resource_of(g->interface, load->words[3]) : NULL;
    const shader_variable *image = resource ? &g->interface->variables[resource->first_variable] : NULL;
    return image && image->written ? image : NULL;
}

static uint32_t unless_discarded(guard *g, const spirv_instruction *read, uint32_t takes_place) {
    const spirv_conditions conditions = spirv_conditions_of_use(g->module, read);
    for (uint32_t k = 0; k < conditions.count; k++)
        takes_place =
            BOOL(g, SpvOpLogicalAnd, takes_place,
                 conditions.wanted[k] ? conditions.ids[k] : BOOL(g, SpvOpLogicalNot, conditions.ids[k]));
    return takes_place;
}

void guard_log_texel(guard *g, const spirv_instruction *it) {
    const shader_variable *image = image_of(g, it);
    if (!image)
        return;
    const bool reads = it->op == SpvOpImageRead;
    const uint32_t handle = it->words[reads ? 3 : 1], texel = it->words[reads ? 4 : 2];
    const uint32_t axes = spirv_type_of(g->module, handle)->words[3] == SpvDim3D ? 3 : 2,
                   bits = site_axis_bits(axes);
    const uint32_t size =
        VALUE(g->editor, SpvOpImageQuerySize, TYPE(g->editor, SpvOpTypeVector, g->uint_type, axes), handle);
    uint32_t address = g->zero,
             takes_place = spirv_global(g->editor, SpvOpConstantTrue, g->bool_type, NULL, 0);
    for (uint32_t axis = 0; axis < axes; axis++) {
        const uint32_t at =
            VALUE(g->editor, SpvOpCompositeExtract, spirv_type_of(g->module, texel)->words[2], texel, axis);
        takes_place = BOOL(g, SpvOpLogicalAnd, takes_place,
                           BOOL(g, SpvOpULessThan, at, UINT(g, SpvOpCompositeExtract, size, axis)));
        takes_place =
            BOOL(g, SpvOpLogicalAnd, takes_place, BOOL(g, SpvOpULessThan, at, guard_uint(g, 1U << bits)));
        address = UINT(g, SpvOpBitwiseOr, address,
                       UINT(g, SpvOpShiftLeftLogical, at, guard_uint(g, (size_t)axis * bits)));
    }
    const access_site site = {.kind = reads ? ACCESS_READ : ACCESS_WRITE,
                              .name = guard_keep(g, image->name),
                              .variable = (uint32_t)(image - g->interface->variables),
                              .size = 1,
                              .alignment = 1,
                              .image_axes = axes};
    emit_logging(g, it, site, address, reads ? unless_discarded(g, it, takes_place) : takes_place);
}

// ---- Barriers ----

void guard_count_barrier(guard *g, const spirv_instruction *it) {
    uint32_t scope = 0;
    if (it->op != SpvOpControlBarrier || !spirv_constant(g->module, it->words[1], &scope))
        return;
    uint32_t epoch = UINT(g, SpvOpLoad, g->races.epoch);
    if (scope == SpvScopeSubgroup)
        epoch = UINT(g, SpvOpBitFieldInsert, epoch, UINT(g, SpvOpIAdd, epoch, g->one), g->zero,
                     guard_uint(g, (size_t)__builtin_popcount(SUBGROUP_BARRIERS)));
    else
        epoch = UINT(g, SpvOpIAdd, UINT(g, SpvOpBitwiseOr, epoch, guard_uint(g, SUBGROUP_BARRIERS)), g->one);
    EMIT(g->editor, SpvOpStore, g->races.epoch, epoch);
}
