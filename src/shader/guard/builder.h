// The state of one rewrite, and the pieces of code that all its checks are built from.
#pragma once

#include "shader/guard/desc.h"
#include "shader/spirv/edit.h"
#include "shader/spirv/interface.h"
#include "shaders/kernel/checks.h"

typedef struct guard_variable {
    uint32_t id, type; // of its value
} guard_variable;

// These are ids. A `site` of 0 stands for no loop.
typedef struct watched_loop {
    uint32_t trips; // that one of its own counts as
    uint32_t site;
    uint32_t new_end; // the block that ends in its header's branch
} watched_loop;

typedef struct guard {
    spirv_editor *editor;
    const spirv *module;
    const shader_interface *interface;
    const guard_desc *desc;
    const char *entry_name; // kept with the sites
    const char *refusal;    // why the kernel cannot be guarded
    uint32_t void_type, bool_type, uint_type, word_pointer_type;
    uint32_t zero, one;
    uint32_t checks;      // the buffer's variable
    uint32_t outer_entry; // the function that calls the user's entry and then probes; 0 if none does
    LIST(uint32_t) inputs, globals; // the other variables that the guard uses

    struct {
        uint32_t records_left; // for this thread
        guard_variable group, group_count, thread;
    } log;
    struct {
        uint32_t must_stop, goes_on; // functions; 0 if no loop is watched
        watched_loop *loops;         // by the id of a header, or of the comparison that ends a loop
    } budget;
    struct {
        uint32_t epoch, log_access;
    } races;
} guard;

#define UINT(g, op, ...) VALUE((g)->editor, op, (g)->uint_type, __VA_ARGS__)
#define BOOL(g, op, ...) VALUE((g)->editor, op, (g)->bool_type, __VA_ARGS__)

// These give the id of a value, and take ids, except where an argument is called `number`.
uint32_t guard_uint(guard *g, size_t number);
uint32_t guard_load_check(guard *g, size_t word_number);
uint32_t guard_poll_check(guard *g, size_t word_number); // sees what other threads have written
uint32_t guard_check_pointer(guard *g, uint32_t word);
uint32_t guard_change_check(guard *g, SpvOp atomic, uint32_t word, uint32_t value);
void guard_mark_written(guard *g, size_t slot_number, uint32_t element);

// Variables must be declared before the module's instructions are gone through.
uint32_t guard_private(guard *g, uint32_t initial); // a uint for each thread
guard_variable guard_built_in(guard *g, SpvBuiltIn which, uint32_t components_number);

// Lists a site at this instruction, and gives its number as a constant.
uint32_t guard_add_site(guard *g, const spirv_instruction *it, guard_site site);

// A copy that lasts as long as the sites.
const char *guard_keep(guard *g, const char *string);

// Starts a function among the new ones. `types` has its result's and then its parameters'.
void guard_begin_function(guard *g, uint32_t id, const uint32_t *types, size_t count, uint32_t *parameters);

// Starts the block that runs if `condition` is false, which the caller must end. Gives the next one's label.
uint32_t guard_begin_unless(guard *g, uint32_t condition);

// These return `value`, or nothing if it is 0. The first goes on with the block `next`.
void guard_return(guard *g, uint32_t value, uint32_t next);
void guard_end_function(guard *g, uint32_t value);

// What to return for zeros of this type, which may be void.
uint32_t guard_nothing(guard *g, uint32_t type);
