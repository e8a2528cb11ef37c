#include "gpu/memory.h"

#include "core/number.h"

typedef struct action_text {
    char text[160];
} action_text;

static action_text describe_allocation(const char *label, VkDeviceSize size) {
    action_text action;
    const bool is_small = size < 1048576;
    c_snprintf(action.text, sizeof action.text, "allocate %.1f %s for the %s",
               (double)size / (is_small ? 1024 : 1048576), is_small ? "KiB" : "MiB", label);
    return action;
}

static bool find_memory_type(const gpu *gpu, uint32_t allowed, VkMemoryPropertyFlags flags, uint32_t *type) {
    for (*type = 0; *type < gpu->memory.memoryTypeCount; ++*type)
        if ((allowed >> *type & 1U) && (gpu->memory.memoryTypes[*type].propertyFlags & flags) == flags)
            return true;
    return false;
}

static VkResult allocate(gpu *gpu, const VkMemoryRequirements *needs, gpu_memory use,
                         VkDeviceMemory *memory) {
    static const VkMemoryPropertyFlags preferred[] = {
        [GPU_MEMORY_DEVICE] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        [GPU_MEMORY_UPLOAD] = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
        [GPU_MEMORY_READBACK] = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    };
    const VkMemoryPropertyFlags required = preferred[use] & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs->size};
    if (!find_memory_type(gpu, needs->memoryTypeBits, preferred[use], &info.memoryTypeIndex) &&
        !find_memory_type(gpu, needs->memoryTypeBits, required, &info.memoryTypeIndex))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    const VkMemoryHeap *heap =
        &gpu->memory.memoryHeaps[gpu->memory.memoryTypes[info.memoryTypeIndex].heapIndex];
    if (needs->size > MIN(heap->size, gpu->max_allocation))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkDeviceMemory allocated = VK_NULL_HANDLE;
    const VkResult result = vkAllocateMemory(gpu->device, &info, NULL, &allocated);
    if (result == VK_SUCCESS) {
        *memory = allocated;
        gpu->allocations++;
    }
    return result;
}

static wg_status build_buffer(gpu *gpu, const gpu_buffer_desc *desc, gpu_buffer *buffer, wg_error *error) {
    const action_text action = describe_allocation(desc->label, desc->size);
    if (desc->size > gpu->max_allocation)
        return gpu_check(VK_ERROR_OUT_OF_DEVICE_MEMORY, action.text, error);
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = desc->size,
        .usage = desc->usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    VkBuffer handle = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateBuffer(gpu->device, &info, NULL, &handle), action.text, error));
    buffer->handle = handle;
    buffer->size = desc->size;
    gpu_label(gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)handle, desc->label);

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, handle, &needs);
    TRY(gpu_check(allocate(gpu, &needs, desc->memory, &buffer->memory), action.text, error));
    buffer->serial = gpu->allocations;
    TRY(gpu_check(vkBindBufferMemory(gpu->device, handle, buffer->memory, 0), action.text, error));
    if (desc->memory != GPU_MEMORY_DEVICE)
        return gpu_check(vkMapMemory(gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
                         action.text, error);
    buffer->counted_bytes = needs.size;
    gpu->device_bytes += needs.size;
    return WG_OK;
}

wg_status gpu_buffer_create(gpu *gpu, const gpu_buffer_desc *desc, gpu_buffer *buffer, wg_error *error) {
    *buffer = (gpu_buffer){0};
    const wg_status status = build_buffer(gpu, desc, buffer, error);
    if (status != WG_OK)
        gpu_buffer_destroy(gpu, buffer);
    return status;
}

void gpu_buffer_destroy(gpu *gpu, gpu_buffer *buffer) {
    if (buffer->handle && !gpu->abandoned) {
        vkDestroyBuffer(gpu->device, buffer->handle, NULL);
        vkFreeMemory(gpu->device, buffer->memory, NULL);
        gpu->device_bytes -= buffer->counted_bytes;
    }
    *buffer = (gpu_buffer){0};
}

