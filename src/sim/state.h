// A simulation on one device: its resources, and its passes made ready to run.
#pragma once

#include "kernel/job.h"
#include "sim/program.h"

// One of the two is set, for each resource that owns its storage. A swap exchanges these.
typedef struct sim_store {
    gpu_buffer buffer;
    gpu_image image;
} sim_store;

// A kernel on the device, for all passes that give its images the same formats.
typedef struct sim_unit {
    const wg_kernel *kernel;
    image_form formats[SHADER_MAX_RESOURCES];
    kernel_job job;
    gpu_pipeline uncounted;
    size_t sites[2]; // that pipeline's range of those in the state's monitor
    VkSampler samplers[SHADER_MAX_RESOURCES];
} sim_unit;

typedef struct pass_state {
    sim_unit *unit;
    bool has_run;      // since the start
    bool has_reported; // what its first run showed
} pass_state;

typedef struct sim_state {
    gpu *gpu;
    sim_program *program;
    sim_store *stores;  // for each resource
    pass_state *passes; // for each pass
    sim_unit *units;
    size_t unit_count;
    gpu_buffer uniforms;
    uint8_t *uniform_bytes;    // what that buffer holds, or is about to
    uint64_t uniform_revision; // of the program's, as they were last sent

    kernel_monitor monitor;
    const wg_notes *notes; // of the call that is running passes; may be NULL
    wg_notes printed;      // gets the lines of printf; by default those notes do
    bool has_noted_cut, has_noted_loss, has_checked_feedback;
    bool finds_races; // in the first run of each pass, in place of all other reports
    uint64_t races;

    gpu_commands commands;
    bool is_recording;
    bool holds_kernel;        // the batch that is being recorded
    uint32_t recorded, batch; // passes in the open submission, and how many one may hold

    bool is_started; // it has had its start values and `init`, and nothing has failed since
    uint64_t steps;
    uint64_t unwatched_until; // sim_watch looks again after this step
    double pointer[4];
    double gpu_ms; // of all that has run
} sim_state;

// The state holds the program. If `previous` is not NULL and its resources are alike, the new state takes
// them over and goes on from there. A failure leaves NULL, and `previous` as it was.
wg_status sim_state_create(gpu *gpu, sim_program *program, sim_state *previous, sim_state **state,
                           wg_error *error);
void sim_state_destroy(sim_state *state);

static inline sim_store *sim_store_of(const sim_state *state, size_t resource) {
    return &state->stores[state->program->resources.items[resource].owner];
}
