// The Vulkan instance, and its validation layer. Private to this folder.
#pragma once

#include "gpu/device.h"

// Fills `instance`, `messenger` and `set_name`.
wg_status gpu_instance_create(gpu *gpu, const gpu_desc *desc, wg_error *error);
void gpu_instance_destroy(gpu *gpu);

bool gpu_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name);
