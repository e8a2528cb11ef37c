// Compiling the project's own shaders at run time, around GLSL that was generated from a formula.
#pragma once

#include "core/text.h"

typedef struct shader_desc {
    const char *path;      // under shaders/, as are its includes; the extension gives the stage
    const char *source;    // default: the embedded file at that path
    const char *generated; // what `#include "generated.glsl"` reads; GENERATED is defined if this is set
    const char *defines;   // macro names, separated by spaces
} shader_desc;

// Adds the SPIR-V to `spirv`. Threads may call this at the same time.
wg_status shader_compile(const shader_desc *desc, text *spirv, wg_error *error);

// Differs if the text to compile does, with all that it may include, or the version of Wavegrid.
uint64_t shader_id(const shader_desc *desc);

// glslang spends 0.1 s on its tables of built-ins, and keeps them only while some compiler is open. Holding
// this makes every compile after the first one quick. NULL, for no memory, is harmless.
typedef struct shaderc_compiler shader_session;
shader_session *shader_session_open(void);
void shader_session_close(shader_session *session);

// Makes those tables now. It is for a thread, while another opens the device.
void shader_warm_up(void *unused);
