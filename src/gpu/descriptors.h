// Descriptor sets, each written once and then found again by what it holds.
#pragma once

#include "core/list.h"
#include "gpu/memory.h"
#include "gpu/pipeline.h"

// What one binding holds. A binding left zeroed is skipped, so the shader must not use it.
typedef struct gpu_binding {
    const gpu_buffer *buffer;
    VkDeviceSize offset, size; // size 0: to the end
    const gpu_image *image;
    VkSampler sampler; // it must outlast its use with the other bindings, as only its handle identifies it
} gpu_binding;

typedef struct kept_set {
    uint64_t key;
    VkDescriptorSet handle;
} kept_set;

// The sets of one command buffer. Start from {0}.
typedef struct gpu_descriptors {
    LIST(VkDescriptorPool) pools;
    size_t pool;                          // the one that is being filled
    uint32_t pool_sets, pool_descriptors; // taken from it so far
    kept_set *table;                      // a hash table with linear probing
    size_t kept;                          // sets in it
} gpu_descriptors;

// The set that holds one gpu_binding for each entry of the pipeline's layout.
VkResult descriptors_find(gpu_descriptors *descriptors, const gpu *gpu, const gpu_pipeline *pipeline,
                          const gpu_binding *bindings, VkDescriptorSet *set);

// Drops the sets once there are many, since some hold what has been destroyed. None may be in use.
void descriptors_trim(gpu_descriptors *descriptors, const gpu *gpu);

void descriptors_destroy(gpu_descriptors *descriptors, const gpu *gpu);
