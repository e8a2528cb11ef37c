// Timing GPU work so that two timings can be compared.
#pragma once

#include "core/error.h"
#include "gpu/commands.h"

// The time up to the one mark of commands that have run. A software device's timestamps can miss a compute
// pass, so there the wall clock counts.
wg_status kernel_read_time(gpu_commands *commands, double wall_seconds, double *ms, wg_error *error);

typedef wg_status timed_work(void *user, double *ms, wg_error *error);

// Fills in the result's times, from one run if `repeats` is 0. Otherwise the work is run for a while to warm
// the device up, and then that many times; slow work fewer, but at least three.
wg_status kernel_time(timed_work *work, void *user, uint32_t repeats, wg_run_result *result, wg_error *error);
