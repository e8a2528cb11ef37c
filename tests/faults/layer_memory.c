// Memory that is truly not coherent: the program maps a copy, which only a flush or an invalidation brings in
// step with what the device sees.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    struct allocation *next;
    VkDeviceMemory handle;
    VkDeviceSize size;
    char *real, *shadow; // both from the allocation's start, while it is mapped
} allocation;

static allocation *allocations;

static allocation **find_link(VkDeviceMemory handle) {
    allocation **link = &allocations;
    while (*link && (*link)->handle != handle)
        link = &(*link)->next;
    return link;
}

static void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                              VkPhysicalDeviceMemoryProperties *properties) {
    NEXT(GetPhysicalDeviceMemoryProperties)(physical, properties);
    for (uint32_t k = 0; faults[NON_COHERENT] && k < properties->memoryTypeCount; k++)
        properties->memoryTypes[k].propertyFlags &=
            ~(VkMemoryPropertyFlags)VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
}

// Lavapipe's fresh memory is often zero, which a GPU's need not be.
static void fill_with_rubbish(VkDevice device, VkDeviceMemory memory, VkDeviceSize size) {
    void *bytes = NULL;
    if (NEXT(MapMemory)(device, memory, 0, VK_WHOLE_SIZE, 0, &bytes) != VK_SUCCESS)
        return;
    memset(bytes, 0x5A, size);
    NEXT(UnmapMemory)(device, memory);
}

static VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    allocation *added = creation_fails("vkAllocateMemory") ? NULL : malloc(sizeof *added);
    const VkResult result =
        added ? NEXT(AllocateMemory)(device, info, allocator, memory) : VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (result != VK_SUCCESS) {
        free(added);
        return result;
    }
    *added = (allocation){.next = allocations, .handle = *memory, .size = info->allocationSize};
    allocations = added;
    count_object("DeviceMemory", 1);
    if (faults[NON_COHERENT])
        fill_with_rubbish(device, *memory, added->size);
    return VK_SUCCESS;
}

static void FreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator) {
    allocation **link = find_link(memory);
    allocation *freed = *link;
    if (freed) {
        *link = freed->next;
        free(freed->shadow);
        free(freed);
        count_object("DeviceMemory", -1);
    }
    NEXT(FreeMemory)(device, memory, allocator);
}

static VkResult MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                          VkMemoryMapFlags flags, void **mapped) {
    allocation *found = *find_link(memory);
    if (!found || creation_fails("vkMapMemory"))
        return VK_ERROR_MEMORY_MAP_FAILED;
    if (!faults[NON_COHERENT])
        return NEXT(MapMemory)(device, memory, offset, size, flags, mapped);
    free(found->shadow);
    found->shadow = malloc(found->size);
    if (!found->shadow)
        return VK_ERROR_MEMORY_MAP_FAILED;
    memset(found->shadow, 0xC3, found->size);
    *mapped = found->shadow + offset;
    return NEXT(MapMemory)(device, memory, 0, VK_WHOLE_SIZE, flags, (void **)&found->real);
}

static void copy_ranges(uint32_t count, const VkMappedMemoryRange *ranges, bool to_device) {
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const allocation *found = *find_link(range->memory);
        if (!found || !found->shadow)
            continue;
        char *real = found->real + range->offset;
        char *shadow = found->shadow + range->offset;
        memcpy(to_device ? real : shadow, to_device ? shadow : real,
               range->size == VK_WHOLE_SIZE ? found->size - range->offset : range->size);
    }
}

static VkResult FlushMappedMemoryRanges(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges) {
    if (!faults[IGNORE_FLUSH])
        copy_ranges(count, ranges, true);
    return NEXT(FlushMappedMemoryRanges)(device, count, ranges);
}

static VkResult InvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                             const VkMappedMemoryRange *ranges) {
    if (!faults[IGNORE_INVALIDATE])
        copy_ranges(count, ranges, false);
    return NEXT(InvalidateMappedMemoryRanges)(device, count, ranges);
}

const hook memory_hooks[] = {HOOK(GetPhysicalDeviceMemoryProperties),
                             HOOK(AllocateMemory),
                             HOOK(FreeMemory),
                             HOOK(MapMemory),
                             HOOK(FlushMappedMemoryRanges),
                             HOOK(InvalidateMappedMemoryRanges),
                             {0}};
