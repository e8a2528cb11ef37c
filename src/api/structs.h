// The rules for the arguments of public functions, and for how public structs grow.
#pragma once

#include "core/error.h"

// For a public function whose last parameter is `error`.
#define REQUIRE_ARGUMENTS(present)                                                                           \
    do {                                                                                                     \
        if (!(present))                                                                                      \
            return fail_input(error, "%s was given a NULL argument", __func__);                              \
    } while (0)

// Copies a caller's struct, older or newer than ours, and zeroes what it lacks. NULL gives all defaults.
#define READ_STRUCT(ours, theirs, error) api_read_struct(ours, sizeof *(ours), theirs, error)
wg_status api_read_struct(void *ours, size_t size, const void *theirs, wg_error *error);

// Fills as much of a caller's struct as it has room for.
#define WRITE_STRUCT(theirs, ours, error) api_write_struct(theirs, ours, sizeof *(ours), error)
wg_status api_write_struct(void *theirs, const void *ours, size_t size, wg_error *error);
