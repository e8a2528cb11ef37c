// SwiftShader walks every path through a loop's body when it compiles a shader, so each branch there can
// double the time. Browsers make branches of ?:, && and ||, and a formula that is searched in a loop has
// hundreds.
#pragma once

#include "core/text.h"

// Adds GLSL with those operators turned into calls of the functions in shaders/web/prelude.glsl. All their
// operands are then evaluated, so none may have a side effect. Comments go, and directives stay as they are.
void branchless_add(const char *glsl, text *out);
