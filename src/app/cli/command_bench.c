#include "app/cli/bench.h"
#include "app/cli/suite/suite.h"
#include "app/commands.h"

#include "core/file.h"
#include "core/number.h"

#include <string.h>

static const double default_seconds = 2;

static void print_text(const bench *run, const bench_result *result) {
    const wg_picture_stats *stats = &result->stats;
    char digits[NUMBER_TEXT_SIZE];
    bench_print_conditions(run);
    if (stats->cubes > 0)
        printf("%s cubes", count_format(stats->cubes, digits));
    else
        printf("%s", run->model->count > 1 ? "Implicit surfaces" : "An implicit surface");
    if (run->model->count > 1)
        printf(" in %zu objects", run->model->count);
    if (stats->method == WG_METHOD_AUTO)
        printf(" by several renderers");
    else
        printf(" by the %s renderer", method_name(stats->method));
    if (stats->source != WG_SOURCE_AUTO)
        printf(" (%s)", source_name(stats->source));
    if (stats->pieces > 1)
        printf(", in up to %s pieces", count_format(stats->pieces, digits));
    printf("\n  %-12s %10.3f ms median (%.1f a second), %.3f least, %.3f p95, of %u\n", "frame",
           result->median_ms, 1000 / result->median_ms, result->min_ms, result->p95_ms, result->frames);
    for (uint32_t k = 0; k < stats->pass_count; k++)
        printf("    %-10s %10.3f ms\n", stats->passes[k].name, stats->passes[k].ms);
    printf("  %-12s %10.1f MiB on the device, %s allocations while timed\n", "memory",
           (double)stats->device_memory_bytes / (1 << 20), count_format(result->allocations, digits));
}

static wg_status bench_scene(const bench *run, json_t **report, wg_error *error) {
    bench_result result = {.resolution = run->model->shapes[0].object.resolution};
    TRY(bench_measure(run, default_seconds, &result, error));
    if (run->prints_text)
        print_text(run, &result);
    *report = bench_result_json(run, &result);
    return WG_OK;
}

// Bad input and a file that cannot be written are both found before the device is opened.
static wg_status measure(bench *run, output_file *file, json_t **report, wg_error *error) {
    settings *settings = run->settings;
    if (settings->cases && !settings->suite)
        return fail_input(error, "--cases picks from the suite, so it needs --suite");
    if (!settings->suite)
        TRY(bench_load(run, error));
    if (settings->output)
        TRY(output_open(file, settings->output, error));
    if (settings->suite)
        return suite_run(settings, run->prints_text, report, error);
    TRY(app_open_context(settings, &run->context, error));
    TRY(bench_use_context(run, run->context, error));
    return (settings->sweep ? bench_sweep : bench_scene)(run, report, error);
}

wg_status command_bench(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    const bool output_is_stdout = settings->output && strcmp(settings->output, "-") == 0;
    model model = {0};
    bench run = {.settings = settings, .model = &model, .prints_text = !settings->json && !output_is_stdout};
    output_file file = {0};
    json_t *report = NULL;
    wg_status status = measure(&run, &file, &report, error);
    if (status == WG_OK && settings->json && !output_is_stdout)
        status = report_print(json_incref(report), stdout, error);
    if (status == WG_OK && file.draft.stream)
        status = output_finish(&file, report_print(json_incref(report), file.draft.stream, error), error);
    output_discard(&file);
    json_decref(report);
    model_free(&model);
    wg_context_destroy(run.context);
    return status;
}
