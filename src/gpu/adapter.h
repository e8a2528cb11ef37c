// The instance, and choosing among its physical devices. Private to this folder.
#pragma once

#include "gpu/gpu.h"

typedef struct gpu_adapter {
    VkPhysicalDevice handle;
    wg_device_info info;
    uint32_t queue_family;
    uint32_t timestamp_bits;
    bool is_portability_subset;
} gpu_adapter;

// Fills `instance`, `messenger` and `set_name`.
wg_status gpu_instance_create(gpu *gpu, const gpu_desc *desc, wg_error *error);
void gpu_instance_destroy(gpu *gpu);

wg_status gpu_adapter_choose(const gpu *gpu, const gpu_desc *desc, gpu_adapter *chosen, wg_error *error);

bool gpu_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name);

// Its header is one of the beta ones.
#define PORTABILITY_SUBSET_EXTENSION "VK_KHR_portability_subset"
