#include "lesson.h"

enum { MAX_FORMATS = 256 };

// ---- Making the images ----

static VkSemaphore create_semaphore(const gpu *gpu) {
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore;
    CHECK(vkCreateSemaphore(gpu->device, &info, NULL, &semaphore));
    return semaphore;
}

screen screen_create(const gpu *gpu, GLFWwindow *window) {
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, gpu->surface, &count, formats));
    for (uint32_t k = 0; k < count; k++)
        if (formats[k].format == VK_FORMAT_B8G8R8A8_SRGB || formats[k].format == VK_FORMAT_R8G8B8A8_SRGB)
            return (screen){.window = window, .format = formats[k], .acquired = create_semaphore(gpu)};
    fail("the window offers no sRGB format");
}

// Drawing reaches an image through a view, which says what part of it to use. Ours take the whole.
static image view_image(const gpu *gpu, VkImage handle, VkFormat format, VkImageAspectFlags aspect) {
    const VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = {aspect, .levelCount = 1, .layerCount = 1}};
    VkImageView view;
    CHECK(vkCreateImageView(gpu->device, &info, NULL, &view));
    return (image){handle, aspect, view};
}

static void create_depth(const gpu *gpu, screen *screen) {
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = DEPTH_FORMAT,
                                    .extent = {screen->size.width, screen->size.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    VkImage handle;
    CHECK(vkCreateImage(gpu->device, &info, NULL, &handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, handle, &needs);
    screen->depth_memory = gpu_allocate(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(gpu->device, handle, screen->depth_memory, 0));
    screen->depth = view_image(gpu, handle, DEPTH_FORMAT, VK_IMAGE_ASPECT_DEPTH_BIT);
}

// False if the window has no area, as when it is minimised.
static bool create_images(const gpu *gpu, screen *screen, VkExtent2D window_size) {
    VkSurfaceCapabilitiesKHR offered;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, gpu->surface, &offered));
    // Most systems dictate the size. Wayland leaves it to us.
    screen->size = offered.currentExtent.width == UINT32_MAX ? window_size : offered.currentExtent;
    if (screen->size.width == 0 || screen->size.height == 0)
        return false;

    const VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = gpu->surface,
                                           .minImageCount = offered.minImageCount,
                                           .imageFormat = screen->format.format,
                                           .imageColorSpace = screen->format.colorSpace,
                                           .imageExtent = screen->size,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                           .preTransform = offered.currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR}; // one image a refresh
    CHECK(vkCreateSwapchainKHR(gpu->device, &info, NULL, &screen->swapchain));
    VkImage handles[MAX_IMAGES];
    screen->image_count = MAX_IMAGES;
    if (vkGetSwapchainImagesKHR(gpu->device, screen->swapchain, &screen->image_count, handles) != VK_SUCCESS)
        fail("cannot list the swapchain's images");
    for (uint32_t k = 0; k < screen->image_count; k++) {
        screen->images[k] = view_image(gpu, handles[k], info.imageFormat, VK_IMAGE_ASPECT_COLOR_BIT);
        screen->drawn[k] = create_semaphore(gpu);
    }
    create_depth(gpu, screen);
    return true;
}

static void destroy_images(const gpu *gpu, screen *screen) {
    if (!screen->swapchain)
        return;
    CHECK(vkDeviceWaitIdle(gpu->device)); // nothing may be destroyed while the GPU still uses it
    vkDestroyImageView(gpu->device, screen->depth.view, NULL);
    vkDestroyImage(gpu->device, screen->depth.handle, NULL);
    vkFreeMemory(gpu->device, screen->depth_memory, NULL);
    for (uint32_t k = 0; k < screen->image_count; k++) {
        vkDestroyImageView(gpu->device, screen->images[k].view, NULL);
        vkDestroySemaphore(gpu->device, screen->drawn[k], NULL);
    }
    vkDestroySwapchainKHR(gpu->device, screen->swapchain, NULL);
    screen->swapchain = VK_NULL_HANDLE;
}

void screen_destroy(const gpu *gpu, screen *screen) {
    destroy_images(gpu, screen);
    vkDestroySemaphore(gpu->device, screen->acquired, NULL);
}

// ---- Using them in a frame ----

// A resize shows in one of two ways: GLFW gives a new size, or Vulkan says that the swapchain is out of date.
// Either way we destroy the images, and make them again when they are next needed.
bool screen_acquire(const gpu *gpu, screen *screen) {
    int width, height;
    glfwGetFramebufferSize(screen->window, &width, &height);
    const VkExtent2D size = {(uint32_t)width, (uint32_t)height};
    if (size.width != screen->size.width || size.height != screen->size.height)
        destroy_images(gpu, screen);
    if (!screen->swapchain && !create_images(gpu, screen, size))
        return false;

    const VkResult result = vkAcquireNextImageKHR(gpu->device, screen->swapchain, UINT64_MAX,
                                                  screen->acquired, VK_NULL_HANDLE, &screen->current);
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        destroy_images(gpu, screen);
    else
        check(result, "vkAcquireNextImageKHR");
    return result >= 0;
}

// A GPU arranges an image's memory differently for each use, and we must say when that layout changes.
static void change_layout(VkCommandBuffer commands, image image, VkImageLayout from, VkImageLayout to) {
    const VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;
    const VkImageMemoryBarrier2 change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
        .dstAccessMask = any_access,
        .oldLayout = from,
        .newLayout = to,
        .image = image.handle,
        .subresourceRange = {image.aspect, .levelCount = 1, .layerCount = 1}};
    const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                         .imageMemoryBarrierCount = 1,
                                         .pImageMemoryBarriers = &change};
    vkCmdPipelineBarrier2(commands, &dependency);
}

// Gets an image ready to be cleared and drawn into. Coming from an undefined layout discards what it held.
static VkRenderingAttachmentInfo attach(VkCommandBuffer commands, image image, VkClearValue clear) {
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = image.view,
                                       .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = clear};
}

void screen_begin_drawing(VkCommandBuffer commands, const screen *screen) {
    const VkClearValue night = {.color.float32 = {0.01F, 0.01F, 0.02F, 1}};
    const VkClearValue farthest = {.depthStencil.depth = 1};
    const VkRenderingAttachmentInfo color = attach(commands, screen->images[screen->current], night);
    const VkRenderingAttachmentInfo depth = attach(commands, screen->depth, farthest);
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = screen->size,
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &color,
                                  .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &info);
}

void screen_end_drawing(VkCommandBuffer commands, const screen *screen) {
    vkCmdEndRendering(commands);
    change_layout(commands, screen->images[screen->current], VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                  VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

void screen_present(const gpu *gpu, screen *screen) {
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &screen->drawn[screen->current],
                                   .swapchainCount = 1,
                                   .pSwapchains = &screen->swapchain,
                                   .pImageIndices = &screen->current};
    const VkResult result = vkQueuePresentKHR(gpu->queue, &info);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR)
        destroy_images(gpu, screen);
    else
        check(result, "vkQueuePresentKHR");
}
