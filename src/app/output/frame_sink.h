// Where finished frames go: PNG files, a video or standard output. The writing happens on other threads.
#pragma once

#include "app/output/frame_plan.h"
#include "app/output/relay.h"

typedef struct frame_sink {
    const frame_plan *plan;
    video clip;
    relay *frames; // a job's buffer takes the pixels, and its number is the frame's
} frame_sink;

// Finds out now whether frame `first` can be written. On failure there is nothing to finish.
wg_status frame_sink_open(frame_sink *sink, const frame_plan *plan, uint32_t first, wg_error *error);

// Completes the files if `status` is WG_OK, and drops unfinished ones if not. Returns the first failure.
wg_status frame_sink_finish(frame_sink *sink, wg_status status, const wg_progress *progress, wg_error *error);
