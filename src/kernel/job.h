// A kernel made ready on one device: its buffers, its guarded pipeline, and the checks that it fills in.
#pragma once

#include "kernel/kernel.h"
#include "kernel/monitor.h"
#include "shader/guard/guard.h"

typedef struct kernel_job {
    gpu *gpu;
    wg_kernel *kernel; // the job's own
    size_t *counts;    // for each variable, its elements or pixels
    uint32_t groups[3];
    uint32_t image_size[2];
    double time_limit;
    double loop_limit; // if left at 0, the time limit where one is given, else WG_DEFAULT_LOOP_LIMIT
    wg_notes printed;  // gets the lines of printf; by default the notes of job_report do
    // For a pass of a simulation, whose owner binds its buffers and images: the format of each resource.
    const image_form *borrowed_formats;

    gpu_buffer buffers[SHADER_MAX_RESOURCES]; // for each resource that is a uniform or storage block
    gpu_binding bindings[GPU_MAX_BINDINGS];
    uint32_t *initial_checks; // what the checks start as, between their head and the marks
    kernel_monitor monitor;
    gpu_pipeline counting; // the guarded kernel that fills in the checks
    gpu_commands commands;
} kernel_job;

// The job gets the kernel with these further settings. Fill in `counts`, `groups` and `image_size` next, and
// then call job_prepare. Destroy the job even after a failure.
wg_status job_create(kernel_job *job, gpu *gpu, const wg_kernel *kernel, const wg_setting *settings,
                     size_t setting_count, wg_error *error);
wg_status job_prepare(kernel_job *job, double time_limit, wg_error *error);
void job_destroy(kernel_job *job);

// The second is for any monitor; it fills in what `checks` says of the device and of the sites.
wg_status job_create_pipeline(kernel_job *job, bool counting, gpu_pipeline *pipeline, wg_error *error);
wg_status job_create_guarded(const kernel_job *job, const guard_desc *checks, kernel_monitor *monitor,
                             gpu_pipeline *pipeline, wg_error *error);

// Records the copies that send the uniforms and clear the checks.
void job_record_reset(const kernel_job *job, gpu_commands *commands);

// Records a barrier after copies, and the dispatch.
void job_record_dispatch(const kernel_job *job, const gpu_pipeline *pipeline, const uint32_t groups[3],
                         gpu_commands *commands);
void job_record_monitored(const kernel_job *job, const gpu_pipeline *pipeline, const kernel_monitor *monitor,
                          const uint32_t groups[3], gpu_commands *commands);

// Submits the job's own commands, waits, and checks the monitor. Past the time limit it abandons the device.
wg_status job_run_with_time_limit(kernel_job *job, wg_error *error);
wg_status job_run_monitored(kernel_job *job, const kernel_monitor *monitor, wg_error *error);

// Makes `copy` a mapped copy of some words of a buffer. Destroy it even after a failure.
wg_status job_download(kernel_job *job, const gpu_buffer *buffer, size_t first, size_t count,
                       gpu_buffer *copy, wg_error *error);

// Reads the checks of the last counting run, adds them up in `result`, and puts them into words. The second
// also gives the lines of printf.
wg_status job_note_mistakes(kernel_job *job, const wg_notes *notes, wg_run_result *result, wg_error *error);
wg_status job_report(kernel_job *job, const wg_notes *notes, wg_run_result *result, wg_error *error);
