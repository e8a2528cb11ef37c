// The members of a block: their names, and where each of their scalars lies.
#include "shader/spirv/reflect_block.h"

#include "core/number.h"
#include "core/scalar.h"
#include "core/strings.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COMPONENTS = 65536 };

typedef struct member {
    spvc_type type;
    spvc_type base; // without its arrays
    unsigned dimensions;
    unsigned offset, array_stride, matrix_stride;
    bool row_major;
} member;

static member member_of(const reflector *in, spvc_type parent, unsigned index) {
    member found = {.type =
                        spvc_compiler_get_type_handle(in->cross, spvc_type_get_member_type(parent, index))};
    found.base = spvc_compiler_get_type_handle(in->cross, spvc_type_get_base_type_id(found.type));
    found.dimensions = spvc_type_get_num_array_dimensions(found.type);
    const spvc_type_id parent_id = spvc_type_get_base_type_id(parent);
    found.offset = spvc_compiler_get_member_decoration(in->cross, parent_id, index, SpvDecorationOffset);
    if (spvc_type_get_columns(found.base) > 1)
        (void)spvc_compiler_type_struct_member_matrix_stride(in->cross, parent, index, &found.matrix_stride);
    found.row_major = spvc_compiler_has_member_decoration(in->cross, parent_id, index, SpvDecorationRowMajor);
    found.array_stride = spvc_compiler_get_decoration(in->cross, spvc_type_get_member_type(parent, index),
                                                      SpvDecorationArrayStride);
    return found;
}

// SPIRV-Cross counts dimensions from the innermost. An open length is 0.
static wg_status array_length(const reflector *in, const member *array, unsigned dimension,
                              uint32_t *length) {
    *length = spvc_type_get_array_dimension(array->type, dimension);
    if (spvc_type_array_dimension_is_literal(array->type, dimension))
        return WG_OK;
    if (!spirv_constant(in->module, *length, length) || *length == 0)
        return fail_input(in->error, "the length of an array in a block must follow from numbers and 32-bit "
                                     "specialisation constants, and be at least 1");
    return WG_OK;
}

static bool scalar_of(spvc_type type, wg_scalar *scalar) {
    static const spvc_basetype bases[] = {
        [WG_FLOAT32] = SPVC_BASETYPE_FP32,  [WG_INT32] = SPVC_BASETYPE_INT32,
        [WG_UINT32] = SPVC_BASETYPE_UINT32, [WG_FLOAT64] = SPVC_BASETYPE_FP64,
        [WG_INT64] = SPVC_BASETYPE_INT64,   [WG_UINT64] = SPVC_BASETYPE_UINT64};
    *scalar = WG_UINT32;
    for (size_t k = 0; k < COUNT_OF(bases); k++) {
        if (spvc_type_get_basetype(type) == bases[k]) {
            *scalar = (wg_scalar)k;
            return true;
        }
    }
    return spvc_type_get_basetype(type) == SPVC_BASETYPE_BOOLEAN;
}

static void name_type(const reflector *in, spvc_type type, char name[SHADER_NAME_SIZE]) {
    wg_scalar scalar;
    const unsigned rows = spvc_type_get_vector_size(type), columns = spvc_type_get_columns(type);
    const char *own_name = spvc_compiler_get_name(in->cross, spvc_type_get_base_type_id(type));
    if (!scalar_of(type, &scalar))
        c_snprintf(name, SHADER_NAME_SIZE, "%s", *own_name ? own_name : "struct");
    else if (spvc_type_get_basetype(type) == SPVC_BASETYPE_BOOLEAN)
        c_snprintf(name, SHADER_NAME_SIZE, "bool");
    else if (columns > 1)
        c_snprintf(name, SHADER_NAME_SIZE, "%s%ux%u", scalar_name(scalar), columns, rows);
    else // a precision of 0 prints nothing for 0
        c_snprintf(name, SHADER_NAME_SIZE, "%s%.0u", scalar_name(scalar), rows > 1 ? rows : 0);
}

