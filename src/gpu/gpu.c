#include "gpu/gpu.h"

#include "gpu/adapter.h"
#include "gpu/disk_cache.h"
#include "gpu/instance.h"

#include <stdlib.h>

static void read_properties(gpu *gpu, const gpu_adapter *adapter) {
    gpu->physical = adapter->handle;
    gpu->info = adapter->info;
    gpu->queue_family = adapter->queue_family;
    gpu->timestamp_bits = adapter->timestamp_bits;

    VkPhysicalDeviceVulkan11Properties v11 = {.sType =
                                                  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &v11};
    vkGetPhysicalDeviceProperties2(gpu->physical, &properties);
    gpu->limits = properties.properties.limits;
    gpu->max_allocation = v11.maxMemoryAllocationSize;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
}

// Robust access keeps a user's kernel inside its buffers. The rest let it use what the device has.
static VkPhysicalDeviceFeatures choose_features(const VkPhysicalDeviceFeatures *available) {
    return (VkPhysicalDeviceFeatures){
        .robustBufferAccess = available->robustBufferAccess,
        .shaderInt64 = available->shaderInt64,
        .shaderFloat64 = available->shaderFloat64,
        .shaderStorageImageExtendedFormats = available->shaderStorageImageExtendedFormats,
        .shaderStorageImageReadWithoutFormat = available->shaderStorageImageReadWithoutFormat,
        .shaderStorageImageWriteWithoutFormat = available->shaderStorageImageWriteWithoutFormat,
    };
}

static wg_status create_device(gpu *gpu, const gpu_adapter *adapter, bool presenting, wg_error *error) {
    VkPhysicalDeviceShaderClockFeaturesKHR clock = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR};
    VkPhysicalDeviceVulkan12Features has12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = adapter->has_clock_extension ? &clock : NULL};
    VkPhysicalDeviceFeatures2 has = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &has12};
    vkGetPhysicalDeviceFeatures2(gpu->physical, &has);
    gpu->features = choose_features(&has.features);
    gpu->has_float64 = gpu->features.shaderFloat64;
    gpu->has_clock = clock.shaderDeviceClock;
    VkPhysicalDeviceVulkan13Features v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = gpu->has_clock ? &clock : NULL,
        .dynamicRendering = VK_TRUE,
        .synchronization2 = VK_TRUE,
        .maintenance4 = VK_TRUE,
        .robustImageAccess = VK_TRUE,
    };
    const VkPhysicalDeviceVulkan12Features v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &v13,
        .shaderBufferInt64Atomics = gpu->info.has_atomics64,
        .scalarBlockLayout = has12.scalarBlockLayout,
    };

    const char *extensions[3] = {0};
    uint32_t extension_count = 0;
    if (presenting)
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (gpu->has_clock)
        extensions[extension_count++] = VK_KHR_SHADER_CLOCK_EXTENSION_NAME;
    if (adapter->is_portability_subset)
        extensions[extension_count++] = PORTABILITY_SUBSET_EXTENSION;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = gpu->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &v12,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &gpu->features,
    };
    VkDevice device = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateDevice(gpu->physical, &info, NULL, &device), "open the device", error));
    gpu->device = device;
    vkGetDeviceQueue(device, gpu->queue_family, 0, &gpu->queue);
    return WG_OK;
}

static wg_status open_gpu(gpu *gpu, const gpu_desc *desc, wg_error *error) {
    gpu->notes = desc->notes;
    TRY(gpu_instance_create(gpu, desc, error));
    gpu_adapter adapter;
    TRY(gpu_adapter_choose(gpu, desc, &adapter, error));
    read_properties(gpu, &adapter);
    return create_device(gpu, &adapter, desc->presenting != NULL, error);
}

wg_status gpu_create(const gpu_desc *desc, gpu **created, wg_error *error) {
    *created = calloc(1, sizeof **created);
    if (!*created)
        return fail_memory(error);
    const wg_status status = open_gpu(*created, desc, error);
    if (status != WG_OK) {
        gpu_destroy(*created);
        *created = NULL;
    }
    return status;
}

void gpu_destroy(gpu *gpu) {
    if (!gpu || gpu->abandoned)
        return;
    gpu_wait_idle(gpu);
    vkDestroyDevice(gpu->device, NULL);
    gpu_instance_destroy(gpu);
    disk_cache_close(gpu->disk);
    free(gpu);
}

wg_status gpu_list(void (*visit)(void *user, const wg_device_info *device), void *user, wg_error *error) {
    gpu instance_only = {0};
    wg_status status = gpu_instance_create(&instance_only, &(gpu_desc){0}, error);
    if (status == WG_OK)
        status = gpu_adapter_list(&instance_only, visit, user, error);
    gpu_instance_destroy(&instance_only);
    return status;
}
