// Sampling a surface over space and time, to find the box that holds it. Private to this folder.
#pragma once

#include "grid/framing.h"

// Seconds of motion that a survey covers: two turns of sin t.
#define SURVEY_SECONDS 12.6

typedef struct survey {
    size_t side, times;
    vec3 *points;      // side x side for each time; a hole is NaN
    bool found;        // some point is not a hole
    vec3 lower, upper; // with poles cut off
} survey;

// The caller frees `points`, also after a failure.
wg_status survey_take(const surface *surface, const point_source *source, double from_time, survey *survey,
                      wg_error *error);
