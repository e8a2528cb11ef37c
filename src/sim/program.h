// A simulation made ready: its passes compiled, their names tied to resources, and those given their sizes
// and start values. It holds nothing of a device.
#pragma once

#include "kernel/compiled.h"
#include "kernel/texel.h"
#include "sim/recipe.h"
#include "sim/script.h"

#define NO_RESOURCE SIZE_MAX

// A buffer or an image. The members of one GLSL block are resources that share their storage.
typedef struct sim_resource {
    const char *name;
    const shader_variable
        *layout;            // of a buffer's element; for an image, how a pass declares it. NULL if none does
    const char *first_pass; // that uses it
    size_t owner;           // the first resource in its storage
    size_t members;         // that share that
    size_t counter;         // of an append or consume buffer
    bool is_image, is_written;
    bool is_loaded; // the caller gave its start values, so the fills of the file leave it alone

    const recipe_pair *given; // its size or file
    const texel_format *format;
    size_t count;
    uint32_t size[3];
    size_t axes;          // 1 unless its elements are a grid
    size_t storage_bytes; // of an owner

    // An element as the host has it, with no padding.
    const char *type;
    size_t component_count, element_size;
    const wg_scalar *scalars;
    uint8_t *start; // `count` of them; NULL for zeros
} sim_resource;

// One entry, with its specialisation constants.
typedef struct sim_kernel {
    const char *key;
    wg_kernel *kernel;
} sim_kernel;

typedef struct sim_pass {
    script_pass typed;
    bool is_pragma;
    size_t operands[2];

    const wg_kernel *kernel;
    size_t bound[SHADER_MAX_RESOURCES];         // the owner that each of the kernel's blocks and images gets
    size_t block_offsets[SHADER_MAX_RESOURCES]; // of its uniforms, among those of all passes
    uint32_t threads[3], groups[3];
} sim_pass;

typedef enum uniform_source { FROM_TIME, FROM_DT, FROM_FRAME, FROM_POINTER } uniform_source;

// A uniform that is filled by its name, before each step.
typedef struct driven_uniform {
    uniform_source source;
    const shader_variable *variable;
    size_t block_offset;
} driven_uniform;

// Any other, as the first pass that takes it from the shared settings has it.
typedef struct free_uniform {
    const shader_variable *variable;
    size_t block_offset;
    bool is_set;
} free_uniform;

typedef struct sim_program {
    size_t holders;
    recipe recipe;
    double dt, time_limit;
    uint32_t steps; // that `wavegrid kernel` runs unless it is told

    LIST(sim_kernel) kernels;
    LIST(sim_resource) resources;
    LIST(sim_pass) passes; // those of the start, and then those of a step
    size_t first_step_pass;

    uint8_t *uniforms;
    size_t uniform_bytes;
    uint64_t uniform_revision;
    LIST(driven_uniform) driven;
    LIST(free_uniform) free_uniforms;
} sim_program;

// Says in the error, if `status` is one, which pass it is about. Returns `status`.
static inline wg_status pass_blame(const sim_pass *pass, wg_status status, wg_error *error) {
    if (status != WG_OK && status != WG_CANCELLED)
        error_prefix(error, "in the pass '%s': ", pass->typed.text);
    return status;
}
