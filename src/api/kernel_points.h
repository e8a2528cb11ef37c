// Reading and measuring the points of a surface that a kernel fills.
#pragma once

#include "api/context.h"
#include "scene/model.h"

wg_status kernel_check_resolution(uint32_t resolution, wg_error *error);

// wg_evaluate for a kernel. `notes` may be NULL.
wg_status kernel_read_rows(wg_context *context, const shape *shape, const wg_evaluate_desc *desc,
                           const wg_notes *notes, float *points, wg_error *error);

// For a kernel_measurer, whose `user` is the context.
wg_status kernel_measure(void *context, const shape *shape, const extent_desc *desc, extent *extent,
                         wg_error *error);
