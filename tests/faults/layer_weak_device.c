// A device with the least that Vulkan 1.3 allows, by the specification's table "Required Limits".
#include "layer.h"

#include <string.h>

static void lower_descriptor_limits(VkPhysicalDeviceLimits *limits) {
    limits->maxBoundDescriptorSets = 4;
    limits->maxPerStageDescriptorSamplers = 16;
    limits->maxPerStageDescriptorUniformBuffers = 12;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->maxPerStageDescriptorSampledImages = 16;
    limits->maxPerStageDescriptorStorageImages = 4;
    limits->maxPerStageResources = 128;
    limits->maxDescriptorSetStorageBuffers = 24;
    limits->maxDescriptorSetStorageImages = 24;
    limits->maxFragmentCombinedOutputResources = 4;
    limits->maxUniformBufferRange = 16384;
    limits->maxStorageBufferRange = 1U << 27;
    limits->maxPushConstantsSize = 128;
    limits->minUniformBufferOffsetAlignment = 256;
    limits->minStorageBufferOffsetAlignment = 256;
}

static void lower_limits(VkPhysicalDeviceLimits *limits) {
    lower_descriptor_limits(limits);
    limits->maxImageDimension2D = 4096;
    limits->maxFramebufferWidth = limits->maxFramebufferHeight = 4096;
    limits->maxViewportDimensions[0] = limits->maxViewportDimensions[1] = 4096;
    limits->maxColorAttachments = 4;
    limits->maxMemoryAllocationCount = 4096;
    limits->nonCoherentAtomSize = 256;
    limits->maxVertexInputAttributes = limits->maxVertexInputBindings = 16;
    limits->maxVertexOutputComponents = limits->maxFragmentInputComponents = 64;
    limits->maxDrawIndexedIndexValue = (1U << 24) - 1;
    limits->maxDrawIndirectCount = 1;
    limits->maxComputeSharedMemorySize = 16384;
    limits->maxComputeWorkGroupInvocations = 128;
    for (int axis = 0; axis < 3; axis++) {
        limits->maxComputeWorkGroupCount[axis] = 65535;
        limits->maxComputeWorkGroupSize[axis] = axis < 2 ? 128 : 64;
    }
}

static void weaken_properties(VkPhysicalDeviceProperties *properties) {
    if (faults[MINIMUM_LIMITS])
        lower_limits(&properties->limits);
    if (faults[NO_TIMESTAMPS])
        properties->limits.timestampComputeAndGraphics = VK_FALSE;
    if (faults[DISCRETE])
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    if (faults[OLD_GPU] && strstr(properties->deviceName, "SwiftShader")) {
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
        properties->apiVersion = VK_API_VERSION_1_2;
    }
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties) {
    NEXT(GetPhysicalDeviceProperties)(physical, properties);
    weaken_properties(properties);
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *properties) {
    NEXT(GetPhysicalDeviceProperties2)(physical, properties);
    weaken_properties(&properties->properties);
    VkPhysicalDeviceVulkan11Properties *v11 =
        find_in_chain(properties->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    if (v11 && faults[MINIMUM_LIMITS])
        v11->maxMemoryAllocationSize = 1U << 30;
}

static void GetPhysicalDeviceFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *features) {
    NEXT(GetPhysicalDeviceFeatures)(physical, features);
    if (faults[MINIMUM_LIMITS])
        *features = (VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE};
}

static VkPhysicalDeviceVulkan12Features *find_v12_features(const void *chain) {
    return find_in_chain(chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
}

static void GetPhysicalDeviceFeatures2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *features) {
    NEXT(GetPhysicalDeviceFeatures2)(physical, features);
    GetPhysicalDeviceFeatures(physical, &features->features);
    VkPhysicalDeviceVulkan12Features *v12 = find_v12_features(features->pNext);
    if (v12 && (faults[NO_ATOMICS64] || faults[MINIMUM_LIMITS]))
        v12->shaderBufferInt64Atomics = v12->shaderSharedInt64Atomics = VK_FALSE;
    if (v12 && faults[MINIMUM_LIMITS])
        v12->scalarBlockLayout = VK_FALSE;
}

bool features_are_present(const VkDeviceCreateInfo *info) {
    const VkPhysicalDeviceVulkan12Features *v12 = find_v12_features(info->pNext);
    if (v12 && v12->shaderBufferInt64Atomics && (faults[NO_ATOMICS64] || faults[MINIMUM_LIMITS]))
        return false;
    const VkBool32 *wanted = (const VkBool32 *)info->pEnabledFeatures;
    // The first, robustBufferAccess, is the one that every device has.
    for (size_t k = 1; wanted && k < sizeof(VkPhysicalDeviceFeatures) / sizeof(VkBool32); k++)
        if (wanted[k] && faults[MINIMUM_LIMITS])
            return false;
    return true;
}

static void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                   VkQueueFamilyProperties *families) {
    NEXT(GetPhysicalDeviceQueueFamilyProperties)(physical, count, families);
    for (uint32_t k = 0; families && faults[NO_TIMESTAMPS] && k < *count; k++)
        families[k].timestampValidBits = 0;
}

static void CmdWriteTimestamp2(VkCommandBuffer buffer, VkPipelineStageFlags2 stage, VkQueryPool pool,
                               uint32_t query) {
    if (faults[NO_TIMESTAMPS])
        report("error: a timestamp was written on a queue that has none");
    NEXT(CmdWriteTimestamp2)(buffer, stage, pool, query);
}

const hook weak_device_hooks[] = {HOOK(GetPhysicalDeviceProperties),
                                  HOOK(GetPhysicalDeviceProperties2),
                                  HOOK(GetPhysicalDeviceFeatures),
                                  HOOK(GetPhysicalDeviceFeatures2),
                                  HOOK(GetPhysicalDeviceQueueFamilyProperties),
                                  HOOK(CmdWriteTimestamp2),
                                  {0}};
