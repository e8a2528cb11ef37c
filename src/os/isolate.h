// Running code that may crash, where the crash does no harm.
#pragma once

#include <stddef.h>

// UNKNOWN if it could not be tried, or took too long.
typedef enum isolated_outcome { ISOLATED_SURVIVED, ISOLATED_CRASHED, ISOLATED_UNKNOWN } isolated_outcome;

// Calls `work` in a copy of this process, which prints nothing. Of all that it changes, only the `size` bytes
// at `result` come back, and only if it survives. Windows cannot copy a process, so there it runs in a thread
// that a crash ends: its changes stay, and the memory that it held is lost.
isolated_outcome run_isolated(void (*work)(const void *user, void *result), const void *user, void *result,
                              size_t size);
