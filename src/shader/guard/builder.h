// The state of one rewrite, and the pieces of code that all its checks are built from.
#pragma once

#include "shader/spirv/edit.h"
#include "shader/spirv/interface.h"
#include "shaders/kernel/checks.h"

typedef struct guard {
    spirv_editor *editor;
    const spirv *module;
    const shader_interface *interface;
    bool counts; // as in guard_desc
    uint32_t void_type, bool_type, uint_type, word_pointer_type;
    uint32_t zero, one;
    uint32_t checks;      // the buffer's variable
    uint32_t outer_entry; // the function that calls the user's entry and then probes; 0 if none does
} guard;

// These give the id of a value, and take ids, except where an argument is called `number`.
uint32_t guard_uint(guard *g, size_t number);
uint32_t guard_load_check(guard *g, size_t word_number);
void guard_change_check(guard *g, SpvOp atomic, uint32_t word, uint32_t value);
void guard_mark_written(guard *g, size_t slot_number, uint32_t element);

// Starts a function among the new ones. `types` has its result's and then its parameters'.
void guard_begin_function(guard *g, uint32_t id, const uint32_t *types, size_t count, uint32_t *parameters);

// Starts the block that runs if `condition` is false, which must end in a return. Gives the next one's label.
uint32_t guard_begin_unless(guard *g, uint32_t condition);
