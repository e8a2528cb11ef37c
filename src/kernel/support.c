#include "kernel/support.h"

#include "core/number.h"
#include "gpu/pipeline.h"

#include <inttypes.h>
#include <string.h>

bool support_has_scalar_layout(const gpu *gpu) {
    VkPhysicalDeviceVulkan12Features v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &v12};
    vkGetPhysicalDeviceFeatures2(gpu->physical, &features);
    return v12.scalarBlockLayout;
}

// SPIR-V's subgroup capabilities and Vulkan's feature bits are in the same order.
static bool has_subgroup_operation(const gpu *gpu, uint32_t capability) {
    VkPhysicalDeviceVulkan11Properties v11 = {.sType =
                                                  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &v11};
    vkGetPhysicalDeviceProperties2(gpu->physical, &properties);
    return v11.subgroupSupportedOperations >> (capability - SpvCapabilityGroupNonUniform) & 1U;
}

static bool has_capability(const gpu *gpu, uint32_t capability) {
    if (capability >= SpvCapabilityGroupNonUniform && capability <= SpvCapabilityGroupNonUniformQuad)
        return !gpu || has_subgroup_operation(gpu, capability);
    switch (capability) {
    case SpvCapabilityFloat64:
        return !gpu || gpu->features.shaderFloat64;
    case SpvCapabilityInt64:
        return !gpu || gpu->features.shaderInt64;
    case SpvCapabilityInt64Atomics:
        return !gpu || gpu->info.has_atomics64;
    case SpvCapabilityStorageImageReadWithoutFormat:
        return !gpu || gpu->features.shaderStorageImageReadWithoutFormat;
    case SpvCapabilityStorageImageWriteWithoutFormat:
        return !gpu || gpu->features.shaderStorageImageWriteWithoutFormat;
    case SpvCapabilityShaderClockKHR: // for the guard alone
        return gpu && gpu->has_clock;
    case SpvCapabilityMatrix:
    case SpvCapabilityShader:
    case SpvCapabilityImageQuery:
    case SpvCapabilityDerivativeControl:
    case SpvCapabilityStorageImageExtendedFormats:
    case SpvCapabilitySampled1D: // Every device has these four. Reflection refuses the resource, by its name.
    case SpvCapabilityImage1D:
    case SpvCapabilitySampledBuffer:
    case SpvCapabilityImageBuffer:
        return true;
    default:
        return false;
    }
}

static wg_status fail_capability(const gpu *gpu, uint32_t capability, wg_error *error) {
    text name = {0};
    spirv_add_capability_name(&name, capability);
    error_set(error, WG_BAD_INPUT, "the kernel needs the SPIR-V capability %s, which %s does not support",
              text_string(&name), gpu ? gpu->info.name : "Wavegrid");
    text_free(&name);
    return WG_BAD_INPUT;
}

static bool has_extension(const gpu *gpu, const char *name) {
    return (gpu && strcmp(name, "SPV_KHR_shader_clock") == 0) ||
           strcmp(name, "SPV_KHR_storage_buffer_storage_class") == 0 ||
           strcmp(name, "SPV_KHR_non_semantic_info") == 0;
}

wg_status support_check_module(const spirv *module, const gpu *gpu, wg_error *error) {
    SPIRV_EACH(it, module) {
        if (it->op == SpvOpCapability && !has_capability(gpu, it->words[1]))
            return fail_capability(gpu, it->words[1], error);
        if (it->op == SpvOpExtension && !has_extension(gpu, (const char *)&it->words[1]))
            return fail_input(error, "the kernel needs the extension %s, which Wavegrid does not support",
                              (const char *)&it->words[1]);
    }
    return WG_OK;
}

static wg_status check_limit(const char *what, uint64_t wanted, uint64_t limit, const char *limit_name,
                             wg_error *error) {
    if (wanted <= limit)
        return WG_OK;
    return fail_input(error, "%s is %" PRIu64 ", past the device's limit of %" PRIu64 " (%s)", what, wanted,
                      limit, limit_name);
}

static wg_status check_axes(const char *what, const uint32_t wanted[3], const uint32_t limits[3],
                            const char *limit_name, wg_error *error) {
    for (size_t axis = 0; axis < 3; axis++) {
        char along[64];
        c_snprintf(along, sizeof along, "%s along %c", what, "xyz"[axis]);
        TRY(check_limit(along, wanted[axis], limits[axis], limit_name, error));
    }
    return WG_OK;
}

static wg_status check_resources(const shader_interface *interface, const VkPhysicalDeviceLimits *limits,
                                 wg_error *error) {
    size_t counts[RESOURCE_SAMPLER + 1] = {0};
    for (size_t k = 0; k < interface->resource_count; k++) {
        const shader_resource *resource = &interface->resources[k];
        counts[resource->kind]++;
        if (resource->kind == RESOURCE_UNIFORMS)
            TRY(check_limit("the size in bytes of a uniform block", resource->size,
                            limits->maxUniformBufferRange, "maxUniformBufferRange", error));
        if (resource->kind == RESOURCE_PUSH_CONSTANTS && resource->size > GPU_PUSH_BYTES)
            return fail_input(error,
                              "the push constants take %zu bytes, past the limit of %d; use a uniform block",
                              resource->size, GPU_PUSH_BYTES);
    }
    TRY(check_limit("the number of uniform blocks", counts[RESOURCE_UNIFORMS],
                    limits->maxPerStageDescriptorUniformBuffers, "maxPerStageDescriptorUniformBuffers",
                    error));
    TRY(check_limit("the number of samplers",
                    counts[RESOURCE_SAMPLER] + counts[RESOURCE_TEXTURE_WITH_SAMPLER],
                    limits->maxPerStageDescriptorSamplers, "maxPerStageDescriptorSamplers", error));
    TRY(check_limit("the number of textures",
                    counts[RESOURCE_TEXTURE] + counts[RESOURCE_TEXTURE_WITH_SAMPLER],
                    limits->maxPerStageDescriptorSampledImages, "maxPerStageDescriptorSampledImages", error));
    TRY(check_limit("the number of storage images", counts[RESOURCE_STORAGE_IMAGE],
                    limits->maxPerStageDescriptorStorageImages, "maxPerStageDescriptorStorageImages", error));
    return check_limit("the number of buffers, with one for Wavegrid's checks,", counts[RESOURCE_STORAGE] + 1,
                       limits->maxPerStageDescriptorStorageBuffers, "maxPerStageDescriptorStorageBuffers",
                       error);
}

wg_status support_check_interface(const shader_interface *interface, const gpu *gpu, wg_error *error) {
    const VkPhysicalDeviceLimits *limits = &gpu->limits;
    const uint32_t *size = interface->group_size;
    TRY(check_axes("the group size", size, limits->maxComputeWorkGroupSize, "maxComputeWorkGroupSize",
                   error));
    TRY(check_limit("the group size, in threads,", (uint64_t)size[0] * size[1] * size[2],
                    limits->maxComputeWorkGroupInvocations, "maxComputeWorkGroupInvocations", error));
    TRY(check_limit("the shared memory, in bytes,", interface->shared_bytes,
                    limits->maxComputeSharedMemorySize, "maxComputeSharedMemorySize", error));
    return check_resources(interface, limits, error);
}

wg_status support_check_groups(const uint32_t groups[3], const gpu *gpu, wg_error *error) {
    return check_axes("the group count", groups, gpu->limits.maxComputeWorkGroupCount,
                      "maxComputeWorkGroupCount", error);
}
