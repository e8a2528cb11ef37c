// Vulkan's results as errors.
#pragma once

#include "core/error.h"

#include <vulkan/vulkan.h>

void gpu_explain_result(VkResult result, const char *action, wg_error *error);

// Turns a failure into "cannot ACTION: cause and advice".
static inline wg_status gpu_check(VkResult result, const char *action, wg_error *error) {
    if (result >= VK_SUCCESS)
        return WG_OK;
    gpu_explain_result(result, action, error);
    return WG_SYSTEM_ERROR;
}
