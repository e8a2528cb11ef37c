// Every renderer at every resolution, each until it meets a limit or gets too slow.
#include "app/cli/bench.h"
#include "app/commands.h"

#include "core/number.h"

enum { FIRST_RESOLUTION = 64, RESOLUTION_STEP = 4 };

static const double default_slowest_seconds = 3;
static const double seconds_for_each = 0.5;

typedef struct series {
    wg_method method;
    wg_source source;
} series;

static const series all_series[] = {
    {WG_METHOD_PLAIN, WG_SOURCE_AUTO},      {WG_METHOD_INSTANCED, WG_SOURCE_AUTO},
    {WG_METHOD_COMPUTE, WG_SOURCE_STORED},  {WG_METHOD_COMPUTE, WG_SOURCE_FUSED},
    {WG_METHOD_COMPUTE, WG_SOURCE_DESCENT}, {WG_METHOD_COMPUTE, WG_SOURCE_AUTO}};

enum { SERIES_COUNT = COUNT_OF(all_series) };

typedef struct sweep {
    const bench *run;
    series asked;                      // auto for all
    double median_ms[SERIES_COUNT][2]; // at the last resolution and the one before; 0 if there was none
    bool too_slow[SERIES_COUNT];
    json_t *results, *skipped;
} sweep;

static const char *series_name(const series *series) {
    return series->method == WG_METHOD_COMPUTE ? source_name(series->source) : method_name(series->method);
}

static bool is_automatic(const series *series) {
    return series->method == WG_METHOD_COMPUTE && series->source == WG_SOURCE_AUTO;
}

static bool is_wanted(const sweep *all, const series *series) {
    if (all->run->compares_sources || is_automatic(series))
        return all->run->compares_sources && series->method == WG_METHOD_COMPUTE;
    return (all->asked.method == WG_METHOD_AUTO || all->asked.method == series->method) &&
           (all->asked.source == WG_SOURCE_AUTO || all->asked.source == series->source);
}

// Descent's time grows by a steady factor at worst. The others add a cost for each cube to a fixed one.
static double predict_ms(const series *series, const double median_ms[2]) {
    if (median_ms[1] <= 0 || median_ms[0] <= median_ms[1])
        return median_ms[0];
    if (series->source == WG_SOURCE_DESCENT)
        return median_ms[0] * (median_ms[0] / median_ms[1]);
    return median_ms[0] + RESOLUTION_STEP * RESOLUTION_STEP * (median_ms[0] - median_ms[1]);
}

static void skip(sweep *all, const series *series, uint32_t resolution, const char *reason) {
    const char *source = series->method == WG_METHOD_COMPUTE ? source_name(series->source) : NULL;
    report_append(&all->skipped,
                  json_pack("{ss ss? sI ss}", "renderer", method_name(series->method), "source", source,
                            "resolution", (json_int_t)resolution, "reason", reason));
    if (all->run->prints_text)
        printf(" %10s", reason);
}

// False if some object cannot be drawn in that way.
static bool try_series(const bench *run, const series *series, uint32_t resolution) {
    scene *scene = &run->settings->scene;
    for (object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        object->resolution = resolution;
        object->method = series->method;
        object->source = series->source;
    }
    const shot_desc first = shot_describe(scene, 0);
    return app_update_model(run->settings, run->model, NULL) == WG_OK &&
           model_check_picture(run->model, &first, NULL) == WG_OK;
}

static wg_status run_cell(sweep *all, size_t column, uint32_t resolution, wg_error *error) {
    const series *series = &all_series[column];
    const bench *run = all->run;
    const double slowest =
        run->settings->time_limit > 0 ? run->settings->time_limit : default_slowest_seconds;
    all->too_slow[column] |=
        !is_automatic(series) && predict_ms(series, all->median_ms[column]) > 1000 * slowest;
    const bool is_possible = try_series(run, series, resolution);
    if (!is_possible || all->too_slow[column]) {
        skip(all, series, resolution, is_possible ? "slow" : "limit");
        return WG_OK;
    }
    bench_result result = {.resolution = resolution};
    TRY(bench_measure(run, seconds_for_each, &result, error));
    all->median_ms[column][1] = all->median_ms[column][0];
    all->median_ms[column][0] = result.median_ms;
    json_t *cell = bench_result_json(run, &result);
    if (is_automatic(series))
        report_set(&cell, "auto", json_true());
    report_append(&all->results, cell);
    if (run->prints_text)
        printf(" %10.3f", result.median_ms);
    return WG_OK;
}

static wg_status run_row(sweep *all, uint32_t resolution, wg_error *error) {
    char side[NUMBER_TEXT_SIZE];
    char cubes[NUMBER_TEXT_SIZE];
    if (all->run->prints_text)
        printf("%9s %18s", count_format(resolution, side),
               count_format((uint64_t)resolution * resolution * all->run->model->count, cubes));
    for (size_t column = 0; column < SERIES_COUNT; column++) {
        if (is_wanted(all, &all_series[column]))
            TRY(run_cell(all, column, resolution, error));
        (void)fflush(stdout);
    }
    if (all->run->prints_text)
        printf("\n");
    return WG_OK;
}

static void print_heading(const sweep *all) {
    bench_print_conditions(all->run);
    printf("Median milliseconds a frame\n%9s %18s", "N", "cubes");
    for (size_t column = 0; column < SERIES_COUNT; column++)
        if (is_wanted(all, &all_series[column]))
            printf(" %10s", series_name(&all_series[column]));
    printf("\n");
}

wg_status bench_sweep(const bench *run, json_t **report, wg_error *error) {
    FOR_EACH_SHAPE (shape, run->model)
        if (shape_is_implicit(shape) || shape_has_marks(shape) || shape->surface.data)
            return shape_blame(shape,
                               fail_input(error,
                                          "a sweep compares ways to draw a grid of points, which %s. Time "
                                          "each resolution by itself.",
                                          shape_is_implicit(shape) ? "an implicit surface is not"
                                          : shape->surface.data    ? "data fixes"
                                                                   : "tubes, balls and arrows are not"),
                               error);
    const object *first = &run->model->shapes[0].object;
    sweep all = {.run = run,
                 .asked = {first->method, first->source},
                 .results = json_array(),
                 .skipped = json_array()};
    if (run->prints_text)
        print_heading(&all);
    const uint32_t last = run->last_resolution;
    wg_status status = WG_OK;
    for (uint32_t resolution = 0; status == WG_OK && resolution < last && !ferror(stdout);) {
        resolution = MIN(last, resolution ? resolution * RESOLUTION_STEP : FIRST_RESOLUTION);
        status = run_row(&all, resolution, error);
    }
    *report =
        json_pack("{ss so so}", "device", run->device.name, "results", all.results, "skipped", all.skipped);
    return status;
}
