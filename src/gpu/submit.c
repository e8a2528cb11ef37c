// A command buffer's life: begin, submit, wait, and read its timers.
#include "gpu/commands.h"
#include "os/clock.h"

#include <math.h>

static wg_status create_timestamps(gpu_commands *commands, wg_error *error) {
    if (commands->gpu->timestamp_bits == 0)
        return WG_OK;
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = GPU_MAX_MARKS,
    };
    VkQueryPool pool = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateQueryPool(commands->gpu->device, &info, NULL, &pool), "create timers", error));
    commands->timestamps = pool;
    return WG_OK;
}

static wg_status build_commands(gpu_commands *commands, wg_error *error) {
    VkDevice device = commands->gpu->device;
    const char *action = "create a command buffer";
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = commands->gpu->queue_family};
    VkCommandPool pool = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateCommandPool(device, &pool_info, NULL, &pool), action, error));
    commands->pool = pool;

    const VkCommandBufferAllocateInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                     .commandPool = pool,
                                                     .commandBufferCount = 1};
    TRY(gpu_check(vkAllocateCommandBuffers(device, &buffer_info, &commands->handle), action, error));

    const VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateFence(device, &fence_info, NULL, &fence), "create a fence", error));
    commands->fence = fence;
    return create_timestamps(commands, error);
}

wg_status gpu_commands_create(gpu *gpu, gpu_commands *commands, wg_error *error) {
    *commands = (gpu_commands){.gpu = gpu};
    const wg_status status = build_commands(commands, error);
    if (status != WG_OK)
        gpu_commands_destroy(commands);
    return status;
}

void gpu_commands_destroy(gpu_commands *commands) {
    if (commands->gpu && !commands->gpu->abandoned) {
        VkDevice device = commands->gpu->device;
        if (commands->pending)
            gpu_wait_idle(commands->gpu);
        descriptors_destroy(&commands->descriptors, commands->gpu);
        vkDestroyQueryPool(device, commands->timestamps, NULL);
        vkDestroyFence(device, commands->fence, NULL);
        vkDestroyCommandPool(device, commands->pool, NULL);
    }
    *commands = (gpu_commands){0};
}

wg_status gpu_begin(gpu_commands *commands, wg_error *error) {
    const char *action = "record GPU work";
    if (commands->gpu->abandoned)
        return fail_system(error, "the device is still busy with a kernel that did not finish");
    TRY(gpu_wait(commands, INFINITY, error));
    TRY(gpu_check(vkResetCommandPool(commands->gpu->device, commands->pool, 0), action, error));
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY(gpu_check(vkBeginCommandBuffer(commands->handle, &info), action, error));
    descriptors_trim(&commands->descriptors, commands->gpu);
    commands->failure = VK_SUCCESS;
    commands->groups = 0;
    commands->mark_count = 0;
    if (commands->timestamps)
        vkCmdResetQueryPool(commands->handle, commands->timestamps, 0, GPU_MAX_MARKS);
    gpu_mark(commands, "start");
    return WG_OK;
}

wg_status gpu_submit(gpu_commands *commands, VkSemaphore wait, VkSemaphore signal, wg_error *error) {
    const char *action = "submit GPU work";
    TRY(gpu_check(vkEndCommandBuffer(commands->handle), action, error));
    TRY(gpu_check(commands->failure, "bind a shader's buffers and images", error));
    const VkSemaphoreSubmitInfo wait_info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = wait,
        .stageMask = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
    };
    const VkSemaphoreSubmitInfo signal_info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                               .semaphore = signal,
                                               .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkCommandBufferSubmitInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                                   .commandBuffer = commands->handle};
    const VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = wait ? 1 : 0,
        .pWaitSemaphoreInfos = &wait_info,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &buffer_info,
        .signalSemaphoreInfoCount = signal ? 1 : 0,
        .pSignalSemaphoreInfos = &signal_info,
    };
    TRY(gpu_check(vkResetFences(commands->gpu->device, 1, &commands->fence), action, error));
    TRY(gpu_check(vkQueueSubmit2(commands->gpu->queue, 1, &info, commands->fence), action, error));
    commands->pending = true;
    return WG_OK;
}

wg_status gpu_wait(gpu_commands *commands, double seconds, wg_error *error) {
    if (!commands->pending)
        return WG_OK;
    const uint64_t nanoseconds = seconds < 1e9 ? (uint64_t)(fmax(seconds, 0) * 1e9) : UINT64_MAX;
    const VkResult result = vkWaitForFences(commands->gpu->device, 1, &commands->fence, VK_TRUE, nanoseconds);
    TRY(gpu_check(result, "finish GPU work", error));
    commands->pending = result == VK_TIMEOUT;
    return gpu_check_validation(commands->gpu, error);
}

wg_status gpu_wait_eagerly(gpu_commands *commands, double seconds, wg_error *error) {
    // A software device needs the processor for the work itself.
    const double polling = gpu_is_software(commands->gpu) ? 0 : fmin(seconds, 0.002);
    for (const double end = clock_seconds() + polling; commands->pending && clock_seconds() < end;)
        TRY(gpu_wait(commands, 0, error));
    return gpu_wait(commands, seconds - polling, error);
}

wg_status gpu_run(gpu_commands *commands, wg_error *error) {
    TRY(gpu_submit(commands, VK_NULL_HANDLE, VK_NULL_HANDLE, error));
    return gpu_wait_eagerly(commands, INFINITY, error);
}

void gpu_mark(gpu_commands *commands, const char *name) {
    if (!commands->timestamps || commands->mark_count == GPU_MAX_MARKS)
        return;
    vkCmdWriteTimestamp2(commands->handle, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, commands->timestamps,
                         commands->mark_count);
    commands->mark_names[commands->mark_count++] = name;
}

wg_status gpu_read_marks(const gpu_commands *commands, void (*add)(void *user, const char *name, double ms),
                         void *user, wg_error *error) {
    if (commands->mark_count < 2)
        return WG_OK;
    const gpu *gpu = commands->gpu;
    uint64_t ticks[GPU_MAX_MARKS] = {0};
    TRY(gpu_check(vkGetQueryPoolResults(gpu->device, commands->timestamps, 0, commands->mark_count,
                                        sizeof ticks, ticks, sizeof ticks[0],
                                        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                  "read the timers", error));
    const uint64_t valid = UINT64_MAX >> (64 - gpu->timestamp_bits);
    for (uint32_t k = 1; k < commands->mark_count; k++) {
        const uint64_t elapsed = (ticks[k] - ticks[k - 1]) & valid;
        add(user, commands->mark_names[k], (double)elapsed * (double)gpu->limits.timestampPeriod * 1e-6);
    }
    return WG_OK;
}
