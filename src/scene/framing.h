// Measuring a model's objects, and putting one box around them all.
#pragma once

#include "scene/model.h"

// Measures an object whose points only a device can give.
typedef struct kernel_measurer {
    wg_status (*measure)(void *user, const shape *shape, const extent_desc *desc, extent *extent,
                         wg_error *error);
    void *user;
} kernel_measurer;

// Finds the measurements that the cache has, which keeps them from being trimmed.
void model_recall_extents(model *model);

// Fills the model's box, and each shape's extent and span of colours.
wg_status model_frame(model *model, const kernel_measurer *kernels, wg_error *error);

// In the proportions of a framed model's pictures.
static inline double shape_cube_edge(const shape *shape, const box *box) {
    return extent_cube_edge(shape->extent, &shape->surface, box->scale);
}
