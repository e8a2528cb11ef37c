// Running ffmpeg. No shell is involved, and it never sees a user's file name: its files are descriptors.
#pragma once

#include "core/text.h"

#include <sys/types.h>

// What to call the descriptors of `ffmpeg_job.files` in the arguments.
#define FFMPEG_FILE_0 "file:/dev/fd/3"
#define FFMPEG_FILE_1 "file:/dev/fd/4"
#define FFMPEG_FILE_2 "file:/dev/fd/5"

enum { FFMPEG_MAX_FILES = 3 };

typedef struct ffmpeg_job {
    const char *arguments; // separated by single spaces
    size_t file_count;
    int files[FFMPEG_MAX_FILES];
} ffmpeg_job;

typedef struct ffmpeg {
    pid_t process; // 0 unless it is running
    int input;     // its standard input
    int messages;  // its standard output and error
} ffmpeg;

// WG_SYSTEM_ERROR if ffmpeg is not on the PATH. On Linux it dies with the thread that started it.
wg_status ffmpeg_start(ffmpeg *child, const ffmpeg_job *job, wg_error *error);

// Ends its input and waits. If it fails, the error has its own words. `progress` is only asked whether to
// cancel.
wg_status ffmpeg_finish(ffmpeg *child, const wg_progress *progress, wg_error *error);

// Kills it, if it is running.
void ffmpeg_stop(ffmpeg *child);
