// The log in which threads leave records for the host: lines to print, or accesses to memory.
#pragma once

#include "shader/guard/builder.h"

void guard_declare_log(guard *g);

// Emits the rest of a function that gives nothing: it adds a record, unless the log is full.
void guard_finish_with_record(guard *g, uint32_t site, const uint32_t *words, size_t count);

// Replaces a call of printf, or drops it if the kernel is not to print; false for any other instruction.
bool guard_print(guard *g, const spirv_instruction *it);
