// Adding up a picture's figures from its submissions.
#pragma once

#include "render/drawables.h"

typedef struct submission_facts {
    uint64_t serial;  // of its picture
    const char *name; // of its last step
    uint32_t pieces;
    bool ends_request; // for some number of samples
    uint32_t samples;
    draw_plan plan; // of the whole picture
    double submitted_at;
    double began_at; // of the request
} submission_facts;

// Start from {0}.
typedef struct stats_log {
    wg_picture_stats finished; // of the last request
    wg_picture_stats gathered;
    uint64_t gathered_serial;
} stats_log;

// A software device's timestamps can miss whole passes, so there each step is submitted and timed alone.
static inline bool times_by_wall_clock(const gpu *gpu) {
    return gpu_is_software(gpu) || gpu->timestamp_bits == 0;
}

// The cubes of all objects, and their method and source, which are auto if they differ.
draw_plan stats_common_plan(const drawable_list *drawables);

void stats_add_time(stats_log *log, uint64_t serial, const char *pass, double ms);
wg_status stats_add_submission(stats_log *log, const gpu_commands *finished, const submission_facts *facts,
                               wg_error *error);
