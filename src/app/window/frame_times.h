// The best, average and worst frame time over the last second of drawing.
#pragma once

#include <stdint.h>

enum { FRAME_TIME_SLICES = 4 };

typedef struct frame_summary {
    uint32_t count;            // 0 until there has been a frame
    double best, worst, total; // in seconds
} frame_summary;

// Start from {0}.
typedef struct frame_times {
    frame_summary last_second; // it changes slowly enough to read: four times a second at most

    frame_summary slices[FRAME_TIME_SLICES]; // a quarter of a second each
    int64_t slice_numbers[FRAME_TIME_SLICES];
} frame_times;

// Adds a frame that took `seconds` and ended at `now`.
void frame_times_add(frame_times *times, double seconds, double now);

static inline double frame_summary_average(const frame_summary *summary) {
    return summary->total / summary->count;
}
