// How fast a simulation's time may run. No step is ever skipped, so on a slow device time slows down instead.
#pragma once

#include <stdbool.h>

// Start from {0}.
typedef struct pace {
    double most_steps; // in one frame; less than 1 counts as 1
    bool is_behind;    // the last frame got less time than it asked for
} pace;

// The part of `seconds` that the next frame may cover. It is never negative.
double pace_allow(pace *pace, double seconds, double dt);

// Notes how long a frame's steps took.
void pace_learn(pace *pace, double steps, double seconds);
