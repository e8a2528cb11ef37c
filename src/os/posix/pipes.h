// pipe2, which macOS lacks.
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

// Programs that we start do not inherit the ends. `flags` is 0 or O_NONBLOCK.
static inline bool pipe_open(int ends[2], int flags) {
#ifdef __APPLE__
    if (pipe(ends) != 0)
        return false;
    for (int k = 0; k < 2; k++) {
        (void)fcntl(ends[k], F_SETFD, FD_CLOEXEC);
        (void)fcntl(ends[k], F_SETFL, flags);
    }
    return true;
#else
    return pipe2(ends, O_CLOEXEC | flags) == 0;
#endif
}
