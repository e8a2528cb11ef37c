// Round numbers along an axis.
#pragma once

#include "core/number.h"

enum { MAX_TICKS = 12 };

typedef struct ticks {
    size_t count;
    double values[MAX_TICKS];
    char labels[MAX_TICKS][NUMBER_TEXT_SIZE];
} ticks;

// The multiples of 1, 2 or 5 times a power of ten that lie from `lower` to `upper`: three to seven of them,
// or the one value of an empty range.
ticks ticks_between(double lower, double upper);
