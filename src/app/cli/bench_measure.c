#include "api/sim.h"
#include "app/cli/bench.h"
#include "app/commands.h"
#include "app/flags.h"
#include "app/progress.h"

#include "core/number.h"
#include "core/select.h"
#include "os/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_FRAMES = 3, MOST_FRAMES = 1000 };

static const double longest_warm_up = 0.6;

// Every frame's times. A column holds `capacity` frames: first the whole frames, then one for each pass.
typedef struct frame_log {
    double *ms;
    size_t capacity;
    const char *passes[WG_MAX_PASSES];
    uint32_t pass_count;
} frame_log;

wg_status bench_load(bench *run, wg_error *error) {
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
    return model_check_picture(run->model, &first, error);
}

wg_status bench_use_context(bench *run, wg_context *context, wg_error *error) {
    run->context = context;
    run->device.struct_size = sizeof run->device;
    TRY(wg_context_device(context, &run->device, error));
    // As many as the window takes while the scene moves.
    look *look = &run->settings->scene.look;
    if (look->samples == 0)
        look->samples = run->device.kind == WG_DEVICE_SOFTWARE ? 1 : 2;
    return WG_OK;
}

double bench_quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    const double place = fraction * (double)(count - 1);
    const double below = values[(size_t)floor(place)];
    return below + (place - floor(place)) * (values[(size_t)ceil(place)] - below);
}

// A simulation's first steps check and compile, and going back would start it again. So it takes them before
// the frames that warm up, and stands still during those.
static double frame_seconds(const bench *run, double frame) {
    const scene *scene = &run->settings->scene;
    double lead = 0;
    FOR_EACH_SHAPE (shape, run->model)
        lead = fmax(lead, shape->sim && scene->speed > 0 ? 2 * sim_dt(shape->sim) / scene->speed : 0);
    return lead > 0 ? lead + fmax(frame + 1, 0) / scene->fps : frame / scene->fps;
}

static wg_status draw(const bench *run, wg_renderer *renderer, double frame, wg_picture_stats *stats,
                      wg_error *error) {
    const scene *scene = &run->settings->scene;
    const shot_desc picture = shot_describe(scene, frame_seconds(run, frame));
    TRY(model_render(renderer, run->model, &picture, NULL, NULL, 0, error));
    *stats = (wg_picture_stats){.struct_size = sizeof *stats};
    return wg_renderer_stats(renderer, stats, error);
}

// The first frame compiles and allocates, and the others bring a GPU's clocks up. Those fall while the GPU
// waits for the compiler, so a long first frame needs more of the others. They all come before frame 0.
static wg_status warm_up(const bench *run, wg_renderer *renderer, double seconds, wg_picture_stats *stats,
                         wg_error *error) {
    const double start = clock_seconds();
    TRY(draw(run, renderer, -1, stats, error));
    const double compiled = clock_seconds();
    const double end = compiled + (seconds > 0 ? fmax(seconds, fmin(compiled - start, longest_warm_up)) : 0);
    for (int k = 0; k == 0 || clock_seconds() < end; k++)
        TRY(draw(run, renderer, k % 2 - 2, stats, error));
    return WG_OK;
}

static void log_frame(frame_log *log, uint32_t frame, const wg_picture_stats *stats) {
    log->ms[frame] = stats->frame_ms;
    for (uint32_t k = 0; k < stats->pass_count; k++) {
        uint32_t pass = 0;
        while (pass < log->pass_count && strcmp(log->passes[pass], stats->passes[k].name) != 0)
            pass++;
        if (pass == WG_MAX_PASSES)
            continue;
        log->passes[pass] = stats->passes[k].name;
        log->pass_count = MAX(log->pass_count, pass + 1);
        log->ms[(1 + pass) * log->capacity + frame] += stats->passes[k].ms;
    }
}

static void summarise(frame_log *log, bench_result *result) {
    result->min_ms = bench_quantile(log->ms, result->frames, 0);
    result->median_ms = bench_quantile(log->ms, result->frames, 0.5);
    result->p95_ms = bench_quantile(log->ms, result->frames, 0.95);
    result->stats.pass_count = log->pass_count;
    for (uint32_t pass = 0; pass < log->pass_count; pass++) {
        result->stats.passes[pass].name = log->passes[pass];
        result->stats.passes[pass].ms =
            bench_quantile(log->ms + (1 + pass) * log->capacity, result->frames, 0.5);
    }
}

