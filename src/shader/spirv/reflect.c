// A kernel's resources, as SPIRV-Cross lists them.
#include "shader/spirv/reflect.h"

#include "core/number.h"
#include "core/strings.h"
#include "shader/spirv/reflect_block.h"
#include "shader/spirv/reflect_code.h"

#include <stdlib.h>
#include <string.h>

static unsigned decoration(const reflector *in, uint32_t id, SpvDecoration which) {
    return spvc_compiler_get_decoration(in->cross, id, which);
}

// SPIR-V without names has only its bindings to go by. HLSL's "list@count" becomes "list.count".
static void name_resource(const reflector *in, const spvc_reflected_resource *resource, resource_kind kind,
                          char name[SHADER_NAME_SIZE]) {
    c_snprintf(name, SHADER_NAME_SIZE, "%s", spvc_compiler_get_name(in->cross, resource->id));
    char *at_sign = strchr(name, '@');
    if (at_sign)
        *at_sign = '.';
    if (*name || *spvc_compiler_get_member_name(in->cross, resource->base_type_id, 0))
        return;
    const unsigned set = decoration(in, resource->id, SpvDecorationDescriptorSet);
    const unsigned binding = decoration(in, resource->id, SpvDecorationBinding);
    if (kind == RESOURCE_PUSH_CONSTANTS)
        c_snprintf(name, SHADER_NAME_SIZE, "push");
    else if (set == 0)
        c_snprintf(name, SHADER_NAME_SIZE, "binding%u", binding);
    else
        c_snprintf(name, SHADER_NAME_SIZE, "set%u_binding%u", set, binding);
}

static spvc_type texel_type(const reflector *in, spvc_type image) {
    return spvc_compiler_get_type_handle(in->cross, spvc_type_get_image_sampled_type(image));
}

// What the resource is, if we cannot bind it; otherwise NULL.
static const char *unsupported_kind(const reflector *in, const spvc_reflected_resource *resource) {
    spvc_type type = spvc_compiler_get_type_handle(in->cross, resource->type_id);
    const spvc_basetype base = spvc_type_get_basetype(type);
    if (spvc_type_get_num_array_dimensions(type) > 0)
        return "an array of resources";
    if (base != SPVC_BASETYPE_IMAGE && base != SPVC_BASETYPE_SAMPLED_IMAGE)
        return NULL;
    static const char *const shapes[] = {[SpvDim1D] = "a 1D texture",
                                         [SpvDimCube] = "a cube texture",
                                         [SpvDimRect] = "a rectangle texture",
                                         [SpvDimBuffer] =
                                             "a texel buffer (use a structured or storage buffer)"};
    const SpvDim shape = spvc_type_get_image_dimension(type);
    if (shape != SpvDim2D && shape != SpvDim3D)
        return (size_t)shape < COUNT_OF(shapes) ? shapes[shape] : "a subpass input";
    if (spvc_type_get_image_arrayed(type))
        return "a texture array";
    if (spvc_type_get_image_multisampled(type) || spvc_type_get_image_is_depth(type))
        return "a multisampled or depth texture";
    return spvc_type_get_bit_width(texel_type(in, type)) == 32 ? NULL
                                                               : "a texture of 16-bit or 64-bit numbers";
}

static void describe_image(const reflector *in, const spvc_reflected_resource *listed,
                           shader_variable *variable) {
    spvc_type type = spvc_compiler_get_type_handle(in->cross, listed->type_id);
    const spvc_basetype texel = spvc_type_get_basetype(texel_type(in, type));
    variable->axes = spvc_type_get_image_dimension(type) == SpvDim3D ? 3 : 2;
    variable->texel = texel == SPVC_BASETYPE_INT32    ? WG_INT32
                      : texel == SPVC_BASETYPE_UINT32 ? WG_UINT32
                                                      : WG_FLOAT32;
    variable->format = spvc_type_get_image_storage_format(type);
    if (variable->axes == 3)
        *strchr(variable->type, '2') = '3';
}

static bool came_from_hlsl(const spirv *module) {
    SPIRV_EACH(it, module) {
        if (it->op == SpvOpSource)
            return it->words[1] == SpvSourceLanguageHLSL;
    }
    return false;
}

