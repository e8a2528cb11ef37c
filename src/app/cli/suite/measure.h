// The three ways to measure a case of the suite.
#pragma once

#include "app/cli/suite/cases.h"

// What the cases of one run share. Start with `settings` and `plan`.
typedef struct suite_rig {
    const settings *settings;
    const suite_plan *plan;
    wg_context *context; // open while frames are timed, and closed while commands are
    wg_device_info device;
} suite_rig;

typedef struct case_result {
    double figure;   // in the unit of case_unit
    json_t *details; // how it came about
} case_result;

wg_status suite_open_device(suite_rig *rig, wg_error *error);
void suite_close_device(suite_rig *rig);

const char *case_unit(const suite_case *one);

wg_status case_measure(suite_rig *rig, const suite_case *one, case_result *result, wg_error *error);
