// Sharing numbered jobs among the processors.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_WORKERS = 32 };

// How many workers are worth having: at least 1, and at most MAX_WORKERS.
uint32_t parallel_workers(void);

// `worker` is below the number of workers, and runs one job at a time. False asks that no more be started.
typedef bool parallel_job(void *user, uint32_t worker, size_t index);

// Runs jobs 0, 1, 2 and so on, and returns how many have run. The caller is worker 0, so the jobs are done
// even if no thread can be started.
size_t parallel_for(size_t count, uint32_t workers, parallel_job *job, void *user);
