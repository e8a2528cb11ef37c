// Feeds a picture's steps to the device, two submissions at a time.
#pragma once

#include "render/passes.h"
#include "render/stats.h"

enum { SUBMISSIONS_IN_FLIGHT = 2 };

typedef struct submission {
    gpu_commands commands;
    bool is_open; // submitted, and not yet accounted for
    bool needs_review;
    bool shows;
    submission_facts facts;
} submission;

typedef struct renderer {
    stage stage;
    pass_list passes;
    bool is_ready;         // renderer_begin has succeeded
    uint64_t serial;       // of the picture
    uint32_t samples_done; // by submissions that cannot turn out incomplete
    bool has_picture;
    double began_at;

    bool has_depths;      // the canvas holds depths of the present size, in the place where picking looks
    projection depth_eye; // which were drawn from here

    submission submissions[SUBMISSIONS_IN_FLIGHT];
    uint32_t next;
    stats_log stats;
    gpu_buffer pixels, depths; // read back
} renderer;

// A failure leaves it fit to destroy.
wg_status renderer_init(renderer *renderer, gpu *gpu, wg_error *error);
void renderer_destroy(renderer *renderer);

// Starts a picture, and drops any unfinished one. What the model's shapes point to must last until it is
// done.
wg_status renderer_begin(renderer *renderer, const model *model, const shot *shot, wg_error *error);

// Submits steps until `samples` are done or `seconds` have passed.
wg_status renderer_advance(renderer *renderer, uint32_t samples, double seconds, wg_error *error);

// Waits for all that was submitted.
wg_status renderer_finish(renderer *renderer, wg_error *error);

// Whether some object's bounds prune so badly that each sample takes many steps.
bool renderer_is_slow(const renderer *renderer);
