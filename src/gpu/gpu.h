// Opening and listing devices.
#pragma once

#include "gpu/device.h"

wg_status gpu_create(const gpu_desc *desc, gpu **created, wg_error *error);
void gpu_destroy(gpu *gpu);

wg_status gpu_list(void (*visit)(void *user, const wg_device_info *device), void *user, wg_error *error);

// Lavapipe ends all of a thread's loops after this many trips, without a word.
enum { SOFTWARE_TRIPS = 65535 };
