// Sampling a surface over space and time, to find the box that holds it.
#pragma once

#include "scene/surface/reference.h"

// Seconds of motion that a survey covers: two turns of sin t.
#define SURVEY_SECONDS 12.6

// When a survey for a run begins. All runs that start within the first survey get that one.
static inline double survey_start(double start_time) {
    return start_time < 0 || start_time > SURVEY_SECONDS ? start_time : 0;
}

// Its moments, counted from its start. Steps of the golden ratio fall in step with no period.
static inline double survey_moment(size_t index) {
    return SURVEY_SECONDS * fmod((double)index * 0.6180339887498949, 1);
}

// Points further out count as holes. Their squares still fit a double.
#define LARGEST_COORDINATE 1e150

// The points of a surface that has no formula. `s` and `t` run from 0 to 1 across the grid.
typedef struct point_source {
    wg_status (*set_time)(void *user, double time, wg_error *error);
    vec3 (*point)(void *user, double s, double t);
    void *user;
    bool animated;
} point_source;

typedef struct survey {
    const optional_range *walls; // the caller may set three, beyond which points count as holes
    size_t side, times;
    vec3 *points;      // side x side for each time; a hole is NaN
    bool found;        // some point is not a hole
    vec3 lower, upper; // with poles cut off
    bool is_trimmed;   // some pole was
    bool is_flat[3];   // what size the box has on this axis is only rounding
} survey;

// The caller frees `points`, also after a failure.
wg_status survey_take(const surface *surface, const point_source *source, double from_time, survey *survey,
                      wg_error *error);
