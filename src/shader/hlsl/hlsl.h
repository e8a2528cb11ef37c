// HLSL as Unity writes it. glslang means to drop the language, so all that depends on it is in this folder.
#pragma once

#include "shader/source.h"
#include "shader/spirv/module.h"

// Whether a text that is named as GLSL is really HLSL: it has [numthreads], and no local size.
bool hlsl_is_likely(const text *source);

// Those of `#pragma kernel`; or without any, the functions that have [numthreads].
void hlsl_find_entries(const text *source, name_list *entries);

typedef struct hlsl_globals {
    name_list *declared;    // the file's uniforms and resources
    name_list *initialised; // those of them that have an initialiser
} hlsl_globals;

// Adds the SPIR-V to `out`, and names to the lists of `globals`.
// WG_SYSTEM_ERROR if this shaderc cannot compile HLSL at all.
wg_status hlsl_compile(source_compiler *compiler, const text *source, const char *entry, text *out,
                       hlsl_globals globals, wg_error *error);

// glslang gives % and fmod the sign of the divisor, where HLSL gives them that of the dividend; and it takes
// the * of matrices for their product.
wg_status hlsl_correct_code(spirv *module, const char *path, wg_error *error);
