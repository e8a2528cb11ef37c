#include "app/cli/bench.h"
#include "app/commands.h"
#include "app/flags.h"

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
    wg_renderer *renderer = NULL;
    TRY(wg_renderer_create(run->context, &renderer, error));
    bench_result result = {.resolution = run->model->shapes[0].object.resolution};
    const wg_status status = bench_measure(run, renderer, default_seconds, &result, error);
    wg_renderer_destroy(renderer);
    TRY(status);
    if (run->prints_text)
        print_text(run, &result);
    *report = bench_result_json(run, &result);
    return WG_OK;
}

// Bad input and a file that cannot be written are both found before the device is opened.
static wg_status prepare(bench *run, output_file *file, wg_error *error) {
    settings *settings = run->settings;
    // A scene file's resolution says nothing about a sweep, but a flag's does.
    run->last_resolution = flag_was_given(settings, "resolution") ? 1 : WG_MAX_RESOLUTION;
    for (size_t k = 0; settings->sweep && k < settings->scene.object_count; k++) {
        run->last_resolution = MAX(run->last_resolution, settings->scene.objects[k].resolution);
        settings->scene.objects[k].resolution = 1;
    }
    TRY(app_open_model(settings, NULL, run->model, error));
    FOR_EACH_SHAPE (shape, run->model)
        if (shape->sim && settings->sweep)
            return fail_input(error, "--sweep varies the resolution, which a simulation does not have. To "
                                     "time it over the values of a macro, use 'wavegrid kernel --vary'.");
    const shot_desc first = shot_describe(&settings->scene, 0);
    TRY(model_check_picture(run->model, &first, error));
    if (settings->output)
        TRY(output_open(file, settings->output, error));
    TRY(app_open_context(settings, &run->context, error));
    TRY(wg_context_device(run->context, &run->device, error));
    // As many as the window takes while the scene moves.
    if (settings->scene.look.samples == 0)
        settings->scene.look.samples = run->device.kind == WG_DEVICE_SOFTWARE ? 1 : 2;
    return WG_OK;
}

wg_status command_bench(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    const bool output_is_stdout = settings->output && strcmp(settings->output, "-") == 0;
    model model = {0};
    bench run = {.settings = settings,
                 .device.struct_size = sizeof run.device,
                 .model = &model,
                 .prints_text = !settings->json && !output_is_stdout};
    output_file file = {0};
    json_t *report = NULL;
    wg_status status = prepare(&run, &file, error);
    if (status == WG_OK)
        status = (settings->sweep ? bench_sweep : bench_scene)(&run, &report, error);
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
