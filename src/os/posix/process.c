#include "os/process.h"

#include "os/files.h"
#include "os/path.h"
#include "os/posix/pipes.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { STANDARD_STREAMS = 3, DESCRIPTORS = STANDARD_STREAMS + PROCESS_MAX_FILES };

// All that the child needs, made ready beforehand: after a fork it may not allocate.
typedef struct launch {
    char program[PATH_MAX];
    char *const *arguments;
    int descriptors[DESCRIPTORS]; // -1 where there is none
} launch;

// Unlike execvp, this does not take an empty entry of the PATH for the current folder.
static bool find_program(const char *name, char path[PATH_MAX]) {
    if (path_is_absolute(name))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX;
    const char *search = getenv("PATH");
    for (const char *folder = search ? search : "/usr/local/bin:/usr/bin"; *folder;) {
        const size_t length = strcspn(folder, ":");
        if (length > 0 && snprintf(path, PATH_MAX, "%.*s/%s", (int)length, folder, name) < PATH_MAX &&
            file_inspect(path).kind == FILE_REGULAR && access(path, X_OK) == 0)
            return true;
        folder += length + (folder[length] == ':');
    }
    errno = ENOENT;
    return false;
}

static _Noreturn void become_program(launch *plan, pid_t parent) {
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    (void)setpgid(0, 0);
    bool ready = getppid() == parent;
    // Each first moves out of the range that they are all about to fill.
    for (int k = 0; k < DESCRIPTORS; k++)
        if (plan->descriptors[k] >= 0)
            ready = ready &&
                    (plan->descriptors[k] = fcntl(plan->descriptors[k], F_DUPFD_CLOEXEC, DESCRIPTORS)) >= 0;
    for (int k = 0; k < DESCRIPTORS; k++)
        ready = ready && (plan->descriptors[k] < 0 || dup2(plan->descriptors[k], k) == k);
    if (ready)
        execv(plan->program, plan->arguments);
    static const char message[] = "it could not be run";
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 126 : 127);
}

static void close_stream(FILE **stream) {
    if (*stream)
        (void)fclose(*stream);
    *stream = NULL;
}

static bool open_pipe(FILE **reader, FILE **writer, int flags) {
    int ends[2];
    if (!pipe_open(ends, flags))
        return false;
    *reader = fdopen(ends[0], "rb");
    *writer = fdopen(ends[1], "wb");
    if (!*reader)
        close(ends[0]);
    if (!*writer)
        close(ends[1]);
    return *reader && *writer;
}

static bool spawn(process *child, launch *plan) {
    FILE *its_input = NULL;
    FILE *its_messages = NULL;
    const pid_t parent = getpid();
    pid_t id = -1;
    // Messages may be read only at the end. If they fill their pipe, the child must drop them and not wait.
    if (open_pipe(&its_input, &child->input, 0) && open_pipe(&child->messages, &its_messages, O_NONBLOCK)) {
        plan->descriptors[STDIN_FILENO] = fileno(its_input);
        plan->descriptors[STDOUT_FILENO] = plan->descriptors[STDERR_FILENO] = fileno(its_messages);
        id = fork();
    }
    if (id == 0)
        become_program(plan, parent);
    const int cause = errno;
    close_stream(&its_input);
    close_stream(&its_messages);
    if (id < 0) {
        close_stream(&child->input);
        close_stream(&child->messages);
        errno = cause;
        return false;
    }
    child->id = id;
    return true;
}

bool process_start(process *child, const process_desc *desc) {
    *child = (process){0};
    launch plan = {.arguments = desc->arguments};
    for (size_t k = 0; k < PROCESS_MAX_FILES; k++)
        plan.descriptors[STANDARD_STREAMS + k] = desc->files[k] ? fileno(desc->files[k]) : -1;
    return find_program(desc->arguments[0], plan.program) && spawn(child, &plan);
}

void process_end_input(process *child) {
    close_stream(&child->input);
}

bool process_read_messages(const process *child, double seconds, char *out, size_t size, size_t *count) {
    const int descriptor = fileno(child->messages);
    (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, (int)(1000 * seconds));
    const ssize_t got = read(descriptor, out, size);
    *count = got > 0 ? (size_t)got : 0;
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

process_ending process_wait(process *child) {
    close_stream(&child->input);
    close_stream(&child->messages);
    int ending = 0;
    while (waitpid((pid_t)child->id, &ending, 0) < 0 && errno == EINTR)
        continue;
    *child = (process){0};
    if (WIFSIGNALED(ending))
        return (process_ending){.signal = strsignal(WTERMSIG(ending))};
    return (process_ending){.status = WEXITSTATUS(ending)};
}

void process_kill(process *child) {
    if (child->id <= 0)
        return;
    (void)kill((pid_t)child->id, SIGKILL);
    (void)process_wait(child);
}

long process_own_id(void) {
    return getpid();
}
