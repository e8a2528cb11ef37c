// A Vulkan device with one queue.
#pragma once

#include "gpu/result.h"

#include <stdatomic.h>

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
    bool has_float64; // shaders may use doubles
    bool has_clock;   // shaders may read the clock that timestamps come from

    PFN_vkSetDebugUtilsObjectNameEXT set_name; // NULL unless debugging

    struct disk_cache *disk; // of compiled shaders; NULL unless the program has given it one

    wg_notes notes;
    atomic_uint validation_messages;
    uint64_t device_bytes; // held now in GPU_MEMORY_DEVICE buffers and in images
    uint64_t allocations;  // made so far
    bool abandoned;        // work that may never end is still running: wait for nothing, free nothing
} gpu;

// Waits for all submitted work, before something that it uses is destroyed. A lost device counts as idle.
void gpu_wait_idle(const gpu *gpu);

// Fails if the validation layer has reported anything.
wg_status gpu_check_validation(const gpu *gpu, wg_error *error);

// Names an object in validation messages and debuggers.
void gpu_label(const gpu *gpu, VkObjectType type, uint64_t handle, const char *label);

static inline bool gpu_is_software(const gpu *gpu) {
    return gpu->info.kind == WG_DEVICE_SOFTWARE;
}
