// Timing frames, for one scene or for a sweep over renderers and resolutions.
#pragma once

#include "api/renderer.h"
#include "app/report.h"
#include "app/settings.h"

// What every measurement of one run shares.
typedef struct bench {
    settings *settings; // a sweep changes its scene
    wg_context *context;
    model *model;
    wg_device_info device;
    uint32_t last_resolution; // of a sweep
    bool prints_text;
    bool compares_sources; // a sweep then times the compute renderer alone, and also with the source `auto`
} bench;

typedef struct bench_result {
    wg_picture_stats stats; // of the last frame, but for the most pieces of any and each pass's median time
    uint32_t resolution;
    uint32_t frames;
    uint64_t allocations; // during the timed frames
    double min_ms, median_ms, p95_ms;
} bench_result;

// Loads the model, and refuses what cannot be timed. It needs no device.
wg_status bench_load(bench *run, wg_error *error);

// Fills in what depends on the context's device.
wg_status bench_use_context(bench *run, wg_context *context, wg_error *error);

// Warms up, then times --frames frames, or as many as fit in about `seconds`. A renderer of its own keeps one
// measurement's memory out of the next.
wg_status bench_measure(const bench *run, double seconds, bench_result *result, wg_error *error);

// Sorts `values`. The fraction 0.5 gives their median.
double bench_quantile(double *values, size_t count, double fraction);

json_t *bench_result_json(const bench *run, const bench_result *result);

// "NAME, 1280x720, 2 samples, shadows on"
void bench_print_conditions(const bench *run);

wg_status bench_sweep(const bench *run, json_t **report, wg_error *error);
