#include "gpu/device.h"

void gpu_wait_idle(const gpu *gpu) {
    // If this fails the device is lost, which the next submission reports.
    if (gpu->device && !gpu->abandoned)
        (void)vkDeviceWaitIdle(gpu->device);
}

wg_status gpu_check_validation(const gpu *gpu, wg_error *error) {
    const unsigned count = gpu->validation_messages;
    if (count == 0)
        return WG_OK;
    return fail_system(error, "the Vulkan validation layer reported %u problem%s", count,
                       count == 1 ? "" : "s");
}

void gpu_label(const gpu *gpu, VkObjectType type, uint64_t handle, const char *label) {
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = label,
    };
    // A missing label harms nothing.
    if (gpu->set_name && label)
        (void)gpu->set_name(gpu->device, &info);
}
