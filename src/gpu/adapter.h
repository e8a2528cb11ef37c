// Choosing among the physical devices. Private to this folder.
#pragma once

#include "gpu/device.h"

typedef struct gpu_adapter {
    VkPhysicalDevice handle;
    wg_device_info info;
    uint32_t queue_family;
    uint32_t timestamp_bits;
    bool is_portability_subset;
    bool has_clock_extension;
} gpu_adapter;

wg_status gpu_adapter_choose(const gpu *gpu, const gpu_desc *desc, gpu_adapter *chosen, wg_error *error);

wg_status gpu_adapter_list(const gpu *gpu, void (*visit)(void *user, const wg_device_info *device),
                           void *user, wg_error *error);

// Its header is one of the beta ones.
#define PORTABILITY_SUBSET_EXTENSION "VK_KHR_portability_subset"