static wg_status add_scalar(const reflector *in, shader_variable *variable, wg_scalar type, size_t offset) {
    const size_t count = variable->component_count;
    if (count == MAX_COMPONENTS)
        return fail_input(in->error, "an element of '%s' has more than the limit of %d numbers",
                          variable->name, MAX_COMPONENTS);
    if ((count & (count - 1)) == 0) {
        wg_scalar *scalars = realloc(variable->scalars, (2 * count + 1) * sizeof *scalars);
        variable->scalars = scalars ? scalars : variable->scalars;
        size_t *offsets = realloc(variable->offsets, (2 * count + 1) * sizeof *offsets);
        variable->offsets = offsets ? offsets : variable->offsets;
        if (!scalars || !offsets)
            return fail_memory(in->error);
    }
    variable->scalars[count] = type;
    variable->offsets[count] = offset;
    variable->component_count++;
    variable->element_size += scalar_size(type);
    return WG_OK;
}

static wg_status add_numbers(const reflector *in, shader_variable *variable, const member *part,
                             size_t offset) {
    wg_scalar scalar;
    if (!scalar_of(part->base, &scalar))
        return fail_input(in->error, "'%s' holds a type that is not supported: use 32-bit or 64-bit numbers",
                          variable->name);
    const size_t rows = spvc_type_get_vector_size(part->base), columns = spvc_type_get_columns(part->base);
    const size_t run = part->row_major && columns > 1 ? columns : rows;
    for (size_t k = 0; k < rows * columns; k++)
        TRY(add_scalar(in, variable, scalar,
                       offset + k / run * part->matrix_stride + k % run * scalar_size(scalar)));
    return WG_OK;
}

static wg_status add_part(const reflector *in, shader_variable *variable, const char *name, size_t first) {
    shader_part *parts = realloc(variable->parts, (variable->part_count + 1) * sizeof *parts);
    if (!parts)
        return fail_memory(in->error);
    variable->parts = parts;
    parts[variable->part_count] = (shader_part){string_copy(name), first, variable->component_count - first};
    return parts[variable->part_count++].name ? WG_OK : fail_memory(in->error);
}

// Adds the scalars of the innermost `dimensions` of a member, which take `size` bytes if there are any.
// `path` leads to it from the element, and is NULL inside an array, whose members go without names.
static wg_status add_scalars(const reflector *in, shader_variable *variable, const member *part,
                             unsigned dimensions, size_t offset, size_t size, const char *path) {
    if (dimensions > 0) {
        uint32_t length = 0;
        TRY(array_length(in, part, dimensions - 1, &length));
        for (size_t k = 0; k < length; k++) {
            const size_t stride = dimensions == part->dimensions ? part->array_stride : size / length;
            TRY(add_scalars(in, variable, part, dimensions - 1, offset + k * stride, stride, NULL));
        }
        return WG_OK;
    }
    const unsigned member_count = spvc_type_get_num_member_types(part->base);
    for (unsigned k = 0; k < member_count; k++) {
        const member inner = member_of(in, part->base, k);
        const size_t first = variable->component_count;
        char name[SHADER_NAME_SIZE];
        c_snprintf(name, sizeof name, "%s%s%s", path ? path : "", path && *path ? "." : "",
                   spvc_compiler_get_member_name(in->cross, spvc_type_get_base_type_id(part->base), k));
        TRY(add_scalars(in, variable, &inner, inner.dimensions, offset + inner.offset, 0,
                        path ? name : NULL));
        if (path && *name)
            TRY(add_part(in, variable, name, first));
    }
    return member_count > 0 ? WG_OK : add_numbers(in, variable, part, offset);
}

static wg_status read_layout(const reflector *in, shader_variable *variable, const member *part,
                             size_t *size) {
    uint32_t count = 1;
    variable->is_array = part->dimensions > 0;
    if (variable->is_array)
        TRY(array_length(in, part, part->dimensions - 1, &count));
    variable->count = count;
    variable->offset = part->offset;
    variable->stride = part->array_stride;
    TRY(add_scalars(in, variable, part, part->dimensions - variable->is_array, 0, part->array_stride, ""));
    size_t extent = variable->count * variable->stride;
    for (size_t k = 0; !variable->is_array && k < variable->component_count; k++)
        extent = MAX(extent, variable->offsets[k] + scalar_size(variable->scalars[k]));
    *size = MAX(*size, variable->offset + extent);
    return WG_OK;
}

typedef struct block_walk {
    const char *owner, *block_name;
    wg_variable_kind kind;
    unsigned member_count, member;
    size_t *size;
} block_walk;