static wg_status time_frames(const bench *run, wg_renderer *renderer, double seconds, frame_log *log,
                             bench_result *result, wg_error *error) {
    const uint64_t allocations = result->stats.allocations;
    const double start = clock_seconds();
    progress_bar bar = progress_bar_start("Timing", run->settings->quiet || run->settings->sweep);
    uint64_t pieces = 0;
    wg_status status = WG_OK;
    for (double done = 0; status == WG_OK && done < 1;) {
        status = draw(run, renderer, result->frames, &result->stats, error);
        log_frame(log, result->frames++, &result->stats);
        pieces = MAX(pieces, result->stats.pieces);
        done = result->frames / (double)log->capacity;
        if (!run->settings->frames)
            done =
                fmax(done, fmin((clock_seconds() - start) / seconds, result->frames / (double)FEWEST_FRAMES));
        progress_bar_update(&bar, fmin(done, 1));
    }
    progress_bar_finish(&bar);
    result->stats.pieces = pieces;
    result->allocations = result->stats.allocations - allocations;
    return status;
}

wg_status bench_measure(const bench *run, double seconds, bench_result *result, wg_error *error) {
    frame_log log = {.capacity = run->settings->frames ? run->settings->frames : MOST_FRAMES};
    log.ms = calloc(log.capacity, (1 + WG_MAX_PASSES) * sizeof *log.ms);
    if (!log.ms)
        return fail_memory(error);
    // A software device has no clocks to bring up.
    const double warm_up_seconds = run->device.kind == WG_DEVICE_SOFTWARE ? 0 : seconds / 5;
    wg_renderer *renderer = NULL;
    wg_status status = wg_renderer_create(run->context, &renderer, error);
    if (status == WG_OK)
        status = warm_up(run, renderer, warm_up_seconds, &result->stats, error);
    if (status == WG_OK)
        status = time_frames(run, renderer, seconds, &log, result, error);
    if (status == WG_OK)
        summarise(&log, result);
    wg_renderer_destroy(renderer);
    free(log.ms);
    return status;
}

static json_t *passes_json(const wg_picture_stats *stats) {
    json_t *passes = json_object();
    for (uint32_t k = 0; k < stats->pass_count; k++)
        report_set(&passes, stats->passes[k].name, report_number(stats->passes[k].ms));
    return passes;
}

json_t *bench_result_json(const bench *run, const bench_result *result) {
    const wg_picture_stats *stats = &result->stats;
    const look *look = &run->settings->scene.look;
    // clang-format off
    return json_pack("{ss ss ss? sI sI sI sI sI sb sI s{sf sf sf} so sI sI sI sI}",
        "device", run->device.name,
        "renderer", method_name(stats->method),
        "source", stats->source != WG_SOURCE_AUTO ? source_name(stats->source) : NULL,
        "resolution", (json_int_t)result->resolution,
        "cubes", (json_int_t)stats->cubes,
        "width", (json_int_t)look->size.width,
        "height", (json_int_t)look->size.height,
        "samples", (json_int_t)stats->samples,
        "shadows", look_has_shadows(look),
        "frames", (json_int_t)result->frames,
        "frame_ms", "min", result->min_ms, "median", result->median_ms, "p95", result->p95_ms,
        "passes_ms", passes_json(stats),
        "groups", (json_int_t)stats->groups,
        "pieces", (json_int_t)stats->pieces,
        "device_memory_bytes", (json_int_t)stats->device_memory_bytes,
        "allocations", (json_int_t)result->allocations);
    // clang-format on
}

void bench_print_conditions(const bench *run) {
    const look *look = &run->settings->scene.look;
    printf("%s, %ux%u, %u sample%s, shadows %s\n", run->device.name, look->size.width, look->size.height,
           look->samples, look->samples == 1 ? "" : "s", look_has_shadows(look) ? "on" : "off");
}
