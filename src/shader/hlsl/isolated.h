// glslang's HLSL half crashes on many typing mistakes, such as `float a[4;` or an unknown name in
// `numthreads`. So a text is first tried in isolation, where a crash harms nothing.
#pragma once

#include "shader/source.h"

// source_compile, but a crash becomes WG_BAD_INPUT.
wg_status hlsl_compile_isolated(source_compiler *compiler, const text *source, const char *entry, text *out,
                                wg_error *error);
