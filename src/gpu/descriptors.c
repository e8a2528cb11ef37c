#include "gpu/descriptors.h"

#include "core/number.h"

// A pool has POOL_DESCRIPTORS of each type, so it cannot run out before that many of all types are taken.
enum { POOL_SETS = 64, POOL_DESCRIPTORS = 256 };

// The sets that outlast a submission. The table has room for more, which last until its end.
enum { MOST_KEPT_SETS = 2048, TABLE_SLOTS = 4 * MOST_KEPT_SETS };

// Pipelines with equal layouts share their sets. A driver reuses handles, so serial numbers stand for them.
static uint64_t key_of(const gpu_pipeline *pipeline, const gpu_binding *bindings) {
    uint64_t key = hash64(pipeline->stages);
    for (uint32_t k = 0; k < pipeline->bindings.count; k++) {
        const gpu_binding *binding = &bindings[k];
        const uint64_t serial = binding->buffer  ? binding->buffer->serial
                                : binding->image ? binding->image->serial
                                                 : 0;
        const uint64_t parts[] = {pipeline->bindings.types[k], serial, binding->offset, binding->size,
                                  (uint64_t)binding->sampler};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            key = hash64(key ^ parts[part]);
    }
    return key;
}

static VkResult add_pool(gpu_descriptors *descriptors, const gpu *gpu) {
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, POOL_DESCRIPTORS},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, POOL_DESCRIPTORS},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, POOL_DESCRIPTORS},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, POOL_DESCRIPTORS},
        {VK_DESCRIPTOR_TYPE_SAMPLER, POOL_DESCRIPTORS},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, POOL_DESCRIPTORS},
    };
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = POOL_SETS,
                                             .poolSizeCount = COUNT_OF(sizes),
                                             .pPoolSizes = sizes};
    if (!LIST_RESERVE(descriptors->pools, 1))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkDescriptorPool pool = VK_NULL_HANDLE;
    const VkResult result = vkCreateDescriptorPool(gpu->device, &info, NULL, &pool);
    if (result == VK_SUCCESS)
        LIST_ADD(descriptors->pools, pool);
    return result;
}

static VkResult allocate_set(gpu_descriptors *descriptors, const gpu *gpu, const gpu_pipeline *pipeline,
                             VkDescriptorSet *set) {
    if (descriptors->pool_sets == POOL_SETS ||
        descriptors->pool_descriptors + pipeline->bindings.count > POOL_DESCRIPTORS) {
        descriptors->pool++;
        descriptors->pool_sets = descriptors->pool_descriptors = 0;
    }
    const VkResult result =
        descriptors->pool < descriptors->pools.count ? VK_SUCCESS : add_pool(descriptors, gpu);
    if (result != VK_SUCCESS)
        return result;
    descriptors->pool_sets++;
    descriptors->pool_descriptors += pipeline->bindings.count;
    const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = descriptors->pools.items[descriptors->pool],
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &pipeline->set_layout};
    return vkAllocateDescriptorSets(gpu->device, &info, set);
}

static void write_set(const gpu *gpu, const gpu_layout *layout, const gpu_binding *bindings,
                      VkDescriptorSet set) {
    VkWriteDescriptorSet writes[GPU_MAX_BINDINGS];
    VkDescriptorBufferInfo buffers[GPU_MAX_BINDINGS];
    VkDescriptorImageInfo images[GPU_MAX_BINDINGS];
    uint32_t count = 0;
    for (uint32_t k = 0; k < layout->count; k++) {
        const gpu_binding *binding = &bindings[k];
        if (binding->buffer)
            buffers[k] = (VkDescriptorBufferInfo){binding->buffer->handle, binding->offset,
                                                  binding->size ? binding->size : VK_WHOLE_SIZE};
        else if (binding->image || binding->sampler)
            images[k] = (VkDescriptorImageInfo){binding->sampler,
                                                binding->image ? binding->image->view : VK_NULL_HANDLE,
                                                VK_IMAGE_LAYOUT_GENERAL};
        else
            continue;
        writes[count++] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = k,
            .descriptorCount = 1,
            .descriptorType = layout->types[k],
            .pImageInfo = binding->buffer ? NULL : &images[k],
            .pBufferInfo = binding->buffer ? &buffers[k] : NULL,
        };
    }
    vkUpdateDescriptorSets(gpu->device, count, writes, 0, NULL);
}

// The slot with this key, or the empty one where it belongs.
static kept_set *find_slot(kept_set *table, uint64_t key) {
    size_t index = key % TABLE_SLOTS;
    while (table[index].handle && table[index].key != key)
        index = (index + 1) % TABLE_SLOTS;
    return &table[index];
}

VkResult descriptors_find(gpu_descriptors *descriptors, const gpu *gpu, const gpu_pipeline *pipeline,
                          const gpu_binding *bindings, VkDescriptorSet *set) {
    if (!descriptors->table)
        descriptors->table = calloc(TABLE_SLOTS, sizeof *descriptors->table);
    if (!descriptors->table)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const uint64_t key = key_of(pipeline, bindings);
    kept_set *slot = find_slot(descriptors->table, key);
    *set = slot->handle;
    if (*set)
        return VK_SUCCESS;
    const VkResult result = allocate_set(descriptors, gpu, pipeline, set);
    if (result != VK_SUCCESS)
        return result;
    write_set(gpu, &pipeline->bindings, bindings, *set);
    if (descriptors->kept < TABLE_SLOTS * 3 / 4) {
        *slot = (kept_set){key, *set};
        descriptors->kept++;
    }
    return VK_SUCCESS;
}

void descriptors_trim(gpu_descriptors *descriptors, const gpu *gpu) {
    descriptors->pools.failed = false; // memory may have been freed since
    if (descriptors->kept <= MOST_KEPT_SETS)
        return;
    for (size_t k = 0; k < descriptors->pools.count; k++)
        (void)vkResetDescriptorPool(gpu->device, descriptors->pools.items[k], 0); // it has no way to fail
    memset(descriptors->table, 0, TABLE_SLOTS * sizeof *descriptors->table);
    descriptors->kept = descriptors->pool = 0;
    descriptors->pool_sets = descriptors->pool_descriptors = 0;
}

void descriptors_destroy(gpu_descriptors *descriptors, const gpu *gpu) {
    for (size_t k = 0; k < descriptors->pools.count; k++)
        vkDestroyDescriptorPool(gpu->device, descriptors->pools.items[k], NULL);
    free(descriptors->pools.items);
    free(descriptors->table);
    *descriptors = (gpu_descriptors){0};
}
