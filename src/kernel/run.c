#include "kernel/run.h"

#include "kernel/races.h"
#include "kernel/settings.h"
#include "kernel/timing.h"
#include "kernel/transfer.h"
#include "os/clock.h"

#include <string.h>

typedef struct run {
    const wg_run_desc *desc;
    wg_kernel *with_settings;
    kernel_job job;
    buffer_transfer buffers;
    image_transfer images;
    gpu_pipeline uncounted;
    race_finder finder;
} run;

static bool is_given(const uint32_t extent[3]) {
    return extent[0] || extent[1] || extent[2];
}

static wg_status choose_groups(kernel_job *job, const wg_run_desc *desc, wg_error *error) {
    if (is_given(desc->threads) && is_given(desc->groups))
        return fail_input(error, "give the threads or the groups, not both");
    const uint32_t pixels[3] = {job->image_size[0], job->image_size[1], 1};
    const uint32_t *threads = is_given(desc->threads) ? desc->threads : pixels;
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t covering = divide_up(threads[axis], job->kernel->interface.group_size[axis]);
        job->groups[axis] = MAX(is_given(desc->groups) ? desc->groups[axis] : covering, 1);
    }
    return WG_OK;
}

static wg_status prepare(run *r, gpu *gpu, const wg_kernel *kernel, wg_error *error) {
    const wg_run_desc *desc = r->desc;
    TRY(kernel_derive(kernel, desc->settings, desc->setting_count, &desc->notes, &r->with_settings, error));
    automatic_settings size = {0};
    if (desc->source) {
        kernel_set_automatically(&size, r->with_settings, "width", desc->width, desc->width);
        kernel_set_automatically(&size, r->with_settings, "height", desc->height, desc->height);
        kernel_set_automatically(&size, r->with_settings, "resolution", desc->width, desc->height);
    }
    TRY(job_create(&r->job, gpu, r->with_settings, size.items, size.count, error));
    TRY(images_check(&r->job, desc, error));
    TRY(buffers_look_up(&r->buffers, &r->job, desc, error));
    TRY(choose_groups(&r->job, desc, error));
    r->job.loop_limit = desc->loop_limit;
    r->job.printed = desc->printed;
    TRY(job_prepare(&r->job, desc->time_limit, error));
    kernel_note_unset(r->job.kernel, &desc->notes);
    TRY(buffers_stage(&r->buffers, &r->job, error));
    return images_stage(&r->images, &r->job, desc, error);
}

// The dispatch of no groups makes a driver that compiles late do so now, and not while the clock runs.
static wg_status upload(run *r, const gpu_pipeline *pipeline, const kernel_monitor *monitor,
                        wg_error *error) {
    gpu_commands *commands = &r->job.commands;
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    job_record_reset(&r->job, commands);
    buffers_record_upload(&r->buffers, &r->job);
    images_record_upload(&r->images, &r->job);
    job_record_monitored(&r->job, pipeline, monitor, (const uint32_t[]){0, 0, 0}, commands);
    return gpu_run(commands, error);
}

static wg_status dispatch(run *r, const gpu_pipeline *pipeline, double *ms, wg_error *error) {
    kernel_job *job = &r->job;
    TRY(upload(r, pipeline, &job->monitor, error));
    TRY(gpu_begin(&job->commands, error));
    job_record_dispatch(job, pipeline, job->groups, &job->commands);
    gpu_mark(&job->commands, "kernel");
    const double start = clock_seconds();
    TRY(job_run_with_time_limit(job, error));
    return kernel_read_time(&job->commands, clock_seconds() - start, ms, error);
}

static wg_status download(run *r, wg_error *error) {
    gpu_commands *commands = &r->job.commands;
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_COPY | GPU_COMPUTE, GPU_COPY);
    buffers_record_download(&r->buffers, &r->job);
    images_record_download(&r->images, &r->job);
    gpu_barrier(commands, GPU_COPY, GPU_HOST);
    TRY(gpu_run(commands, error));
    TRY(buffers_read_back(&r->buffers, &r->job, error));
    return images_read_back(&r->images, &r->job, r->desc->destination, error);
}

static wg_status time_once(void *user, double *ms, wg_error *error) {
    run *r = user;
    return dispatch(r, &r->uncounted, ms, error);
}

static wg_status measure(run *r, wg_run_result *result, wg_error *error) {
    TRY(job_create_pipeline(&r->job, false, &r->uncounted, error));
    TRY(kernel_time(time_once, r, r->desc->repeats, result, error));
    // Its loops are now known to end, so the runs that check more may take longer.
    r->job.monitor.desc.loop_limit = MAX(r->job.loop_limit, r->job.time_limit);
    return WG_OK;
}

static wg_status find_races(run *r, wg_run_result *result, wg_error *error) {
    TRY(races_prepare(&r->finder, &r->job, &r->desc->notes, error));
    if (!r->finder.pipeline.handle)
        return WG_OK;
    TRY(upload(r, &r->finder.pipeline, &r->finder.monitor, error));
    return races_find(&r->finder, &r->job, &r->desc->notes, &result->races, error);
}

// All runs start from the same data. The results come from the one that counts.
static wg_status execute(run *r, wg_run_result *result, wg_error *error) {
    memcpy(result->groups, r->job.groups, sizeof result->groups);
    if (r->desc->timed)
        TRY(measure(r, result, error));
    if (r->desc->finds_races)
        TRY(find_races(r, result, error));
    races_destroy(&r->finder);
    double counted_ms = 0;
    TRY(dispatch(r, &r->job.counting, &counted_ms, error));
    TRY(job_report(&r->job, &r->desc->notes, result, error));
    return download(r, error);
}

wg_status kernel_run(gpu *gpu, const wg_kernel *kernel, const wg_run_desc *desc, wg_run_result *result,
                     wg_error *error) {
    run r = {.desc = desc, .job.gpu = gpu};
    wg_status status = prepare(&r, gpu, kernel, error);
    if (status == WG_OK)
        status = execute(&r, result, error);
    job_destroy(&r.job);
    gpu_pipeline_destroy(gpu, &r.uncounted);
    races_destroy(&r.finder);
    images_destroy(&r.images, gpu);
    buffers_destroy(&r.buffers, gpu);
    kernel_destroy(r.with_settings);
    return status;
}
