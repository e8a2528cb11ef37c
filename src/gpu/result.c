#include "gpu/result.h"

static const char *describe_result(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of memory. Close other programs, or lower the resolution or the picture's size.";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of device memory. Close other programs that use the GPU, or lower the resolution or the "
               "picture's size.";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost (the driver reset it, or it was removed). Run again, with less work if "
               "it repeats.";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no working Vulkan driver was found. Install your GPU's driver, or Mesa's software one "
               "(Debian and Ubuntu: mesa-vulkan-drivers).";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "the driver could not initialise it.";
    case VK_ERROR_MEMORY_MAP_FAILED:
        return "its memory could not be mapped; lower the resolution or the picture's size.";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the driver lacks a feature that Wavegrid needs. Update it, or choose another device.";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window was lost.";
    default:
        return NULL;
    }
}

void gpu_explain_result(VkResult result, const char *action, wg_error *error) {
    const char *cause = describe_result(result);
    if (cause)
        error_set(error, WG_SYSTEM_ERROR, "cannot %s: %s", action, cause);
    else
        error_set(error, WG_SYSTEM_ERROR, "cannot %s: the driver gave Vulkan error %d", action, (int)result);
}
