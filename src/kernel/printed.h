// Making lines of text from what a kernel's printf has logged.
#pragma once

#include "kernel/monitor.h"

enum { MAX_PRINTED_LINES = 1000 }; // for one monitor, in all

// Gives `lines` those of the last fetch, which are of one dispatch: by thread, and for each thread in the
// order of its calls.
wg_status kernel_monitor_print(kernel_monitor *monitor, const wg_notes *lines, const wg_notes *notes,
                               wg_error *error);
