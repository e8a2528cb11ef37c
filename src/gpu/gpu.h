// A Vulkan device with one queue.
#pragma once

#include "core/error.h"

#include <stdatomic.h>
#include <vulkan/vulkan.h>

// What a window needs of the device.
typedef struct gpu_presenting {
    const char *const *instance_extensions;
    uint32_t instance_extension_count;
    int (*can_present)(VkInstance instance, VkPhysicalDevice device, uint32_t queue_family);
} gpu_presenting;

typedef struct gpu_desc {
    const char *device; // an index or part of a name; NULL for the best
    bool debug;
    wg_notes notes;
    const gpu_presenting *presenting; // NULL without a window
} gpu_desc;

typedef struct gpu {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;

    wg_device_info info;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceFeatures features; // those enabled
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize max_allocation;
    uint32_t timestamp_bits;

    PFN_vkCmdPushDescriptorSetKHR push_descriptors;
    PFN_vkSetDebugUtilsObjectNameEXT set_name; // NULL unless debugging

    wg_notes notes;
    atomic_uint validation_messages;
    uint64_t device_bytes; // held now in GPU_MEMORY_DEVICE buffers and in images
    uint64_t allocations;  // made so far
    bool abandoned;        // work that may never end is still running: wait for nothing, free nothing
} gpu;

wg_status gpu_create(const gpu_desc *desc, gpu **created, wg_error *error);
void gpu_destroy(gpu *gpu);

wg_status gpu_list(void (*visit)(void *user, const wg_device_info *device), void *user, wg_error *error);

// Waits for all submitted work, before something that it uses is destroyed. A lost device counts as idle.
void gpu_wait_idle(const gpu *gpu);

// Fails if the validation layer has reported anything.
wg_status gpu_check_validation(const gpu *gpu, wg_error *error);

// Names an object in validation messages and debuggers.
void gpu_label(const gpu *gpu, VkObjectType type, uint64_t handle, const char *label);

static inline bool gpu_is_software(const gpu *gpu) {
    return gpu->info.kind == WG_DEVICE_SOFTWARE;
}

void gpu_explain_result(VkResult result, const char *action, wg_error *error);

// Turns a failure into "cannot ACTION: cause and advice".
static inline wg_status gpu_check(VkResult result, const char *action, wg_error *error) {
    if (result >= VK_SUCCESS)
        return WG_OK;
    gpu_explain_result(result, action, error);
    return WG_SYSTEM_ERROR;
}
