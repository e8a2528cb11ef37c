// Buffers and images, each with its own allocation. Destroying one that is zeroed does nothing, and a
// failed create leaves it zeroed.
#pragma once

#include "gpu/gpu.h"

typedef enum gpu_memory {
    GPU_MEMORY_DEVICE,  // for the GPU alone
    GPU_MEMORY_UPLOAD,  // mapped; the host writes, then calls gpu_buffer_flush
    GPU_MEMORY_READBACK // mapped and cached; the host calls gpu_buffer_invalidate, then reads
} gpu_memory;

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    VkDeviceSize counted_bytes;
    uint64_t serial; // unlike a handle, never used again
    void *mapped;
} gpu_buffer;

typedef struct gpu_buffer_desc {
    const char *label; // reads well after "the", as in "the points"
    VkDeviceSize size;
    VkBufferUsageFlags usage; // copying to and from it is always allowed
    gpu_memory memory;
} gpu_buffer_desc;

wg_status gpu_buffer_create(gpu *gpu, const gpu_buffer_desc *desc, gpu_buffer *buffer, wg_error *error);
void gpu_buffer_destroy(gpu *gpu, gpu_buffer *buffer);

// Keeps the buffer if it has this size. If not, waits for the device and makes it anew.
wg_status gpu_buffer_ensure(gpu *gpu, const gpu_buffer_desc *desc, gpu_buffer *buffer, wg_error *error);

wg_status gpu_buffer_flush(const gpu *gpu, const gpu_buffer *buffer, wg_error *error);
wg_status gpu_buffer_invalidate(const gpu *gpu, const gpu_buffer *buffer, wg_error *error);

typedef struct gpu_image {
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
    VkDeviceSize counted_bytes;
    uint64_t serial; // as a buffer's; 0 if something else owns the image
    VkFormat format;
    uint32_t width, height;
    uint32_t layers; // of a 3D image; otherwise 0
} gpu_image;

typedef struct gpu_image_desc {
    const char *label;
    uint32_t width, height;
    VkFormat format;
    VkImageUsageFlags usage; // copying to and from it is always allowed
} gpu_image_desc;

wg_status gpu_image_create(gpu *gpu, const gpu_image_desc *desc, gpu_image *image, wg_error *error);
// A 3D image; or with 0 layers, a 2D one.
wg_status gpu_volume_create(gpu *gpu, const gpu_image_desc *desc, uint32_t layers, gpu_image *image,
                            wg_error *error);
void gpu_image_destroy(gpu *gpu, gpu_image *image);

// For an image that something else owns, such as a swapchain: fills `view` from `handle` and `format`.
wg_status gpu_image_create_view(const gpu *gpu, gpu_image *image, wg_error *error);

// Keeps the image if it has this size and format. If not, waits for the device and makes it anew.
wg_status gpu_image_ensure(gpu *gpu, const gpu_image_desc *desc, gpu_image *image, wg_error *error);

#define GPU_DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

static inline VkImageAspectFlags gpu_image_aspect(const gpu_image *image) {
    return image->format == GPU_DEPTH_FORMAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}
