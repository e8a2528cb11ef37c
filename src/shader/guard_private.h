// What the parts of the guard share.
#pragma once

#include "shader/guard.h"
#include "shader/spirv_edit.h"
#include "shaders/kernel/checks.h"

typedef struct guard {
    spirv_editor *editor;
    const spirv *module;
    const shader_interface *interface;
    guard_desc desc;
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

// Replaces an instruction that reads or writes a buffer or shared array; false for any other.
bool guard_access(guard *g, const spirv_instruction *it);

// Emits what counts and marks the pixel that this OpImageWrite is about to write.
void guard_count_pixel(guard *g, const spirv_instruction *write);

// Emits `outer_entry`.
void guard_probe_loops(guard *g);

// Declares every storage image as RGBA8, and gives each texel that is written four channels.
wg_status guard_make_images_rgba8(const spirv *module, spirv *changed, wg_error *error);
