// What the parts of reflection share.
#pragma once

#include "shader/reflect.h"

#include <spirv_cross_c.h>

typedef struct reflector {
    const spirv *module;
    spvc_compiler cross;
    shader_interface *interface;
    wg_error *error;
} reflector;

// The pointer is good until the next variable is added.
wg_status reflect_add_variable(reflector *in, const char *name, const char *type, wg_variable_kind kind,
                               shader_variable **added);

// Adds a block's members as variables. `owner` is the name of its instance, which may be empty.
wg_status reflect_block(reflector *in, const spvc_reflected_resource *block, const char *owner,
                        wg_variable_kind kind, size_t *size);

// Adds a specialisation constant as a variable.
wg_status reflect_constant(reflector *in, const spvc_specialization_constant *constant, const char *name);

// Fills in what only the instructions tell: `used`, `written`, the group size, shared memory and loops.
wg_status reflect_code(const spirv *module, shader_interface *interface, wg_error *error);

// The id of the constant that gives the group's size along an axis; 0 if a literal does.
uint32_t reflect_group_size_id(const spirv *module, size_t axis);
