// What lies behind a wg_context.
#pragma once

#include "api/structs.h"
#include "grid/spot_check.h"
#include "shader/compile.h"
#include "sim/slot.h"

struct wg_context {
    gpu *gpu;
    shader_session *shaders;
    gpu_commands commands;

    // For evaluating and validating.
    grid *grid;
    spot_history checks;
    kernel_slot kernel;
};

// wg_context_create, on a device that can show a window.
wg_status context_create_presenting(const wg_context_desc *desc, const gpu_presenting *presenting,
                                    wg_context **context, wg_error *error);

// Has the context keep the shaders that it compiles in a folder, for later runs. Call it once, before any
// work.
void context_use_cache(wg_context *context, const char *folder);
