// The built-in functions, which are scene files in assets/. The first five are the basic ones that morph.
#pragma once

#include "core/text.h"

enum { FUNCTION_MAX_PARAMS = 16, FUNCTION_NAME_SIZE = 32 };

// What a built-in scene says about its surface.
typedef struct function {
    text formula;
    size_t param_count;
    char param_names[FUNCTION_MAX_PARAMS][FUNCTION_NAME_SIZE];
    double param_values[FUNCTION_MAX_PARAMS];
    double range[2][2]; // zero if not given
    wg_sampling sampling;
    wg_up up;
    wg_aspect aspect;
} function;

// NULL past the last.
const char *function_name(size_t index);
const char *function_scene(size_t index);

wg_status function_find(const char *name, size_t *index, wg_error *error);

// The caller frees `formula`, also after a failure.
wg_status function_load(size_t index, function *loaded, wg_error *error);
