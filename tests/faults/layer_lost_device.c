// Losing the device.
#include "layer.h"

#include <string.h>

static VkQueue used_queue;

// A lost device uses nothing any more, so the real one must have finished.
bool device_is_lost(const char *name) {
    const bool counts = !faults[MAIN_CALLS] || strcmp(name, "vkWaitForFences") == 0;
    if (counts && ++so_far.device_uses == faults[LOSE_AT]) {
        report("injected the loss of the device at %s", name);
        if (used_queue)
            NEXT(QueueWaitIdle)(used_queue);
    }
    return faults[LOSE_AT] && so_far.device_uses >= faults[LOSE_AT];
}

static void GetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue) {
    NEXT(GetDeviceQueue)(device, family, index, queue);
    used_queue = *queue;
}

static VkResult QueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *submits, VkFence fence) {
    if (device_is_lost("vkQueueSubmit2"))
        return VK_ERROR_DEVICE_LOST;
    return NEXT(QueueSubmit2)(queue, count, submits, fence);
}

static VkResult WaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                              uint64_t timeout) {
    if (device_is_lost("vkWaitForFences"))
        return VK_ERROR_DEVICE_LOST;
    return NEXT(WaitForFences)(device, count, fences, all, timeout);
}

static VkResult DeviceWaitIdle(VkDevice device) {
    return device_is_lost("vkDeviceWaitIdle") ? VK_ERROR_DEVICE_LOST : NEXT(DeviceWaitIdle)(device);
}

static VkResult GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                    size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
    if (device_is_lost("vkGetQueryPoolResults"))
        return VK_ERROR_DEVICE_LOST;
    return NEXT(GetQueryPoolResults)(device, pool, first, count, size, data, stride, flags);
}

const hook lost_device_hooks[] = {HOOK(GetDeviceQueue), HOOK(QueueSubmit2),        HOOK(WaitForFences),
                                  HOOK(DeviceWaitIdle), HOOK(GetQueryPoolResults), {0}};
