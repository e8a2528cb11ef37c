#include "lesson.h"

#include <math.h>
#include <stdio.h>

static const double PI = 3.141592653589793;

// Vulkan lets a sine be off by 1/2048, and rounding to floats adds a little.
static const double TOLERANCE = 1e-3;

// Runs the compute pass, and copies its points to a buffer that the CPU can read.
static void compute_and_copy(const gpu *gpu, const wave *wave, double seconds, const buffer *copy) {
    const uint32_t not_a_number = 0x7FC00000; // so that a point which is never written cannot look right
    gpu_begin(gpu);
    vkCmdFillBuffer(gpu->commands, wave->points.handle, 0, VK_WHOLE_SIZE, not_a_number);
    gpu_barrier(gpu->commands, VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
    wave_dispatch(gpu->commands, wave, seconds);
    gpu_barrier(gpu->commands, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_2_TRANSFER_BIT);
    vkCmdCopyBuffer(gpu->commands, wave->points.handle, copy->handle, 1, &(VkBufferCopy){.size = copy->size});
    gpu_barrier(gpu->commands, VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_HOST_BIT);
    gpu_run(gpu, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static bool is_close(double found, double expected) {
    return fabs(found - expected) <= TOLERANCE; // false for a NaN, as every such comparison is
}

// The two loops do, one point after another, what the GPU's threads do all at once.
static uint32_t count_wrong(const float *point, uint32_t resolution, double seconds) {
    uint32_t wrong = 0;
    for (uint32_t j = 0; j < resolution; j++) {
        for (uint32_t i = 0; i < resolution; i++, point += 4) {
            const double u = 2.0 * i / resolution - 1;
            const double v = 2.0 * j / resolution - 1;
            const double height = sin(PI * (u + v + seconds));
            if (!is_close(point[0], u) || !is_close(point[1], height) || !is_close(point[2], v))
                wrong++;
        }
    }
    return wrong;
}

bool validate(uint32_t resolution, uint32_t frames) {
    const gpu gpu = gpu_create(NULL);
    const wave wave = wave_create(&gpu, resolution);
    const buffer copy =
        buffer_create(&gpu, wave.points.size, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    void *points; // mapping gives us a pointer into the buffer's memory
    CHECK(vkMapMemory(gpu.device, copy.memory, 0, VK_WHOLE_SIZE, 0, &points));

    unsigned long long wrong = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const double seconds = 0.7 * frame; // far apart, so that a few frames cover more than a period
        compute_and_copy(&gpu, &wave, seconds, &copy);
        wrong += count_wrong(points, resolution, seconds);
    }
    printf("%s: %llu of %llu points are wrong\n", wrong ? "FAILED" : "PASSED", wrong,
           1ULL * frames * resolution * resolution);

    buffer_destroy(&gpu, &copy);
    wave_destroy(&gpu, &wave);
    gpu_destroy(&gpu);
    return wrong == 0;
}