// In GLSL that makes two views of one buffer. In HLSL, registers t0 and u0 merely look alike.
static wg_status check_shared_binding(const reflector *in, const shader_resource *added) {
    const shader_interface *interface = in->interface;
    for (size_t k = 0; added->kind == RESOURCE_STORAGE && k < interface->resource_count; k++) {
        const shader_resource *other = &interface->resources[k];
        const unsigned binding = decoration(in, added->id, SpvDecorationBinding);
        if (other->kind == RESOURCE_STORAGE && decoration(in, other->id, SpvDecorationBinding) == binding &&
            decoration(in, other->id, SpvDecorationDescriptorSet) ==
                decoration(in, added->id, SpvDecorationDescriptorSet) &&
            !came_from_hlsl(in->module))
            return fail_input(in->error, "the buffers '%s' and '%s' share binding %u, which is not supported",
                              interface->variables[other->first_variable].name,
                              interface->variables[added->first_variable].name, binding);
    }
    return WG_OK;
}

static wg_status add_variables(reflector *in, const spvc_reflected_resource *listed, const char *name,
                               shader_resource *resource) {
    static const wg_variable_kind block_kinds[] = {[RESOURCE_UNIFORMS] = WG_VARIABLE_UNIFORM,
                                                   [RESOURCE_PUSH_CONSTANTS] = WG_VARIABLE_PUSH_CONSTANT,
                                                   [RESOURCE_STORAGE] = WG_VARIABLE_BUFFER};
    if (resource->kind <= RESOURCE_STORAGE)
        return reflect_block(in, listed, name, block_kinds[resource->kind], &resource->size);
    shader_variable *variable = NULL;
    const bool is_sampler = resource->kind == RESOURCE_SAMPLER;
    const char *type = resource->kind == RESOURCE_STORAGE_IMAGE ? "image2D" : "texture2D";
    TRY(shader_interface_add(in->interface, name, is_sampler ? "sampler" : type,
                             is_sampler ? WG_VARIABLE_OTHER : WG_VARIABLE_IMAGE, &variable, in->error));
    variable->used = spirv_definition(in->module, listed->id)->used;
    variable->is_read = variable->used && resource->kind != RESOURCE_STORAGE_IMAGE;
    variable->count = 1;
    if (!is_sampler)
        describe_image(in, listed, variable);
    // An image that is written inside a function cannot be traced, but it may be declared write-only.
    variable->written =
        variable->used && spvc_compiler_has_decoration(in->cross, listed->id, SpvDecorationNonReadable);
    return WG_OK;
}

static wg_status add_resource(reflector *in, const spvc_reflected_resource *listed, resource_kind kind) {
    shader_interface *interface = in->interface;
    const bool used = spirv_definition(in->module, listed->id)->used;
    char name[SHADER_NAME_SIZE];
    name_resource(in, listed, kind, name);
    const char *unsupported = unsupported_kind(in, listed);
    if (unsupported)
        return used ? fail_input(in->error, "'%s' is %s, which is not supported", name, unsupported) : WG_OK;
    shader_resource resource = {kind, listed->id, interface->binding_count, 0, interface->variable_count, 0};
    TRY(add_variables(in, listed, name, &resource));
    resource.variable_count = interface->variable_count - resource.first_variable;
    if (!used || resource.variable_count == 0)
        return used ? fail_input(in->error, "the block '%s' is empty", name) : WG_OK;
    if (interface->resource_count == SHADER_MAX_RESOURCES)
        return fail_input(in->error, "it uses more than the limit of %d buffers, blocks and images",
                          SHADER_MAX_RESOURCES);
    TRY(check_shared_binding(in, &resource));
    interface->resources[interface->resource_count++] = resource;
    interface->binding_count += kind != RESOURCE_PUSH_CONSTANTS;
    return WG_OK;
}

static wg_status fail_cross(const reflector *in) {
    return fail_input(in->error, "SPIRV-Cross cannot list the kernel's resources");
}

static wg_status add_resources(reflector *in) {
    static const spvc_resource_type types[] = {
        [RESOURCE_UNIFORMS] = SPVC_RESOURCE_TYPE_UNIFORM_BUFFER,
        [RESOURCE_PUSH_CONSTANTS] = SPVC_RESOURCE_TYPE_PUSH_CONSTANT,
        [RESOURCE_STORAGE] = SPVC_RESOURCE_TYPE_STORAGE_BUFFER,
        [RESOURCE_TEXTURE] = SPVC_RESOURCE_TYPE_SEPARATE_IMAGE,
        [RESOURCE_TEXTURE_WITH_SAMPLER] = SPVC_RESOURCE_TYPE_SAMPLED_IMAGE,
        [RESOURCE_STORAGE_IMAGE] = SPVC_RESOURCE_TYPE_STORAGE_IMAGE,
        [RESOURCE_SAMPLER] = SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS,
    };
    spvc_resources resources = NULL;
    if (spvc_compiler_create_shader_resources(in->cross, &resources) != SPVC_SUCCESS)
        return fail_cross(in);
    for (size_t kind = 0; kind < COUNT_OF(types); kind++) {
        const spvc_reflected_resource *list = NULL;
        size_t count = 0;
        if (spvc_resources_get_resource_list_for_type(resources, types[kind], &list, &count) != SPVC_SUCCESS)
            return fail_cross(in);
        for (size_t k = 0; k < count; k++)
            TRY(add_resource(in, &list[k], (resource_kind)kind));
    }
    return WG_OK;
}

