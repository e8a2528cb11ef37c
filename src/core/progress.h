// Reporting one part of a longer task.
#pragma once

#include "core/error.h"

// `progress` points to the struct, so do not copy it.
typedef struct progress_part {
    wg_progress progress;
    const wg_progress *whole;
    double start, share;
} progress_part;

// Gives a callback whose 0 to 1 is the whole's `start` to `start + share`.
const wg_progress *progress_part_open(progress_part *part, const wg_progress *whole, double start,
                                      double share);
