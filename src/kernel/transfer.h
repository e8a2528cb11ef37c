// Getting a caller's buffers and images to a job, and back.
#pragma once

#include "kernel/job.h"

// Between elements with no padding and the variable's own layout, which starts at `block`.
void elements_repack(const shader_variable *variable, size_t count, uint8_t *packed, uint8_t *block,
                     bool to_device);

// Start from {0}. Each block is staged once: it is uploaded before every run, and downloaded after the last.
typedef struct buffer_transfer {
    const wg_buffer **given; // for each variable; NULL where the caller gave none
    gpu_buffer staging[SHADER_MAX_RESOURCES];
} buffer_transfer;

// Before job_prepare: finds each buffer's variable, and sets the job's counts.
wg_status buffers_look_up(buffer_transfer *transfer, kernel_job *job, const wg_run_desc *desc,
                          wg_error *error);

// After it: lays the caller's packed elements out as the kernel wants them.
wg_status buffers_stage(buffer_transfer *transfer, const kernel_job *job, wg_error *error);

void buffers_record_upload(const buffer_transfer *transfer, kernel_job *job);
void buffers_record_download(const buffer_transfer *transfer, kernel_job *job);
wg_status buffers_read_back(const buffer_transfer *transfer, const kernel_job *job, wg_error *error);
void buffers_destroy(buffer_transfer *transfer, gpu *gpu);

// The same for a filter's images. For a kernel that has none, these do nothing.
typedef struct image_transfer {
    gpu_image source, destination;
    gpu_buffer staging;
    VkSampler samplers[SHADER_MAX_RESOURCES];
} image_transfer;

wg_status images_check(kernel_job *job, const wg_run_desc *desc, wg_error *error);
wg_status images_stage(image_transfer *transfer, kernel_job *job, const wg_run_desc *desc, wg_error *error);
void images_record_upload(const image_transfer *transfer, kernel_job *job);
void images_record_download(const image_transfer *transfer, kernel_job *job);
wg_status images_read_back(const image_transfer *transfer, const kernel_job *job, uint8_t *pixels,
                           wg_error *error);
void images_destroy(image_transfer *transfer, gpu *gpu);
