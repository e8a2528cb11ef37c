// Failing with a message, and passing remarks to the caller.
#pragma once

#include "core/format.h"

#include <wavegrid/wavegrid.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Returns from the calling function unless `call` gives WG_OK.
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        const wg_status tried = (call);                                                                      \
        if (tried != WG_OK)                                                                                  \
            return tried;                                                                                    \
    } while (0)

// These are macros so that static analysis sees which status they give.
#define fail_input(error, ...) (error_set(error, WG_BAD_INPUT, __VA_ARGS__), (wg_status)WG_BAD_INPUT)
#define fail_system(error, ...) (error_set(error, WG_SYSTEM_ERROR, __VA_ARGS__), (wg_status)WG_SYSTEM_ERROR)
#define fail_memory(error) fail_system(error, "out of memory: close other programs, or ask for less")

// `error` may be NULL. The arguments may include its present message.
void error_set(wg_error *error, wg_status status, const char *format, ...) PRINTF_LIKE(3);

// Puts context, such as a file and line, in front of the message.
void error_prefix(wg_error *error, const char *format, ...) PRINTF_LIKE(2);

// `notes` and its callback may be NULL.
void note(const wg_notes *notes, const char *format, ...) PRINTF_LIKE(2);

// WG_CANCELLED if the callback asks to stop.
wg_status progress_report(const wg_progress *progress, double fraction, wg_error *error);
