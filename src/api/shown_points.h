// What a picture would show of a simulation, on the host.
#pragma once

#include "scene/model.h"

typedef struct shown_points {
    float (*places)[3]; // of the shape's grid, row after row; the caller frees them, even after a failure
    const void *paint;  // a 32-bit word for each place, within that memory; NULL if they have none
    size_t count;       // of its elements, or of those that were appended
} shown_points;

wg_status shown_points_read(wg_context *context, const shape *shape, double time, shown_points *out,
                            wg_error *error);
