#include "kernel/monitor.h"

#include "core/number.h"

enum { PROBE_TRIPS = 8 }; // more than a compiler peels off a loop

static size_t log_bytes(const kernel_monitor *monitor) {
    return monitor->desc.log_words ? (monitor->desc.log_words + MONITOR_LONGEST_RECORD) * sizeof(uint32_t)
                                   : 0;
}

wg_status kernel_monitor_create(kernel_monitor *monitor, gpu *gpu, const kernel_monitor_desc *desc,
                                wg_error *error) {
    const size_t log_start = CHECK_FIRST_SLOT + desc->counter_words;
    *monitor = (kernel_monitor){.gpu = gpu,
                                .desc = *desc,
                                .head = {[CHECK_PROBE_TRIPS] = PROBE_TRIPS,
                                         [CHECK_LOG_START] = (uint32_t)log_start,
                                         [CHECK_LOG_CAPACITY] = (uint32_t)desc->log_words}};
    const gpu_buffer_desc buffer = {"kernel's checks", log_start * sizeof(uint32_t) + log_bytes(monitor),
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    TRY(gpu_buffer_create(gpu, &buffer, &monitor->buffer, error));
    const gpu_buffer_desc fetched = {"kernel's checks",
                                     sizeof monitor->head + (desc->prints ? log_bytes(monitor) : 0), 0,
                                     GPU_MEMORY_READBACK};
    return gpu_buffer_create(gpu, &fetched, &monitor->fetched, error);
}

void kernel_monitor_destroy(kernel_monitor *monitor) {
    gpu_buffer_destroy(monitor->gpu, &monitor->buffer);
    gpu_buffer_destroy(monitor->gpu, &monitor->fetched);
    guard_sites_free(&monitor->sites);
}

static uint32_t budget_in_clock_units(const kernel_monitor *monitor) {
    const gpu *gpu = monitor->gpu;
    const double nanoseconds_a_tick =
        gpu->has_clock && gpu->limits.timestampPeriod > 0 ? gpu->limits.timestampPeriod : 1;
    return (uint32_t)MIN(monitor->desc.loop_limit * 1e9 / nanoseconds_a_tick / (1 << CLOCK_SHIFT),
                         UINT32_MAX);
}

void kernel_monitor_record_reset(const kernel_monitor *monitor, gpu_commands *commands) {
    uint32_t head[CHECK_FIRST_SLOT];
    memcpy(head, monitor->head, sizeof head);
    head[CHECK_BUDGET] = budget_in_clock_units(monitor);
    gpu_update(commands, &monitor->buffer, head, sizeof head);
}

void kernel_monitor_record_fetch(const kernel_monitor *monitor, gpu_commands *commands) {
    gpu_barrier(commands, GPU_COPY | GPU_COMPUTE, GPU_COPY);
    gpu_copy(commands, &monitor->buffer, 0, &monitor->fetched, 0, sizeof monitor->head);
    if (monitor->desc.prints)
        gpu_copy(commands, &monitor->buffer, monitor->head[CHECK_LOG_START] * sizeof(uint32_t),
                 &monitor->fetched, sizeof monitor->head, log_bytes(monitor));
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
}

// A kernel that stops its own loop leaves the device usable, so it is given a while to do that.
wg_status kernel_monitor_wait(const kernel_monitor *monitor, gpu_commands *commands, double time_limit,
                              const char *what, wg_error *error) {
    const double grace = monitor->sites.watches_loops ? 2 + time_limit / 10 : 0;
    TRY(gpu_wait_eagerly(commands, time_limit * (monitor->desc.is_slow ? 3 : 1) + grace, error));
    if (!commands->pending)
        return WG_OK;
    monitor->gpu->abandoned = true;
    error_set(error, WG_TIMED_OUT,
              "%s did not finish within the time limit of %g s. Look for a loop that never ends, or raise "
              "the time limit",
              what, time_limit);
    return WG_TIMED_OUT;
}

uint32_t kernel_monitor_word(const kernel_monitor *monitor, size_t word) {
    return ((const uint32_t *)monitor->fetched.mapped)[word];
}

wg_status kernel_monitor_check(const kernel_monitor *monitor, wg_error *error) {
    TRY(gpu_buffer_invalidate(monitor->gpu, &monitor->fetched, error));
    const uint32_t stopped = kernel_monitor_word(monitor, CHECK_STOPPED);
    if (stopped == 0 || stopped > monitor->sites.list.count)
        return WG_OK;
    const guard_site *loop = &monitor->sites.list.items[stopped - 1];
    error_set(
        error, WG_TIMED_OUT,
        "%s was stopped in the loop at %s, after a thread had looped for the time limit of %g s. Look for a "
        "loop that never ends, there or around it, or raise the time limit",
        loop->entry, loop->place, monitor->desc.loop_limit);
    return WG_TIMED_OUT;
}

bool kernel_monitor_note_cut_loops(const kernel_monitor *monitor, const wg_notes *notes) {
    if (kernel_monitor_word(monitor, CHECK_CUT_THREADS) == 0)
        return false;
    note(notes, "the result may be cut short: lavapipe ends a thread's loops after 65,535 trips in all, and "
                "this kernel reached that loop limit. Run it on a GPU, or spread the work over more threads");
    return true;
}

size_t kernel_monitor_log_length(const kernel_monitor *monitor) {
    return MIN(kernel_monitor_word(monitor, CHECK_LOG_USED), monitor->desc.log_words);
}

const guard_site *kernel_monitor_site_of(const kernel_monitor *monitor, const uint32_t *record) {
    return record[RECORD_SITE] < monitor->sites.list.count ? &monitor->sites.list.items[record[RECORD_SITE]]
                                                           : NULL;
}
