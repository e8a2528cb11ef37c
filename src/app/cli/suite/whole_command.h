// Timing a command from the start of its process to its end.
#pragma once

#include "app/report.h"

typedef struct command_trial {
    char *const *arguments; // as in process_desc
    size_t runs;
    bool is_cold; // all caches of shaders are off; if not, one more run fills them first
} command_trial;

// Gives the median, and each run's seconds.
wg_status command_time(const command_trial *trial, double *median, json_t **details, wg_error *error);
