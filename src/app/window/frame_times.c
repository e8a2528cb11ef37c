#include "app/window/frame_times.h"

#include <math.h>

static void merge(frame_summary *into, const frame_summary *more) {
    if (more->count == 0)
        return;
    into->best = into->count ? fmin(into->best, more->best) : more->best;
    into->worst = fmax(into->worst, more->worst);
    into->total += more->total;
    into->count += more->count;
}

void frame_times_add(frame_times *times, double seconds, double now) {
    const frame_summary frame = {1, seconds, seconds, seconds};
    const int64_t number = (int64_t)(now * FRAME_TIME_SLICES);
    const int64_t slot = number % FRAME_TIME_SLICES;
    if (times->slice_numbers[slot] != number) {
        times->last_second = frame;
        for (int k = 0; k < FRAME_TIME_SLICES; k++)
            if (number - times->slice_numbers[k] <= FRAME_TIME_SLICES)
                merge(&times->last_second, &times->slices[k]);
        times->slices[slot] = (frame_summary){0};
        times->slice_numbers[slot] = number;
    }
    merge(&times->slices[slot], &frame);
}
