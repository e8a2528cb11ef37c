// HLSL works out both sides of ?:, && and ||. So in `i < n ? a[i] : 0` every thread reads a[i], and some then
// discard it. Such a read is no mistake.
#pragma once

#include "shader/spirv/module.h"

enum { SPIRV_MAX_CONDITIONS = 4 };

// A value matters only if each of these booleans is as wanted.
typedef struct spirv_conditions {
    uint32_t count;
    uint32_t ids[SPIRV_MAX_CONDITIONS]; // all defined before the value
    bool wanted[SPIRV_MAX_CONDITIONS];
} spirv_conditions;

spirv_conditions spirv_conditions_of_use(const spirv *module, const spirv_instruction *load);
