// From a user's file, in any of the three languages, to the SPIR-V of one entry.
#pragma once

#include "shader/name_list.h"
#include "shader/spirv/module.h"

typedef struct user_shader {
    spirv module;          // valid, and with its entry chosen
    name_list declared;    // HLSL's globals, since its compiler drops those that the entry does not use
    name_list initialised; // those of them that have an initialiser
    name_list macros;      // those of the caller that its text mentions; a copy has none
} user_shader;

// Free the shader, or the list, even after a failure.
wg_status user_shader_load(const wg_kernel_desc *desc, user_shader *shader, wg_error *error);
wg_status user_shader_copy(const user_shader *original, user_shader *copy, wg_error *error);
wg_status user_shader_entries(const wg_kernel_desc *desc, name_list *entries, wg_error *error);
void user_shader_free(user_shader *shader);
