#include "kernel/races.h"

#include "core/number.h"
#include "kernel/race_search.h"

#include <inttypes.h>

enum { MAX_ACCESSES = 4000000, ACCESS_RECORD_WORDS = sizeof(logged_access) / sizeof(uint32_t) };

static bool could_race(const kernel_job *job) {
    const shader_interface *interface = &job->kernel->interface;
    bool has_threads = false, has_memory = interface->shared_bytes > 0;
    for (size_t axis = 0; axis < 3; axis++)
        has_threads |= job->groups[axis] > 1 || interface->group_size[axis] > 1;
    for (size_t k = 0; k < interface->variable_count; k++)
        has_memory |= interface->variables[k].is_stored_to ||
                      (interface->variables[k].kind == WG_VARIABLE_IMAGE && interface->variables[k].written);
    return has_threads && has_memory;
}

static void note_no_memory(const kernel_job *job, const wg_notes *notes) {
    note(notes, "the check for races in %s was left out, as there is too little memory for it",
         kernel_entry(job->kernel));
}

wg_status races_prepare(race_finder *finder, const kernel_job *job, const wg_notes *notes, wg_error *error) {
    if (!could_race(job))
        return WG_OK;
    const kernel_monitor_desc desc = {.loop_limit = job->monitor.desc.loop_limit,
                                      .log_words = (size_t)MAX_ACCESSES * ACCESS_RECORD_WORDS,
                                      .is_slow = true};
    if (kernel_monitor_create(&finder->monitor, job->gpu, &desc, NULL) != WG_OK) {
        note_no_memory(job, notes);
        return WG_OK;
    }
    return job_create_guarded(job, &(guard_desc){.logs_accesses = true}, &finder->monitor, &finder->pipeline,
                              error);
}

void races_destroy(race_finder *finder) {
    if (finder->monitor.gpu)
        gpu_pipeline_destroy(finder->monitor.gpu, &finder->pipeline);
    kernel_monitor_destroy(&finder->monitor);
    *finder = (race_finder){0};
}

// ---- Words ----

// By its global ID: "thread 70", or "thread (6, 1)".
static void add_thread(const kernel_job *job, const logged_access *access, text *out) {
    const uint32_t *size = job->kernel->interface.group_size, *groups = job->groups;
    const size_t axes = groups[2] > 1 || size[2] > 1 ? 3 : groups[1] > 1 || size[1] > 1 ? 2 : 1;
    uint32_t group = access->group, thread = access->thread;
    text_add(out, axes > 1 ? "thread (" : "thread ");
    for (size_t axis = 0; axis < axes; axis++) {
        text_printf(out, "%s%" PRIu64, axis ? ", " : "",
                    (uint64_t)(group % groups[axis]) * size[axis] + thread % size[axis]);
        group /= groups[axis];
        thread /= size[axis];
    }
    text_add(out, axes > 1 ? ")" : "");
}

static void add_access(const kernel_job *job, const guard_sites *sites, const logged_access *access,
                       text *out) {
    static const char *const verbs[ACCESS_KINDS] = {"reads it", "writes it", "changes it atomically"};
    const guard_site *site = &sites->list.items[access->site];
    add_thread(job, access, out);
    text_printf(out, " %s at %s", verbs[site->access.kind], site->place);
}

static void add_texel(uint32_t axes, uint32_t address, text *out) {
    const uint32_t bits = site_axis_bits(axes);
    for (uint32_t axis = 0; axis < axes; axis++)
        text_printf(out, "%s%" PRIu32, axis ? ", " : ", texel (",
                    address >> axis * bits & ((1U << bits) - 1));
    text_add(out, ")");
}

static const char *advice_for(const race *one, const guard_sites *sites) {
    const access_site *first = &sites->list.items[one->first.site].access,
                      *second = &sites->list.items[one->second.site].access;
    if (first->is_shared && first->kind == ACCESS_WRITE && second->kind == ACCESS_WRITE)
        return "with no barrier between them; let one thread write it, or use an atomic";
    if (first->is_shared)
        return "with no barrier between them; add barrier(), or in HLSL GroupMemoryBarrierWithGroupSync()";
    if (first->image_axes)
        return "and either may come first; write to a second image, and swap the two";
    return "and either may come first; use an atomic, give each thread an element of its own, or write to a "
           "second buffer";
}

static void note_race(const kernel_job *job, const guard_sites *sites, const race *one,
                      const wg_notes *notes) {
    const access_site *site = &sites->list.items[one->first.site].access;
    const uint32_t element_size =
        MAX(site->element_size, sites->list.items[one->second.site].access.element_size);
    text words = {0};
    text_printf(&words, "race on '%s'%s", site->name, site->is_shared ? " in shared memory" : "");
    if (element_size)
        text_printf(&words, ", element %" PRIu32, one->address / element_size);
    if (site->image_axes)
        add_texel(site->image_axes, one->address, &words);
    text_add(&words, ": ");
    add_access(job, sites, &one->first, &words);
    text_add(&words, " and ");
    add_access(job, sites, &one->second, &words);
    note(notes, "%s, %s", text_string(&words), advice_for(one, sites));
    text_free(&words);
}

// ---- Running ----

static void report(const kernel_job *job, const kernel_monitor *monitor, const logged_access *log,
                   const wg_notes *notes, uint64_t *count) {
    const size_t logged = kernel_monitor_log_length(monitor) / ACCESS_RECORD_WORDS;
    race_list found = {0};
    char number[NUMBER_TEXT_SIZE];
    if (!log || races_search(log, logged, &monitor->sites, &found, NULL) != WG_OK)
        note_no_memory(job, notes);
    else if (found.searched < logged || kernel_monitor_word(monitor, CHECK_LOG_OVERFLOWED))
        note(notes,
             "the check for races in %s covered %s accesses, and the rest were left out, as they would need "
             "too much memory; a smaller run is checked whole",
             kernel_entry(job->kernel), count_format(found.searched, number));
    for (size_t k = 0; k < found.count; k++)
        note_race(job, &monitor->sites, &found.items[k], notes);
    *count += found.count;
}

// Having no room for a copy of the log is no failure of the kernel.
static wg_status read_log(kernel_job *job, const kernel_monitor *monitor, const wg_notes *notes,
                          uint64_t *count, wg_error *error) {
    const size_t length = kernel_monitor_log_length(monitor);
    if (length == 0)
        return WG_OK;
    gpu_buffer log = {0};
    const wg_status downloaded =
        job_download(job, &monitor->buffer, monitor->head[CHECK_LOG_START], length, &log, error);
    const wg_status status = log.handle ? downloaded : WG_OK;
    if (status == WG_OK)
        report(job, monitor, log.mapped, notes, count);
    gpu_buffer_destroy(job->gpu, &log);
    return status;
}

wg_status races_find(race_finder *finder, kernel_job *job, const wg_notes *notes, uint64_t *count,
                     wg_error *error) {
    TRY(gpu_begin(&job->commands, error));
    gpu_barrier(&job->commands, GPU_ANY, GPU_COPY | GPU_COMPUTE);
    kernel_monitor_record_reset(&finder->monitor, &job->commands);
    job_record_monitored(job, &finder->pipeline, &finder->monitor, job->groups, &job->commands);
    TRY(job_run_monitored(job, &finder->monitor, error));
    return read_log(job, &finder->monitor, notes, count, error);
}
