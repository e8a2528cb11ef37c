// Running ffmpeg. It works on drafts, and never sees the name of a user's file.
#pragma once

#include "core/text.h"
#include "os/draft.h"
#include "os/process.h"

// What to call `ffmpeg_job.files` in the arguments.
#define FFMPEG_FILE_0 "file:" PROCESS_FILE_0
#define FFMPEG_FILE_1 "file:" PROCESS_FILE_1
#define FFMPEG_FILE_2 "file:" PROCESS_FILE_2

typedef struct ffmpeg_job {
    const char *arguments; // separated by single spaces
    const draft *files[PROCESS_MAX_FILES];
} ffmpeg_job;

// WG_SYSTEM_ERROR if ffmpeg is not on the PATH.
wg_status ffmpeg_start(process *child, const ffmpeg_job *job, wg_error *error);

// Ends its input and waits. If it fails, the error has its own words. `progress` is only asked whether to
// cancel.
wg_status ffmpeg_finish(process *child, const wg_progress *progress, wg_error *error);
