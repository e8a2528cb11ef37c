// Finding what the page was given along with its scene.
#pragma once

#include "web/handover.h"

typedef struct attachments {
    char *bytes; // one after another
    size_t size;
} attachments;

// NULL if there is none for the shape.
const attachment *attachments_find_still(const attachments *all, const shape *shape);

static inline const float *still_points(const attachment *still) {
    return (const float *)(still + 1);
}

// What a model needs in place of files and a device.
data_reader attachments_reader(attachments *all);
kernel_measurer attachments_measurer(attachments *all);
