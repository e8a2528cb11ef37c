#include "shader/hlsl_trial.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// A child waits for ever on a lock that another thread held when it was forked.
enum { PATIENCE_MS = 5000 };

// UNKNOWN if no child could be started, or if it took too long.
typedef enum outcome { SURVIVED, CRASHED, UNKNOWN } outcome;

typedef struct trial {
    source_compiler *compiler;
    const text *source;
    const char *entry;
} trial;

static void leave_without_core_dump(int signal_number) {
    (void)signal_number;
    _exit(1);
}

// Sends the compiler's error, if any. The caller's callbacks belong to the parent, and are not called.
_Noreturn static void run_child(const trial *trial, size_t length, int report) {
    const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    for (size_t k = 0; k < COUNT_OF(crashes); k++)
        (void)signal(crashes[k], leave_without_core_dump);
    close(STDERR_FILENO);
    const wg_kernel_desc silent = {.path = trial->compiler->desc->path};
    trial->compiler->desc = &silent;
    text start = {0}, out = {0};
    text_add_bytes(&start, trial->source->data, length);
    if (length < trial->source->length)
        text_add(&start, " )"); // makes sure of an error at the cut
    wg_error error = {0};
    if (!start.failed)
        (void)source_compile(trial->compiler, &start, trial->entry, &out, &error);
    _exit(write(report, &error, sizeof error) < 0);
}

static outcome await_report(int report, wg_error *said) {
    for (size_t got = 0; got < sizeof *said;) {
        const int ready = poll(&(struct pollfd){.fd = report, .events = POLLIN}, 1, PATIENCE_MS);
        const ssize_t count = ready > 0 ? read(report, (char *)said + got, sizeof *said - got) : -1;
        if (count == 0)
            return CRASHED;
        if (count > 0)
            got += (size_t)count;
        else if (ready == 0 || errno != EINTR)
            return UNKNOWN;
    }
    return SURVIVED;
}

// Compiles the text's first `length` bytes.
static outcome try_start(const trial *trial, size_t length, wg_error *said) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return UNKNOWN;
    const pid_t child = fork();
    if (child == 0)
        run_child(trial, length, ends[1]);
    close(ends[1]);
    const outcome result = child > 0 ? await_report(ends[0], said) : UNKNOWN;
    close(ends[0]);
    if (child > 0 && result == UNKNOWN)
        kill(child, SIGKILL);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return result;
}

// A crash loses the compiler's messages. The longest start of the text that survives still has them: its
// first error is either the mistake itself, or the cut, which lies where the crash was.
static void find_last_words(const trial *trial, wg_error *last_words) {
    for (size_t good = 0, bad = trial->source->length; bad - good > 1;) {
        const size_t middle = good + (bad - good) / 2;
        wg_error said;
        const outcome result = try_start(trial, middle, &said);
        if (result == UNKNOWN)
            return;
        if (result == SURVIVED)
            *last_words = said;
        *(result == SURVIVED ? &good : &bad) = middle;
    }
}

static wg_status explain_crash(const trial *trial, wg_error *error) {
    wg_error last_words = {0};
    find_last_words(trial, &last_words);
    const char *line = strstr(last_words.message, ": error: ");
    const char *path = trial->compiler->desc->path;
    const char *advice =
        "glslang, the HLSL compiler, crashes on this file. Look for a typing mistake or an unknown name";
    if (!line)
        return fail_input(error, "cannot compile '%s':\n%s.", path, advice);
    while (line > last_words.message && line[-1] != '\n')
        line--;
    return fail_input(error, "cannot compile '%s':\n%.*s\n%s at that line or above it.", path,
                      (int)strcspn(line, "\n"), line, advice);
}

wg_status hlsl_compile_guarded(source_compiler *compiler, const text *source, const char *entry, text *out,
                               wg_error *error) {
    const trial trial = {compiler, source, entry};
    wg_error said;
    if (try_start(&trial, source->length, &said) == CRASHED)
        return explain_crash(&trial, error);
    return source_compile(compiler, source, entry, out, error);
}
