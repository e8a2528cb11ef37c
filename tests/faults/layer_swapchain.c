// Swapchains that behave as real ones may, and as lavapipe's under Xvfb never do.
#include "layer.h"

#include <string.h>

enum { MAX_FORMATS = 64, MAX_IMAGES = 16 };

// Of the newest swapchain.
static struct {
    bool out_of_date; // for good
    unsigned extent_queries;
    uint32_t image_count, held_count;
    uint32_t held[MAX_IMAGES]; // acquired from the driver, and not yet by the program
} chain;

static bool strikes(fault which, unsigned call, const char *name) {
    if (!faults[which] || call % faults[which] != 0)
        return false;
    report("injected %s", name);
    return true;
}

static VkResult GetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                        VkSurfaceCapabilitiesKHR *offered) {
    const VkResult result = NEXT(GetPhysicalDeviceSurfaceCapabilitiesKHR)(physical, surface, offered);
    if (chain.extent_queries++ < faults[ZERO_EXTENT]) {
        report("injected an extent of zero");
        offered->currentExtent = offered->minImageExtent = offered->maxImageExtent = (VkExtent2D){0, 0};
    } else if (faults[UNDEFINED_EXTENT]) {
        report("injected an undefined extent");
        offered->currentExtent = (VkExtent2D){UINT32_MAX, UINT32_MAX};
        offered->minImageExtent = (VkExtent2D){1, 1};
        offered->maxImageExtent = (VkExtent2D){4096, 4096};
    }
    return result;
}

static VkResult GetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                   uint32_t *count, VkSurfaceFormatKHR *formats) {
    VkSurfaceFormatKHR all[MAX_FORMATS];
    uint32_t total = MAX_FORMATS;
    const VkResult result = NEXT(GetPhysicalDeviceSurfaceFormatsKHR)(physical, surface, &total, all);
    uint32_t kept = 0;
    for (uint32_t k = 0; result == VK_SUCCESS && k < total; k++)
        if (!faults[all[k].format == VK_FORMAT_B8G8R8A8_SRGB ? ONLY_UNORM : ONLY_SRGB])
            all[kept++] = all[k];
    if (!formats || *count > kept)
        *count = kept;
    if (formats)
        memcpy(formats, all, *count * sizeof *formats);
    return *count < kept ? VK_INCOMPLETE : result;
}

static VkResult CreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                   const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain) {
    if (info->imageExtent.width == 0 || info->imageExtent.width == UINT32_MAX) {
        report("error: a swapchain was asked to be %u wide", info->imageExtent.width);
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    if (creation_fails("vkCreateSwapchainKHR"))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkResult result = NEXT(CreateSwapchainKHR)(device, info, allocator, swapchain);
    if (result != VK_SUCCESS)
        return result;
    report("a swapchain of %ux%u, %s", info->imageExtent.width, info->imageExtent.height,
           info->imageFormat == VK_FORMAT_B8G8R8A8_SRGB ? "SRGB" : "UNORM");
    so_far.swapchains++;
    count_object("SwapchainKHR", 1);
    memset(&chain, 0, sizeof chain);
    return NEXT(GetSwapchainImagesKHR)(device, *swapchain, &chain.image_count, NULL);
}

static void DestroySwapchainKHR(VkDevice device, VkSwapchainKHR swapchain,
                                const VkAllocationCallbacks *allocator) {
    count_object("SwapchainKHR", swapchain ? -1 : 0);
    NEXT(DestroySwapchainKHR)(device, swapchain, allocator);
}

// Lavapipe always gives its first free image, so the layer takes them all and deals them out itself.
static VkResult hold_every_image(VkDevice device, VkSwapchainKHR swapchain) {
    const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkResult result = VK_SUCCESS;
    while (result >= VK_SUCCESS && chain.held_count < chain.image_count && chain.held_count < MAX_IMAGES) {
        VkFence fence = VK_NULL_HANDLE;
        result = NEXT(CreateFence)(device, &info, NULL, &fence);
        if (result == VK_SUCCESS)
            result = NEXT(AcquireNextImageKHR)(device, swapchain, UINT64_MAX, VK_NULL_HANDLE, fence,
                                               &chain.held[chain.held_count]);
        if (result >= VK_SUCCESS) {
            NEXT(WaitForFences)(device, 1, &fence, VK_TRUE, UINT64_MAX);
            chain.held_count++;
        }
        NEXT(DestroyFence)(device, fence, NULL);
    }
    return result;
}

static VkResult acquire_any_image(VkDevice device, VkSwapchainKHR swapchain, VkSemaphore semaphore,
                                  VkFence fence, uint32_t *index) {
    const VkResult result = hold_every_image(device, swapchain);
    if (result < VK_SUCCESS || chain.held_count == 0)
        return VK_ERROR_OUT_OF_DATE_KHR;
    uint32_t *picked = &chain.held[(so_far.acquires * 2654435761U >> 16) % chain.held_count];
    *index = *picked;
    *picked = chain.held[--chain.held_count];
    report("injected image %u", *index);

    VkQueue queue = VK_NULL_HANDLE;
    NEXT(GetDeviceQueue)(device, 0, 0, &queue);
    const VkSubmitInfo signal = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .signalSemaphoreCount = semaphore ? 1 : 0,
                                 .pSignalSemaphores = &semaphore};
    return NEXT(QueueSubmit)(queue, 1, &signal, fence);
}

// Wayland, whose extent is undefined, never says that a window has changed size.
static VkResult adjust(VkResult result, bool suboptimal) {
    if (result == VK_SUBOPTIMAL_KHR && faults[UNDEFINED_EXTENT])
        result = VK_SUCCESS;
    return result == VK_SUCCESS && suboptimal ? VK_SUBOPTIMAL_KHR : result;
}

static VkResult AcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                                    VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    if (device_is_lost("vkAcquireNextImageKHR"))
        return VK_ERROR_DEVICE_LOST;
    chain.out_of_date |= strikes(ACQUIRE_OUT_OF_DATE, ++so_far.acquires, "OUT_OF_DATE at acquire");
    if (chain.out_of_date)
        return VK_ERROR_OUT_OF_DATE_KHR;
    const VkResult result =
        faults[SHUFFLE_IMAGES]
            ? acquire_any_image(device, swapchain, semaphore, fence, index)
            : NEXT(AcquireNextImageKHR)(device, swapchain, timeout, semaphore, fence, index);
    return adjust(result, strikes(ACQUIRE_SUBOPTIMAL, so_far.acquires, "SUBOPTIMAL at acquire"));
}

// Even a presentation that is refused waits on its semaphores, so the real one goes ahead.
static VkResult QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    if (device_is_lost("vkQueuePresentKHR"))
        return VK_ERROR_DEVICE_LOST;
    const VkResult result = NEXT(QueuePresentKHR)(queue, info);
    chain.out_of_date |= strikes(PRESENT_OUT_OF_DATE, ++so_far.presents, "OUT_OF_DATE at present");
    if (chain.out_of_date)
        return VK_ERROR_OUT_OF_DATE_KHR;
    return adjust(result, strikes(PRESENT_SUBOPTIMAL, so_far.presents, "SUBOPTIMAL at present"));
}

const hook swapchain_hooks[] = {HOOK(GetPhysicalDeviceSurfaceCapabilitiesKHR),
                                HOOK(GetPhysicalDeviceSurfaceFormatsKHR),
                                HOOK(CreateSwapchainKHR),
                                HOOK(DestroySwapchainKHR),
                                HOOK(AcquireNextImageKHR),
                                HOOK(QueuePresentKHR),
                                {0}};
