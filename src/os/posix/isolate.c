#include "os/isolate.h"

#include "os/posix/pipes.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// A child waits for ever on a lock that another thread held when it was forked.
enum { PATIENCE_MS = 5000 };

static void leave_without_core_dump(int signal_number) {
    (void)signal_number;
    _exit(1);
}

static void crash_quietly(void) {
    const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    for (size_t k = 0; k < sizeof crashes / sizeof *crashes; k++)
        (void)signal(crashes[k], leave_without_core_dump);
    close(STDERR_FILENO);
}

static isolated_outcome await_result(int report, char *result, size_t size) {
    for (size_t got = 0; got < size;) {
        const int ready = poll(&(struct pollfd){.fd = report, .events = POLLIN}, 1, PATIENCE_MS);
        const ssize_t count = ready > 0 ? read(report, result + got, size - got) : -1;
        if (count == 0)
            return ISOLATED_CRASHED;
        if (count > 0)
            got += (size_t)count;
        else if (ready == 0 || errno != EINTR)
            return ISOLATED_UNKNOWN;
    }
    return ISOLATED_SURVIVED;
}

isolated_outcome run_isolated(void (*work)(const void *user, void *result), const void *user, void *result,
                              size_t size) {
    int ends[2];
    if (!pipe_open(ends, 0))
        return ISOLATED_UNKNOWN;
    const pid_t child = fork();
    if (child == 0) {
        crash_quietly();
        work(user, result);
        _exit(write(ends[1], result, size) < 0);
    }
    close(ends[1]);
    const isolated_outcome outcome = child > 0 ? await_result(ends[0], result, size) : ISOLATED_UNKNOWN;
    close(ends[0]);
    if (child > 0 && outcome == ISOLATED_UNKNOWN)
        kill(child, SIGKILL);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return outcome;
}
