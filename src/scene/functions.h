// The built-in functions, which are scene files in assets/. The first five are the basic ones that morph.
#pragma once

#include "core/error.h"

enum { BASIC_FUNCTIONS = 5 };

// NULL past the last.
const char *function_name(size_t index);
const char *function_scene(size_t index);

wg_status function_find(const char *name, size_t *index, wg_error *error);

// The name that was most likely meant, or NULL if none is close.
const char *function_nearest(const char *typed);
