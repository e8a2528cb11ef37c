// The variables in a block, with their layout.
#pragma once

#include "shader/spirv/interface.h"
#include "shader/spirv/module.h"

#include <spirv_cross_c.h>

typedef struct reflector {
    const spirv *module;
    spvc_compiler cross;
    shader_interface *interface;
    wg_error *error;
} reflector;

// Adds a block's members as variables. `owner` is the name of its instance, which may be empty.
wg_status reflect_block(reflector *in, const spvc_reflected_resource *block, const char *owner,
                        wg_variable_kind kind, size_t *size);

// Adds a specialisation constant as a variable.
wg_status reflect_constant(reflector *in, const spvc_specialization_constant *constant, const char *name);
