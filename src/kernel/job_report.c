// Putting a kernel's mistakes into words.
#include "kernel/job.h"

#include "core/number.h"
#include "kernel/printed.h"

#include <inttypes.h>

typedef struct report {
    const kernel_job *job;
    const uint32_t *checks;
    const wg_notes *notes;
    wg_run_result *result;
} report;

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

// "4", "8x8" or "10x8x3".
static void add_extent(text *out, const uint32_t extent[3], size_t axes) {
    for (size_t axis = 0; axis < axes; axis++)
        text_printf(out, "%s%" PRIu32, axis ? "x" : "", extent[axis]);
}

// The dispatch is to blame if every thread wrote the same number of elements, and still they fell short.
static bool explain_too_few_threads(const kernel_job *job, uint64_t written, uint64_t count, text *out) {
    const uint32_t *groups = job->groups, *size = job->kernel->interface.group_size;
    const uint64_t group_count = (uint64_t)groups[0] * groups[1] * groups[2];
    if (written == 0 || group_count > written)
        return false;
    const uint64_t threads = group_count * size[0] * size[1] * size[2];
    if (threads == 0 || written % threads != 0 || (threads == 1 && written > 1))
        return false;
    const size_t axes = groups[2] * size[2] > 1 ? 3 : 1 + (groups[1] * size[1] > 1);
    add_extent(out, groups, axes);
    text_printf(out, " group%s of ", plural(group_count));
    add_extent(out, size, axes);
    text_printf(out, " cover%s %" PRIu64 " thread%s", group_count == 1 ? "s" : "", threads, plural(threads));
    if (axes == 1)
        text_printf(out, "; use %" PRIu64, (count * group_count + written - 1) / written);
    else
        text_add(out, "; round the number of groups up");
    return true;
}

static void report_unwritten(const report *in, size_t index) {
    const shader_variable *variable = &in->job->kernel->interface.variables[index];
    const uint32_t *slot = in->checks + CHECK_SLOT(index), *marks = in->checks + slot[SLOT_MARKS];
    if (!variable->written || variable->has_counter || slot[SLOT_WRITTEN_WHOLE])
        return;
    const uint64_t count = in->job->counts[index];
    uint64_t written = 0, first = 0;
    for (size_t word = 0; word <= count / 32; word++)
        written += (uint64_t)__builtin_popcount(marks[word]);
    if (written == count || (variable->kind == WG_VARIABLE_BUFFER && !variable->is_array))
        return;
    while (marks[first / 32] >> first % 32 & 1U)
        first++;
    in->result->unwritten += count - written;
    if (variable->is_scattered) // as in a histogram, where the data may leave any element out
        return;
    text cause = {0};
    const uint32_t width = in->job->image_size[0];
    if (variable->kind == WG_VARIABLE_IMAGE)
        text_printf(&cause, "the first is pixel (%" PRIu64 ", %" PRIu64 ")", first % width, first / width);
    else if (first != written || variable->is_wrapped ||
             !explain_too_few_threads(in->job, written, count, &cause))
        text_printf(&cause, "the first is element %" PRIu64, first);
    note(in->notes, "'%s': %" PRIu64 " of %" PRIu64 " never written: %s", variable->name, count - written,
         count, text_string(&cause));
    text_free(&cause);
}

static void report_writes_past(const report *in, size_t index) {
    const shader_variable *variable = &in->job->kernel->interface.variables[index];
    const uint32_t *slot = in->checks + CHECK_SLOT(index);
    const uint32_t writes = slot[SLOT_WRITES_PAST];
    if (writes == 0)
        return;
    in->result->stray_writes += writes;
    if (variable->kind == WG_VARIABLE_IMAGE) {
        note(in->notes, "'%s': %" PRIu32 " write%s past the edge of the image, dropped; add a bounds check",
             variable->name, writes, plural(writes));
        return;
    }
    // An index this large is nearly always a negative one.
    const int64_t furthest =
        slot[SLOT_FURTHEST] > 0xFFF00000U ? (int32_t)slot[SLOT_FURTHEST] : (int64_t)slot[SLOT_FURTHEST];
    note(in->notes,
         "'%s': %" PRIu32
         " write%s past the end, dropped: it has %zu element%s, and the index reached %" PRId64
         "; add a bounds check",
         variable->name, writes, plural(writes), in->job->counts[index], plural(in->job->counts[index]),
         furthest);
}

static void report_other_overruns(const report *in, size_t index, const char *name) {
    const uint32_t *slot = in->checks + CHECK_SLOT(index);
    const uint32_t writes = slot[SLOT_INNER_WRITES_PAST], reads = slot[SLOT_READS_PAST];
    in->result->stray_writes += writes;
    in->result->stray_reads += reads;
    if (writes)
        note(in->notes, "%s: %" PRIu32 " write%s past the end of an array in it, dropped", name, writes,
             plural(writes));
    if (reads)
        note(in->notes, "%s: %" PRIu32 " read%s past the end, which gave zero", name, reads, plural(reads));
}

static void report_all(const report *in) {
    const shader_interface *interface = &in->job->kernel->interface;
    for (size_t k = 0; k < interface->variable_count; k++) {
        char quoted[SHADER_NAME_SIZE + 2];
        c_snprintf(quoted, sizeof quoted, "'%s'", interface->variables[k].name);
        if (!in->job->borrowed_formats) // what a pass leaves alone has its values from other passes
            report_unwritten(in, k);
        report_writes_past(in, k);
        report_other_overruns(in, k, quoted);
    }
    report_other_overruns(in, interface->variable_count, "shared memory");
    in->result->loops_cut = kernel_monitor_note_cut_loops(&in->job->monitor, in->notes);
}

wg_status job_note_mistakes(kernel_job *job, const wg_notes *notes, wg_run_result *result, wg_error *error) {
    const kernel_monitor *monitor = &job->monitor;
    gpu_buffer copy = {0};
    const wg_status status =
        job_download(job, &monitor->buffer, 0, monitor->head[CHECK_LOG_START], &copy, error);
    if (status == WG_OK)
        report_all(&(report){job, copy.mapped, notes, result});
    gpu_buffer_destroy(job->gpu, &copy);
    return status;
}

wg_status job_report(kernel_job *job, const wg_notes *notes, wg_run_result *result, wg_error *error) {
    TRY(kernel_monitor_print(&job->monitor, job->printed.callback ? &job->printed : notes, notes, error));
    return job_note_mistakes(job, notes, result, error);
}
