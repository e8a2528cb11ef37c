// Loading a user's kernel, and making variants of it with other settings.
#pragma once

#include "kernel/compiled.h"

// A failure leaves NULL.
wg_status kernel_load(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error);

// The same, but only the compiler hears of the settings, which need not be this kernel's.
wg_status kernel_load_unset(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error);

// A kernel of its own, with further settings on top of those that `base` has.
wg_status kernel_derive(const wg_kernel *base, const wg_setting *settings, size_t count,
                        const wg_notes *notes, wg_kernel **kernel, wg_error *error);

void kernel_destroy(wg_kernel *kernel);
