// One run of a user's kernel, from the caller's memory and back to it.
#pragma once

#include "gpu/gpu.h"

// As wg_kernel_run, with structs of our own size.
wg_status kernel_run(gpu *gpu, const wg_kernel *kernel, const wg_run_desc *desc, wg_run_result *result,
                     wg_error *error);