static wg_status add_alias(const reflector *in, char **alias, const char *prefix, const char *name) {
    if (!*name || (prefix && !*prefix))
        return WG_OK;
    text joined = {0};
    text_printf(&joined, "%s%s%s", prefix ? prefix : "", prefix ? "." : "", name);
    *alias = joined.data;
    return text_check(&joined, in->error);
}

// A buffer that is all of its block goes by the instance's name, as in HLSL. Every other name is an alias.
static wg_status add_named(reflector *in, const block_walk *walk, const char *name, const member *part) {
    const bool is_buffer = walk->kind == WG_VARIABLE_BUFFER;
    char shown[SHADER_NAME_SIZE], type[SHADER_NAME_SIZE];
    if (is_buffer && *walk->owner && walk->member_count > 1)
        c_snprintf(shown, sizeof shown, "%s.%s", walk->owner, name);
    else
        c_snprintf(shown, sizeof shown, "%s", is_buffer && *walk->owner ? walk->owner : name);
    name_type(in, part->base, type);
    shader_variable *variable = NULL;
    TRY(shader_interface_add(in->interface, shown, type, walk->kind, &variable, in->error));
    variable->member = walk->member;
    TRY(read_layout(in, variable, part, walk->size));
    const bool stands_for_block = is_buffer && (walk->member_count == 1 || variable->count == 0);
    TRY(add_alias(in, &variable->aliases[0], NULL, name));
    TRY(add_alias(in, &variable->aliases[1], *walk->owner ? walk->owner : walk->block_name, name));
    TRY(add_alias(in, &variable->aliases[2], NULL, stands_for_block ? walk->owner : ""));
    return add_alias(in, &variable->aliases[3], NULL, stands_for_block ? walk->block_name : "");
}

// A uniform that is a struct is set member by member, as "light.color".
static wg_status add_member(reflector *in, const block_walk *walk, const char *prefix, spvc_type parent,
                            unsigned index, unsigned parent_offset) {
    const char *own_name =
        spvc_compiler_get_member_name(in->cross, spvc_type_get_base_type_id(parent), index);
    char name[SHADER_NAME_SIZE];
    if (*own_name)
        c_snprintf(name, sizeof name, "%s%s%s", prefix, *prefix ? "." : "", own_name);
    else if (walk->kind == WG_VARIABLE_BUFFER)
        c_snprintf(name, sizeof name, "%u", index);
    else
        c_snprintf(name, sizeof name, "%s.%u", *prefix ? prefix : walk->owner, index);
    member part = member_of(in, parent, index);
    part.offset += parent_offset;
    const unsigned member_count = spvc_type_get_num_member_types(part.base);
    if (walk->kind == WG_VARIABLE_BUFFER || part.dimensions > 0 || member_count == 0)
        return add_named(in, walk, name, &part);
    for (unsigned k = 0; k < member_count; k++)
        TRY(add_member(in, walk, name, part.base, k, part.offset));
    return WG_OK;
}

wg_status reflect_block(reflector *in, const spvc_reflected_resource *block, const char *owner,
                        wg_variable_kind kind, size_t *size) {
    spvc_type type = spvc_compiler_get_type_handle(in->cross, block->base_type_id);
    // HLSL's buffers of one element type share a block, which is named after the first of them.
    const bool is_hlsl_buffer = spvc_compiler_get_member_name(in->cross, block->base_type_id, 0)[0] == '@';
    block_walk walk = {owner, is_hlsl_buffer ? "" : spvc_compiler_get_name(in->cross, block->base_type_id),
                       kind,  spvc_type_get_num_member_types(type),
                       0,     size};
    for (; walk.member < walk.member_count; walk.member++)
        TRY(add_member(in, &walk, "", type, walk.member, 0));
    return WG_OK;
}

wg_status reflect_constant(reflector *in, const spvc_specialization_constant *constant, const char *name) {
    const member part = {
        .base = spvc_compiler_get_type_handle(in->cross, spirv_definition(in->module, constant->id)->type)};
    char type[SHADER_NAME_SIZE];
    name_type(in, part.base, type);
    shader_variable *variable = NULL;
    TRY(shader_interface_add(in->interface, name, type, WG_VARIABLE_SPECIALIZATION, &variable, in->error));
    variable->member = constant->constant_id;
    variable->count = 1;
    variable->used = true;
    return add_numbers(in, variable, &part, 0);
}
