// Finding what the page was given along with its scene.
#pragma once

#include "web/handover.h"

typedef struct attachments {
    char *bytes; // one after another
    size_t size;
} attachments;

// NULL unless the shape is a kernel's. The page keeps its still where the program keeps the compiled kernel.
static inline const still *shape_still(const shape *shape) {
    return (const still *)shape->kernel;
}

static inline const float *still_points(const still *still) {
    return (const float *)(still + 1);
}

static inline const uint32_t *still_paint(const still *still) {
    return (const uint32_t *)(still_points(still) + (size_t)3 * still->head.columns * still->head.rows);
}

// Has the model take its data and its kernels' results from them.
void attachments_serve(attachments *all, model *model);

// Gives the extent that a still had in the program.
extern const kernel_measurer still_measurer;
