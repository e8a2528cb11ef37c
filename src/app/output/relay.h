// Hands filled buffers to other threads, so that encoding and writing overlap the GPU's work.
//
// Each lane is a thread with a buffer. Jobs go to the lanes in rotation, and have two steps: one that runs
// alongside other jobs, then one that runs in the order of submission.
#pragma once

#include "core/error.h"
#include "os/pages.h"

enum { RELAY_MAX_LANES = 16 };

typedef struct relay_job {
    pages buffer;
    uint32_t number; // this and the next are for the caller's own use
    size_t size;
} relay_job;

typedef wg_status relay_step(void *user, relay_job *job, wg_error *error);

typedef struct relay_desc {
    size_t buffer_size;
    uint32_t lanes;                     // at most; fewer on a small machine, or if the buffers are huge
    relay_step *in_parallel, *in_order; // either may be NULL
    void *user;
} relay_desc;

typedef struct relay relay;

// A failure leaves NULL.
wg_status relay_create(const relay_desc *desc, relay **created, wg_error *error);

// Waits for a buffer to fill. Fails if an earlier job did.
wg_status relay_next(relay *relay, relay_job **job, wg_error *error);

// Starts the job that relay_next gave.
void relay_submit(relay *relay);

// Waits for all jobs if `status` is WG_OK, and otherwise only for the steps under way. Then destroys the
// relay, and returns the first failure.
wg_status relay_finish(relay *relay, wg_status status, wg_error *error);