static void name_constant(const reflector *in, const spvc_specialization_constant *constants, size_t count,
                          size_t index, char name[SHADER_NAME_SIZE]) {
    c_snprintf(name, SHADER_NAME_SIZE, "constant%u", constants[index].constant_id);
    for (size_t k = 0; k < count; k++) {
        if (constants[k].constant_id != constants[index].constant_id)
            continue;
        const char *own_name = spvc_compiler_get_name(in->cross, constants[k].id);
        if (*own_name) {
            c_snprintf(name, SHADER_NAME_SIZE, "%s", own_name);
            return;
        }
        for (size_t axis = 0; axis < 3; axis++)
            if (reflect_group_size_id(in->module, axis) == constants[k].id)
                c_snprintf(name, SHADER_NAME_SIZE, "local_size_%c", "xyz"[axis]);
    }
}

// Constants that share a constant_id are one variable.
static wg_status add_constants(reflector *in) {
    const spvc_specialization_constant *constants = NULL;
    size_t count = 0;
    if (spvc_compiler_get_specialization_constants(in->cross, &constants, &count) != SPVC_SUCCESS)
        return fail_cross(in);
    for (size_t k = 0; k < count; k++) {
        size_t first = 0;
        while (constants[first].constant_id != constants[k].constant_id)
            first++;
        if (first < k)
            continue;
        char name[SHADER_NAME_SIZE];
        name_constant(in, constants, count, k, name);
        TRY(reflect_constant(in, &constants[k], name));
    }
    return WG_OK;
}

static shader_variable *find_exactly(const shader_interface *interface, const char *name) {
    for (size_t k = 0; k < interface->variable_count; k++)
        if (strcmp(interface->variables[k].name, name) == 0)
            return &interface->variables[k];
    return NULL;
}

static wg_status add_unused_globals(reflector *in, const name_list *declared) {
    for (size_t k = 0; k < declared->count; k++) {
        shader_variable *variable = NULL;
        if (!find_exactly(in->interface, declared->names[k]))
            TRY(shader_interface_add(in->interface, declared->names[k], "", WG_VARIABLE_OTHER, &variable,
                                     in->error));
    }
    return WG_OK;
}

static void find_counters(shader_interface *interface) {
    for (size_t k = 0; k < interface->variable_count; k++) {
        char name[SHADER_NAME_SIZE];
        c_snprintf(name, sizeof name, "%s.count", interface->variables[k].name);
        interface->variables[k].has_counter = find_exactly(interface, name) != NULL;
    }
}

static wg_status reflect_in_context(spvc_context context, const name_list *declared, reflector *in) {
    const spirv *module = in->module;
    spvc_parsed_ir parsed = NULL;
    if (spvc_context_parse_spirv(context, module->words, module->word_count, &parsed) != SPVC_SUCCESS ||
        spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &in->cross) != SPVC_SUCCESS ||
        spvc_compiler_set_entry_point(in->cross, spirv_entry_name(module->entry),
                                      SpvExecutionModelGLCompute) != SPVC_SUCCESS)
        return fail_input(in->error, "SPIRV-Cross cannot read it: %s",
                          spvc_context_get_last_error_string(context));
    TRY(add_resources(in));
    TRY(add_constants(in));
    TRY(add_unused_globals(in, declared));
    find_counters(in->interface);
    return reflect_code(module, in->interface, in->error);
}

wg_status shader_reflect(const spirv *module, const name_list *declared, shader_interface *interface,
                         wg_error *error) {
    *interface = (shader_interface){0};
    spvc_context context = NULL;
    if (spvc_context_create(&context) != SPVC_SUCCESS)
        return fail_memory(error);
    reflector in = {.module = module, .interface = interface, .error = error};
    const wg_status status = reflect_in_context(context, declared, &in);
    spvc_context_destroy(context);
    return status;
}