wg_status gpu_buffer_ensure(gpu *gpu, const gpu_buffer_desc *desc, gpu_buffer *buffer, wg_error *error) {
    if (buffer->handle && buffer->size == desc->size)
        return WG_OK;
    if (buffer->handle)
        gpu_wait_idle(gpu);
    gpu_buffer_destroy(gpu, buffer);
    return gpu_buffer_create(gpu, desc, buffer, error);
}

static VkMappedMemoryRange whole_range(const gpu_buffer *buffer) {
    return (VkMappedMemoryRange){
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = buffer->memory, .size = VK_WHOLE_SIZE};
}

wg_status gpu_buffer_flush(const gpu *gpu, const gpu_buffer *buffer, wg_error *error) {
    const VkMappedMemoryRange range = whole_range(buffer);
    return gpu_check(vkFlushMappedMemoryRanges(gpu->device, 1, &range), "send data to the device", error);
}

wg_status gpu_buffer_invalidate(const gpu *gpu, const gpu_buffer *buffer, wg_error *error) {
    const VkMappedMemoryRange range = whole_range(buffer);
    return gpu_check(vkInvalidateMappedMemoryRanges(gpu->device, 1, &range), "read data from the device",
                     error);
}

wg_status gpu_image_create_view(const gpu *gpu, gpu_image *image, wg_error *error) {
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = image->layers ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
        .format = image->format,
        .subresourceRange = {.aspectMask = gpu_image_aspect(image), .levelCount = 1, .layerCount = 1},
    };
    VkImageView view = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateImageView(gpu->device, &info, NULL, &view), "create an image view", error));
    image->view = view;
    return WG_OK;
}

static wg_status build_image(gpu *gpu, const gpu_image_desc *desc, uint32_t layers, gpu_image *image,
                             wg_error *error) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = layers ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = desc->format,
        .extent = {desc->width, desc->height, MAX(layers, 1)},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = desc->usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    VkImage handle = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateImage(gpu->device, &info, NULL, &handle), "create an image", error));
    *image = (gpu_image){.handle = handle,
                         .format = desc->format,
                         .width = desc->width,
                         .height = desc->height,
                         .layers = layers};
    gpu_label(gpu, VK_OBJECT_TYPE_IMAGE, (uint64_t)handle, desc->label);

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, handle, &needs);
    const action_text action = describe_allocation(desc->label, needs.size);
    TRY(gpu_check(allocate(gpu, &needs, GPU_MEMORY_DEVICE, &image->memory), action.text, error));
    image->serial = gpu->allocations;
    image->counted_bytes = needs.size;
    gpu->device_bytes += needs.size;
    TRY(gpu_check(vkBindImageMemory(gpu->device, handle, image->memory, 0), action.text, error));
    return gpu_image_create_view(gpu, image, error);
}

wg_status gpu_image_create(gpu *gpu, const gpu_image_desc *desc, gpu_image *image, wg_error *error) {
    return gpu_volume_create(gpu, desc, 0, image, error);
}

wg_status gpu_volume_create(gpu *gpu, const gpu_image_desc *desc, uint32_t layers, gpu_image *image,
                            wg_error *error) {
    *image = (gpu_image){0};
    const wg_status status = build_image(gpu, desc, layers, image, error);
    if (status != WG_OK)
        gpu_image_destroy(gpu, image);
    return status;
}

void gpu_image_destroy(gpu *gpu, gpu_image *image) {
    if (image->handle && !gpu->abandoned) {
        vkDestroyImageView(gpu->device, image->view, NULL);
        vkDestroyImage(gpu->device, image->handle, NULL);
        vkFreeMemory(gpu->device, image->memory, NULL);
        gpu->device_bytes -= image->counted_bytes;
    }
    *image = (gpu_image){0};
}

wg_status gpu_image_ensure(gpu *gpu, const gpu_image_desc *desc, gpu_image *image, wg_error *error) {
    if (image->width == desc->width && image->height == desc->height && image->format == desc->format)
        return WG_OK;
    if (image->handle)
        gpu_wait_idle(gpu);
    gpu_image_destroy(gpu, image);
    return gpu_image_create(gpu, desc, image, error);
}
