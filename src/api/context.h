// What lies behind a wg_context, and the rule by which public structs grow.
#pragma once

#include "gpu/commands.h"
#include "shader/compile.h"

struct wg_context {
    gpu *gpu;
    shader_session *shaders;
    struct grid *grid; // for wg_evaluate and wg_validate
    struct kernel_slot *kernel;
    gpu_commands commands;
};

// For a public function whose last parameter is `error`.
#define REQUIRE_ARGUMENTS(present)                                                                           \
    do {                                                                                                     \
        if (!(present))                                                                                      \
            return fail_input(error, "%s was given a NULL argument", __func__);                              \
    } while (0)

// wg_context_create, on a device that can show a window.
wg_status context_create_presenting(const wg_context_desc *desc, const gpu_presenting *presenting,
                                    wg_context **context, wg_error *error);

// Copies a caller's struct, older or newer than ours, and zeroes what it lacks. NULL gives all defaults.
#define READ_STRUCT(ours, theirs, error) api_read_struct(ours, sizeof *(ours), theirs, error)
wg_status api_read_struct(void *ours, size_t size, const void *theirs, wg_error *error);

// Fills as much of a caller's struct as it has room for.
#define WRITE_STRUCT(theirs, ours, error) api_write_struct(theirs, ours, sizeof *(ours), error)
wg_status api_write_struct(void *theirs, const void *ours, size_t size, wg_error *error);
