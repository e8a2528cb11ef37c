// Runs a test's own compute shader once, over the host's arrays.
#pragma once

#include "gpu/gpu.h"

typedef struct compute_run {
    const char *file;      // in tests/support, with groups of 64 threads
    const char *generated; // its "generated.glsl"
    size_t threads;
    void *probes; // binding 0, which is read back
    size_t probe_bytes;
    const void *uniforms; // binding 1
    size_t uniform_bytes;
} compute_run;

void run_compute(gpu *device, const compute_run *run);
