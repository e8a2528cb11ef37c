#include "media/ffmpeg.h"

#include "core/strings.h"

#include <errno.h>
#include <string.h>

// Without -xerror, ffmpeg reports success after failing to write the end of a file.
#define COMMON_ARGUMENTS "ffmpeg -hide_banner -nostdin -loglevel error -xerror -y "
#define CANCEL_CHECK_SECONDS 0.05

enum { MAX_ARGUMENTS = 96, REASON_SIZE = 1000 };

// A draft that has a name goes by it. ffmpeg opens an MP4 a second time to move its index, and only on Linux
// does opening a descriptor's name give a new place in the file. Only Linux has nameless drafts.
static void hand_over_files(const ffmpeg_job *job, char **arguments, text names[PROCESS_MAX_FILES],
                            process_desc *desc) {
    static const char *const words[PROCESS_MAX_FILES] = {FFMPEG_FILE_0, FFMPEG_FILE_1, FFMPEG_FILE_2};
    for (size_t k = 0; k < PROCESS_MAX_FILES && job->files[k]; k++) {
        if (!job->files[k]->temporary) {
            desc->files[k] = job->files[k]->stream;
            continue;
        }
        text_printf(&names[k], "file:%s", job->files[k]->temporary);
        for (char **argument = arguments; *argument && !names[k].failed; argument++)
            if (strcmp(*argument, words[k]) == 0)
                *argument = names[k].data;
    }
}

static wg_status start_process(process *child, const process_desc *desc, wg_error *error) {
    if (process_start(child, desc))
        return WG_OK;
    if (errno != ENOENT)
        return fail_system(error, "cannot start ffmpeg: %s", strerror(errno));
    return fail_system(
        error,
        "videos need ffmpeg, which is not on the PATH. Install it (Debian and Ubuntu: "
        "ffmpeg; Windows: winget install ffmpeg), or write PNG frames with a name such as name_%%04d.png.");
}

static wg_status start_words(process *child, char *words, const ffmpeg_job *job, wg_error *error) {
    char *arguments[MAX_ARGUMENTS] = {0};
    for (size_t k = 0; words && k + 1 < MAX_ARGUMENTS; k++)
        arguments[k] = string_split(&words, ' ');
    if (words)
        return fail_system(error, "too many arguments for ffmpeg");
    process_desc desc = {.arguments = arguments};
    text names[PROCESS_MAX_FILES] = {0};
    hand_over_files(job, arguments, names, &desc);
    const bool is_named = !names[0].failed && !names[1].failed && !names[2].failed;
    const wg_status status = is_named ? start_process(child, &desc, error) : fail_memory(error);
    for (size_t k = 0; k < PROCESS_MAX_FILES; k++)
        text_free(&names[k]);
    return status;
}

wg_status ffmpeg_start(process *child, const ffmpeg_job *job, wg_error *error) {
    *child = (process){0};
    text words = {0};
    text_printf(&words, COMMON_ARGUMENTS "%s", job->arguments);
    const wg_status status = words.failed ? fail_memory(error) : start_words(child, words.data, job, error);
    text_free(&words);
    return status;
}

// Reads until ffmpeg ends, and keeps the first words, which name the cause.
static wg_status read_messages(const process *child, const wg_progress *progress, char reason[REASON_SIZE],
                               wg_error *error) {
    for (size_t length = 0;;) {
        TRY(progress_report(progress, 1, error));
        char chunk[REASON_SIZE];
        size_t count = 0;
        if (!process_read_messages(child, CANCEL_CHECK_SECONDS, chunk, sizeof chunk, &count))
            return WG_OK;
        for (size_t k = 0; k < count && length + 1 < REASON_SIZE; k++)
            if (chunk[k] != '\r')
                reason[length++] = chunk[k];
    }
}

static wg_status explain_ending(process_ending ending, char *reason, wg_error *error) {
    for (size_t end = strlen(reason); end > 0 && reason[end - 1] == '\n'; end--)
        reason[end - 1] = '\0';
    const char *separator = reason[0] ? ": " : "";
    if (ending.signal)
        return fail_system(error, "ffmpeg was ended by a signal (%s)%s%s", ending.signal, separator, reason);
    if (ending.status != 0)
        return fail_system(error, "ffmpeg failed with status %d%s%s", ending.status, separator, reason);
    return WG_OK;
}

wg_status ffmpeg_finish(process *child, const wg_progress *progress, wg_error *error) {
    process_end_input(child);
    char reason[REASON_SIZE] = {0};
    const wg_status status = read_messages(child, progress, reason, error);
    if (status == WG_OK)
        return explain_ending(process_wait(child), reason, error);
    process_kill(child);
    return status;
}
