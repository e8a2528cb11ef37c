// One run of `wavegrid kernel`: the compiled kernel, and its buffers on the host.
#pragma once

#include "app/kernel/buffer_files.h"
#include "app/settings.h"
#include "media/table.h"

enum { TRIAL_REPEATS = 21 };

typedef struct session {
    const settings *settings;
    wg_notes notes;
    wg_notes files; // hears of every file that is read
    bool is_trial;  // of --vary: it is timed with care, and not searched for races
    wg_kernel *kernel;
    wg_sim *sim; // in place of the kernel
    wg_kernel_info info;
    host_buffer *buffers;      // one for each variable, of whatever kind
    table expected[MAX_PAIRS]; // one for each --expect
    uint32_t threads[3];
    wg_run_result result;
} session;

// The kernel file as the flags describe it.
wg_kernel_desc session_kernel_desc(const session *s);

// What gets the lines of printf. Those of a trial are dropped.
wg_notes session_printer(const session *s);

// Compiles an entry, and lists its variables in `buffers`. Close the session even after a failure.
wg_status session_open(session *s, const wg_kernel_desc *desc, wg_error *error);
void session_close(session *s);

// The buffer that a flag names. It has a type, though perhaps no data yet.
wg_status session_find(const session *s, const char *name, host_buffer **found, wg_error *error);

// Reads and checks all that the flags name, so that mistakes show before the kernel runs.
wg_status session_prepare(session *s, wg_error *error);
wg_status session_run(session *s, wg_context *context, wg_error *error);

// The part of session_prepare that is about --print, --save and --expect.
wg_status session_check_results(session *s, wg_error *error);

// Does --print, --save and --expect, and reports the time.
wg_status session_report(const session *s, bool *passed, wg_error *error);

// Does --expect alone.
wg_status session_compare(const session *s, bool *passed, wg_error *error);

// Does --info.
wg_status session_print_info(const session *s, wg_error *error);
