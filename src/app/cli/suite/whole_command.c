#include "app/cli/suite/whole_command.h"

#include "app/cli/bench.h"
#include "core/number.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RUNS = 99 };

static const struct {
    const char *name, *value;
} caches_off[] = {
    {"WAVEGRID_CACHE", "off"}, {"MESA_SHADER_CACHE_DISABLE", "true"}, {"__GL_SHADER_DISK_CACHE", "0"}};

static wg_status run_once(const command_trial *trial, double *seconds, wg_error *error) {
    process child;
    const double start = clock_seconds();
    if (!process_start(&child, &(process_desc){.arguments = trial->arguments}))
        return fail_system(error, "cannot start '%s': %s", trial->arguments[0], strerror(errno));
    text said = {0};
    char part[256];
    for (size_t count = 0; process_read_messages(&child, 1, part, sizeof part, &count);)
        text_add_bytes(&said, part, count);
    const process_ending ending = process_wait(&child);
    *seconds = clock_seconds() - start;
    const char *cause = ending.signal ? ending.signal : text_string(&said);
    const wg_status status =
        ending.signal || ending.status != 0
            ? fail_system(error, "'%s' failed: %.*s", trial->arguments[1], (int)strcspn(cause, "\n"), cause)
            : WG_OK;
    text_free(&said);
    return status;
}

static wg_status run_all(const command_trial *trial, double *median, json_t **details, wg_error *error) {
    double seconds[MOST_RUNS];
    const size_t runs = MIN(MAX(trial->runs, 1), MOST_RUNS);
    if (!trial->is_cold)
        TRY(run_once(trial, seconds, error));
    for (size_t k = 0; k < runs; k++)
        TRY(run_once(trial, &seconds[k], error));
    json_t *each = json_array();
    for (size_t k = 0; k < runs; k++)
        report_append(&each, json_real(seconds[k]));
    *details = json_pack("{sb so}", "cold", trial->is_cold, "seconds", each);
    *median = bench_quantile(seconds, runs, 0.5);
    return WG_OK;
}

wg_status command_time(const command_trial *trial, double *median, json_t **details, wg_error *error) {
    char *before[COUNT_OF(caches_off)];
    const size_t count = trial->is_cold ? COUNT_OF(caches_off) : 0;
    bool is_set = true;
    for (size_t k = 0; k < count; k++) {
        before[k] = environment_get(caches_off[k].name);
        is_set = is_set && environment_set(caches_off[k].name, caches_off[k].value);
    }
    const wg_status status = is_set ? run_all(trial, median, details, error) : fail_memory(error);
    for (size_t k = 0; k < count; k++) {
        (void)environment_set(caches_off[k].name, before[k]);
        free(before[k]);
    }
    return status;
}
