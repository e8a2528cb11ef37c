// Which of the basic functions show at a given time. It keeps no state, so any frame can be made alone.
#pragma once

#include "scene/functions.h"

typedef struct morph {
    wg_morph order;
    size_t first; // the function at time 0
    double hold, transition;
    uint64_t seed;
} morph;

// The weights add up to 1, and at most two are above 0.
void morph_weights(const morph *morph, double time, double weights[BASIC_FUNCTIONS]);
