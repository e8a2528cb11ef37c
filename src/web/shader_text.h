// The program's own GLSL, rewritten line by line as GLSL ES 3.00.
#pragma once

#include "core/text.h"

typedef struct shader_variant {
    unsigned constants;    // a bit for each specialisation constant; all are booleans
    const char *defines;   // lines to start with
    const char *generated; // the text of "generated.glsl", or NULL
} shader_variant;

// Adds the whole text of the shader at `path` in shaders/.
void shader_text_add(const char *path, const shader_variant *variant, text *out);
