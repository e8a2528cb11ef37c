// Ending the program after a kernel has run out of time.
#pragma once

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>

// An ordinary exit runs the driver's handlers, which may wait for the kernel or free what it is using.
static inline _Noreturn void exit_with_kernel_running(const wg_error *error) {
    (void)fflush(stdout);
    (void)fprintf(stderr, "wavegrid: %s\n", error->message);
    _Exit((int)error->status);
}
