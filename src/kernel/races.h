// The race finder: it runs a kernel once with its accesses logged, and puts the races among them into words.
#pragma once

#include "kernel/job.h"

// Start from {0}.
typedef struct race_finder {
    kernel_monitor monitor;
    gpu_pipeline pipeline; // null if there is nothing to look for, or no memory for it
} race_finder;

// The job must be prepared. Destroy the finder even after a failure.
wg_status races_prepare(race_finder *finder, const kernel_job *job, const wg_notes *notes, wg_error *error);
void races_destroy(race_finder *finder);

// Runs the kernel on the job's resources as they are, which changes them as any run does. Adds the number of
// races to `count`.
wg_status races_find(race_finder *finder, kernel_job *job, const wg_notes *notes, uint64_t *count,
                     wg_error *error);
