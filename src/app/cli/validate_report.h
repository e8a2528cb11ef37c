// What `validate` prints, as text or as JSON.
#pragma once

#include "api/points.h"

typedef struct validation_run {
    const shape *shape;
    const char *device;
    wg_validation result;
    lattice_validation lattice; // of an implicit surface
    uint32_t resolution;
    wg_evaluation evaluation;
} validation_run;

// One run for each object, and at least one. `passed` is whether all have.
wg_status validation_report(const validation_run *runs, size_t count, bool as_json, bool *passed,
                            wg_error *error);
