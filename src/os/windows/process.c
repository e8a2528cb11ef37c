#include "os/process.h"

#include "os/environment.h"
#include "os/files.h"
#include "os/path.h"
#include "os/windows/command_line.h"
#include "os/windows/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PIPE_SIZE = 1 << 20 };

static HANDLE handle_of(const process *child) {
    return (HANDLE)(intptr_t)child->id; // NOLINT(performance-no-int-to-ptr)
}

// Only an .exe will do: a batch file would bring in a shell.
static wchar_t *program_in(const char *folder, const char *name) {
    char *path = NULL;
    if (asprintf(&path, "%s\\%s.exe", folder, name) < 0)
        return NULL;
    const bool is_there = path_is_absolute(path) && file_inspect(path).kind == FILE_REGULAR;
    wchar_t *found = is_there ? wide_from_utf8(path) : NULL;
    free(path);
    return found;
}

// Beside this program, and then on the PATH. Unlike CreateProcess, it leaves out the current folder.
static wchar_t *find_program(const char *name) {
    if (path_is_absolute(name))
        return wide_from_utf8(name);
    char *own_folder = path_beside_program(".");
    wchar_t *found = own_folder ? program_in(own_folder, name) : NULL;
    free(own_folder);
    char *search = environment_get("PATH");
    char *rest = NULL;
    for (const char *folder = search ? strtok_r(search, ";\"", &rest) : NULL; folder && !found;
         folder = strtok_r(NULL, ";\"", &rest))
        found = program_in(folder, name);
    free(search);
    errno = ENOENT;
    return found;
}

static void close_stream(FILE **stream) {
    if (*stream)
        (void)fclose(*stream);
    *stream = NULL;
}

static bool open_pipe(FILE **reader, FILE **writer, DWORD writer_mode) {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, PIPE_SIZE))
        return fail_with_last_error();
    SetNamedPipeHandleState(ends[1], &writer_mode, NULL, NULL);
    *reader = stream_from_handle(ends[0], "rb");
    *writer = stream_from_handle(ends[1], "wb");
    return *reader && *writer;
}

// Windows ends a job's processes when its last handle closes, however this process ends.
static HANDLE bind_to_this_process(HANDLE child) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        AssignProcessToJobObject(job, child);
    return job;
}

// The child gets a hidden console of its own, which Ctrl-C does not reach. It inherits only what is marked
// here, since this folder opens everything else as not inheritable.
static bool create(process *child, const wchar_t *program, wchar_t *line, HANDLE input, HANDLE messages) {
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(messages, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = messages,
                            .hStdError = messages};
    PROCESS_INFORMATION started;
    if (!CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_NO_WINDOW | CREATE_SUSPENDED, NULL, NULL,
                        &startup, &started))
        return fail_with_last_error();
    child->id = (intptr_t)started.hProcess;
    child->job = bind_to_this_process(started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

bool process_start(process *child, const process_desc *desc) {
    *child = (process){0};
    errno = ENOSYS;
    for (size_t k = 0; k < PROCESS_MAX_FILES; k++)
        if (desc->files[k])
            return false;
    wchar_t *program = find_program(desc->arguments[0]);
    wchar_t *line = program ? command_line_join(desc->arguments) : NULL;
    FILE *its_input = NULL;
    FILE *its_messages = NULL;
    // Messages may be read only at the end. If they fill their pipe, the child must drop them and not wait.
    const bool started = line && open_pipe(&its_input, &child->input, PIPE_WAIT) &&
                         open_pipe(&child->messages, &its_messages, PIPE_NOWAIT) &&
                         create(child, program, line, stream_handle(its_input), stream_handle(its_messages));
    const int cause = errno;
    close_stream(&its_input);
    close_stream(&its_messages);
    if (!started) {
        close_stream(&child->input);
        close_stream(&child->messages);
    }
    free(line);
    free(program);
    errno = cause;
    return started;
}

void process_end_input(process *child) {
    close_stream(&child->input);
}

// Nothing can wait for an unnamed pipe, so this waits for the child.
bool process_read_messages(const process *child, double seconds, char *out, size_t size, size_t *count) {
    const bool is_running = WaitForSingleObject(handle_of(child), (DWORD)(1000 * seconds)) == WAIT_TIMEOUT;
    HANDLE pipe = stream_handle(child->messages);
    DWORD waiting = 0;
    DWORD got = 0;
    if (PeekNamedPipe(pipe, NULL, 0, NULL, &waiting, NULL) && waiting > 0)
        ReadFile(pipe, out, waiting < size ? waiting : (DWORD)size, &got, NULL);
    *count = got;
    return is_running || got > 0;
}

process_ending process_wait(process *child) {
    close_stream(&child->input);
    close_stream(&child->messages);
    DWORD status = 1;
    WaitForSingleObject(handle_of(child), INFINITE);
    GetExitCodeProcess(handle_of(child), &status);
    CloseHandle(handle_of(child));
    if (child->job)
        CloseHandle(child->job);
    *child = (process){0};
    return (process_ending){.status = (int)status};
}

// A package manager's ffmpeg.exe may only launch the real one, which is in the job too.
void process_kill(process *child) {
    if (child->id == 0)
        return;
    if (child->job)
        TerminateJobObject(child->job, 1);
    TerminateProcess(handle_of(child), 1);
    (void)process_wait(child);
}

long process_own_id(void) {
    return (long)GetCurrentProcessId();
}
