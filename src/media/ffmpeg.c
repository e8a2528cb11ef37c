#include "media/ffmpeg.h"

#include "core/number.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

// Without -xerror, ffmpeg reports success after failing to write the end of a file.
#define COMMON_ARGUMENTS "ffmpeg -hide_banner -nostdin -loglevel error -xerror -y "

enum { MAX_ARGUMENTS = 96, STANDARD_STREAMS = 3, CANCEL_CHECK_MS = 50, REASON_SIZE = 1000 };

// All that the child needs, made ready beforehand: after a fork it may not allocate.
typedef struct launch {
    text program, words;
    char *arguments[MAX_ARGUMENTS];
    int descriptor_count;
    int descriptors[STANDARD_STREAMS + FFMPEG_MAX_FILES];
} launch;

static bool is_program(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0;
}

static wg_status find_program(text *program, wg_error *error) {
    const char *search = getenv("PATH");
    for (const char *folder = search ? search : "/usr/local/bin:/usr/bin"; *folder;) {
        const size_t length = strcspn(folder, ":");
        text_free(program);
        text_printf(program, "%.*s/ffmpeg", (int)length, folder);
        TRY(text_check(program, error));
        if (length > 0 && is_program(program->data))
            return WG_OK;
        folder += length + (folder[length] == ':');
    }
    return fail_system(error, "videos need ffmpeg, which is not on the PATH. Install it (Debian and Ubuntu: "
                              "ffmpeg), or write PNG frames with -o name_%%04d.png.");
}

static wg_status split_arguments(launch *plan, const char *arguments, wg_error *error) {
    text_printf(&plan->words, COMMON_ARGUMENTS "%s", arguments);
    TRY(text_check(&plan->words, error));
    char *rest = plan->words.data;
    for (size_t k = 0; rest && k + 1 < MAX_ARGUMENTS; k++)
        plan->arguments[k] = strsep(&rest, " ");
    return rest ? fail_system(error, "too many arguments for ffmpeg") : WG_OK;
}

static _Noreturn void become_ffmpeg(launch *plan, pid_t parent) {
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    // Ctrl-C is for the parent to act on.
    (void)setpgid(0, 0);
    bool ready = getppid() == parent;
    // Each first moves out of the range that they are all about to fill.
    for (int k = 0; k < plan->descriptor_count; k++)
        plan->descriptors[k] = fcntl(plan->descriptors[k], F_DUPFD_CLOEXEC, plan->descriptor_count);
    for (int k = 0; k < plan->descriptor_count; k++)
        ready = ready && dup2(plan->descriptors[k], k) == k;
    if (ready)
        execv(plan->program.data, plan->arguments);
    static const char message[] = "it could not be run";
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 126 : 127);
}

static void close_if_open(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static wg_status spawn(ffmpeg *child, launch *plan, wg_error *error) {
    int input[2] = {-1, -1};
    int messages[2] = {-1, -1};
    const pid_t parent = getpid();
    pid_t process = -1;
    // Messages are read only at the end. If they fill their pipe, ffmpeg must drop them and not wait.
    if (pipe2(input, O_CLOEXEC) == 0 && pipe2(messages, O_CLOEXEC | O_NONBLOCK) == 0) {
        plan->descriptors[STDIN_FILENO] = input[0];
        plan->descriptors[STDOUT_FILENO] = plan->descriptors[STDERR_FILENO] = messages[1];
        process = fork();
    }
    if (process == 0)
        become_ffmpeg(plan, parent);
    const int cause = errno;
    close_if_open(&input[0]);
    close_if_open(&messages[1]);
    if (process < 0) {
        close_if_open(&input[1]);
        close_if_open(&messages[0]);
        return fail_system(error, "cannot start ffmpeg: %s", strerror(cause));
    }
    *child = (ffmpeg){.process = process, .input = input[1], .messages = messages[0]};
    return WG_OK;
}

wg_status ffmpeg_start(ffmpeg *child, const ffmpeg_job *job, wg_error *error) {
    *child = (ffmpeg){0};
    launch plan = {.descriptor_count = STANDARD_STREAMS + (int)job->file_count};
    memcpy(plan.descriptors + STANDARD_STREAMS, job->files, sizeof job->files);
    wg_status status = find_program(&plan.program, error);
    if (status == WG_OK)
        status = split_arguments(&plan, job->arguments, error);
    if (status == WG_OK)
        status = spawn(child, &plan, error);
    text_free(&plan.program);
    text_free(&plan.words);
    return status;
}

// Reads until ffmpeg ends, and keeps the first words, which name the cause.
static wg_status read_messages(const ffmpeg *child, const wg_progress *progress, char reason[REASON_SIZE],
                               wg_error *error) {
    for (size_t length = 0;;) {
        TRY(progress_report(progress, 1, error));
        (void)poll(&(struct pollfd){.fd = child->messages, .events = POLLIN}, 1, CANCEL_CHECK_MS);
        char chunk[REASON_SIZE];
        const ssize_t count = read(child->messages, chunk, sizeof chunk);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
            return WG_OK;
        const size_t kept = count < 0 ? 0 : MIN((size_t)count, REASON_SIZE - 1 - length);
        memcpy(reason + length, chunk, kept);
        length += kept;
    }
}

// Returns the status as waitpid gives it.
static int reap(ffmpeg *child) {
    close_if_open(&child->input);
    close_if_open(&child->messages);
    int ending = 0;
    while (waitpid(child->process, &ending, 0) < 0 && errno == EINTR)
        continue;
    *child = (ffmpeg){0};
    return ending;
}

static wg_status explain_ending(int ending, char *reason, wg_error *error) {
    for (size_t end = strlen(reason); end > 0 && reason[end - 1] == '\n'; end--)
        reason[end - 1] = '\0';
    const char *separator = reason[0] ? ": " : "";
    if (WIFSIGNALED(ending))
        return fail_system(error, "ffmpeg was ended by a signal (%s)%s%s", strsignal(WTERMSIG(ending)),
                           separator, reason);
    if (WEXITSTATUS(ending) != 0)
        return fail_system(error, "ffmpeg failed with status %d%s%s", WEXITSTATUS(ending), separator, reason);
    return WG_OK;
}

wg_status ffmpeg_finish(ffmpeg *child, const wg_progress *progress, wg_error *error) {
    close_if_open(&child->input);
    char reason[REASON_SIZE] = {0};
    const wg_status status = read_messages(child, progress, reason, error);
    if (status == WG_OK)
        return explain_ending(reap(child), reason, error);
    ffmpeg_stop(child);
    return status;
}

void ffmpeg_stop(ffmpeg *child) {
    if (child->process <= 0)
        return;
    (void)kill(child->process, SIGKILL);
    (void)reap(child);
}
