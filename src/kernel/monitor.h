// The buffer in which guarded kernels report on themselves, laid out as in shaders/kernel/checks.h. Several
// kernels may share one, and then an endless loop in any of them stops them all.
#pragma once

#include "gpu/commands.h"
#include "shader/guard/sites.h"
#include "shaders/kernel/checks.h"

enum { MONITOR_PRINT_WORDS = 1 << 18, MONITOR_LONGEST_RECORD = RECORD_HEAD_WORDS + 2 * SITE_MAX_VALUES };

typedef struct kernel_monitor_desc {
    double loop_limit;    // seconds
    size_t counter_words; // for slots and marks, which the owner starts and reads
    size_t log_words;
    bool prints;  // the log is of printf, so it is fetched with the head
    bool is_slow; // logging slows the kernel down, so its time limit is longer
} kernel_monitor_desc;

typedef struct kernel_monitor {
    gpu *gpu;
    kernel_monitor_desc desc;
    guard_sites sites;
    uint32_t head[CHECK_FIRST_SLOT]; // what the buffer starts as
    gpu_buffer buffer, fetched;
    size_t lines_printed;
} kernel_monitor;

// Destroy the monitor even after a failure. That is also safe on a zeroed one.
wg_status kernel_monitor_create(kernel_monitor *monitor, gpu *gpu, const kernel_monitor_desc *desc,
                                wg_error *error);
void kernel_monitor_destroy(kernel_monitor *monitor);

// A GPU_COPY that clears the head and the log.
void kernel_monitor_record_reset(const kernel_monitor *monitor, gpu_commands *commands);

// Copies what the rest of these read, after all earlier dispatches. Call them once it has run.
void kernel_monitor_record_fetch(const kernel_monitor *monitor, gpu_commands *commands);

// Waits for commands that have been submitted. Past the time limit it abandons the device, and says that
// `what` did not finish.
wg_status kernel_monitor_wait(const kernel_monitor *monitor, gpu_commands *commands, double time_limit,
                              const char *what, wg_error *error);

// WG_TIMED_OUT if a loop was stopped.
wg_status kernel_monitor_check(const kernel_monitor *monitor, wg_error *error);

uint32_t kernel_monitor_word(const kernel_monitor *monitor, size_t word);

// Notes it, and returns true, if the driver ended a loop early.
bool kernel_monitor_note_cut_loops(const kernel_monitor *monitor, const wg_notes *notes);

// ---- The log ----

// How many of its words the records take. Those that start below this are whole.
size_t kernel_monitor_log_length(const kernel_monitor *monitor);

// The site of a record. NULL if the record is damaged, as by a stray write to an array that is not checked.
const guard_site *kernel_monitor_site_of(const kernel_monitor *monitor, const uint32_t *record);
