// A user's kernel, compiled, with the values of its uniforms. It holds nothing of a device.
#pragma once

#include "shader/spirv/interface.h"
#include "shader/user_shader.h"

struct wg_kernel {
    user_shader shader; // with its specialisation constants set
    shader_interface interface;
    name_list settings;                    // as given: a name, then its value, and so on
    uint8_t *blocks[SHADER_MAX_RESOURCES]; // the bytes of each uniform or push constant block
    bool *is_set;                          // for each variable
};

static inline const char *kernel_entry(const wg_kernel *kernel) {
    return spirv_entry_name(kernel->shader.module.entry);
}

static inline bool kernel_is_uniform(const shader_variable *variable) {
    return variable->kind == WG_VARIABLE_UNIFORM || variable->kind == WG_VARIABLE_PUSH_CONSTANT ||
           variable->kind == WG_VARIABLE_SPECIALIZATION;
}

typedef enum name_match { SAME_NAME, SAME_ALIAS, LIKE_NAME, LIKE_ALIAS, NO_MATCH } name_match;

name_match variable_match(const shader_variable *variable, const char *typed);

// By name or alias: exactly, or else ignoring case and underscores. They also find what only other entries
// use. The error lists what there is.
wg_status kernel_find_buffer(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error);
wg_status kernel_find_uniform(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error);

// Whether it is a scalar or a vector of about this name, in whichever block.
bool uniform_is_called(const shader_variable *variable, const char *name);

// A uniform that Wavegrid should fill: a scalar or vector of about this name that is used and not set. NULL
// if none.
const shader_variable *kernel_unset_uniform(const wg_kernel *kernel, const char *name);
