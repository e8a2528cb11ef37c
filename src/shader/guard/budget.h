// Stopping a loop that does not end.
#pragma once

#include "shader/guard/builder.h"

// Finds the loops, and emits the functions that watch them. False if memory runs out.
bool guard_declare_budget(guard *g);

// Replaces an instruction that has to change for a loop to be watched; false for any other.
bool guard_watch_loop(guard *g, const spirv_instruction *it);
