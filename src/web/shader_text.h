// The program's own GLSL, rewritten line by line as GLSL ES 3.00.
#pragma once

#include "core/text.h"

// Adds the whole text of the shader at `path` in shaders/. `generated` is the text of "generated.glsl", or
// NULL. The specialisation constants are all booleans, and `constants` has a bit for each.
void shader_text_add(const char *path, const char *generated, unsigned constants, text *out);
