#include "gpu/swapchain.h"

#include "gpu/swapchain_choice.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_IMAGES = 32 };

// A hidden window may give no image for a long time, and its events still need handling.
static const uint64_t acquire_nanoseconds = 100000000;

typedef struct frame_slot {
    gpu_commands commands;
    VkSemaphore acquired;
} frame_slot;

// No fence tells when presenting is done with a semaphore; getting its image back does. So each image has
// its own.
typedef struct image_slot {
    gpu_image image;
    VkSemaphore drawn;
} image_slot;

struct gpu_swapchain {
    gpu *gpu;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;

    VkSwapchainKHR handle;
    gpu_swapchain_desc made_for;
    bool stale;
    image_slot images[MAX_IMAGES];
    uint32_t image_index;

    frame_slot frames[GPU_FRAMES_IN_FLIGHT];
    uint32_t frame_index;
};

static wg_status create_semaphore(const gpu *gpu, VkSemaphore *semaphore, wg_error *error) {
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore created = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateSemaphore(gpu->device, &info, NULL, &created), "create a semaphore", error));
    *semaphore = created;
    return WG_OK;
}

static wg_status create_image_slots(gpu_swapchain *swapchain, VkExtent2D extent, wg_error *error) {
    const gpu *gpu = swapchain->gpu;
    const char *action = "get the window's images";
    VkImage handles[MAX_IMAGES];
    uint32_t count = 0;
    TRY(gpu_check(vkGetSwapchainImagesKHR(gpu->device, swapchain->handle, &count, NULL), action, error));
    if (count > MAX_IMAGES)
        return fail_system(error, "cannot %s: the driver made %u, and the limit is %d", action, count,
                           MAX_IMAGES);
    TRY(gpu_check(vkGetSwapchainImagesKHR(gpu->device, swapchain->handle, &count, handles), action, error));
    for (uint32_t k = 0; k < count; k++) {
        image_slot *slot = &swapchain->images[k];
        slot->image = (gpu_image){.handle = handles[k],
                                  .format = swapchain->format.format,
                                  .width = extent.width,
                                  .height = extent.height};
        gpu_label(gpu, VK_OBJECT_TYPE_IMAGE, (uint64_t)handles[k], "window's image");
        TRY(gpu_image_create_view(gpu, &slot->image, error));
        TRY(create_semaphore(gpu, &slot->drawn, error));
    }
    return WG_OK;
}

static void destroy_image_slots(gpu_swapchain *swapchain) {
    gpu_wait_idle(swapchain->gpu);
    for (image_slot *slot = swapchain->images; slot < swapchain->images + MAX_IMAGES; slot++) {
        vkDestroyImageView(swapchain->gpu->device, slot->image.view, NULL);
        vkDestroySemaphore(swapchain->gpu->device, slot->drawn, NULL);
        *slot = (image_slot){0};
    }
}

// The swapchain stays stale if the window has no area, or changes again meanwhile.
static wg_status recreate_swapchain(gpu_swapchain *swapchain, const gpu_swapchain_desc *desc,
                                    wg_error *error) {
    const gpu *gpu = swapchain->gpu;
    VkSwapchainCreateInfoKHR info;
    const VkExtent2D window_size = {desc->width, desc->height};
    TRY(swapchain_choose_info(gpu, swapchain->surface, swapchain->format, window_size, desc->vsync, &info,
                              error));
    if (info.imageExtent.width == 0 || info.imageExtent.height == 0)
        return WG_OK;

    destroy_image_slots(swapchain);
    info.oldSwapchain = swapchain->handle;
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    const VkResult result = vkCreateSwapchainKHR(gpu->device, &info, NULL, &handle);
    vkDestroySwapchainKHR(gpu->device, info.oldSwapchain, NULL); // retired even by a failure
    swapchain->handle = result == VK_SUCCESS ? handle : VK_NULL_HANDLE;
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        return WG_OK;
    TRY(gpu_check(result, "create the window's swapchain", error));
    TRY(create_image_slots(swapchain, info.imageExtent, error));
    swapchain->made_for = *desc;
    swapchain->stale = false;
    return WG_OK;
}

static wg_status build_swapchain(gpu_swapchain *swapchain, wg_error *error) {
    TRY(swapchain_choose_format(swapchain->gpu, swapchain->surface, &swapchain->format, error));
    for (size_t k = 0; k < GPU_FRAMES_IN_FLIGHT; k++) {
        TRY(gpu_commands_create(swapchain->gpu, &swapchain->frames[k].commands, error));
        TRY(create_semaphore(swapchain->gpu, &swapchain->frames[k].acquired, error));
    }
    return WG_OK;
}

wg_status gpu_swapchain_create(gpu *gpu, VkSurfaceKHR surface, gpu_swapchain **created, wg_error *error) {
    *created = calloc(1, sizeof **created);
    if (!*created) {
        vkDestroySurfaceKHR(gpu->instance, surface, NULL);
        return fail_memory(error);
    }
    **created = (gpu_swapchain){.gpu = gpu, .surface = surface, .stale = true};
    const wg_status status = build_swapchain(*created, error);
    if (status != WG_OK) {
        gpu_swapchain_destroy(*created);
        *created = NULL;
    }
    return status;
}

void gpu_swapchain_destroy(gpu_swapchain *swapchain) {
    if (swapchain && !swapchain->gpu->abandoned) {
        const gpu *gpu = swapchain->gpu;
        destroy_image_slots(swapchain);
        vkDestroySwapchainKHR(gpu->device, swapchain->handle, NULL);
        for (size_t k = 0; k < GPU_FRAMES_IN_FLIGHT; k++) {
            gpu_commands_destroy(&swapchain->frames[k].commands);
            vkDestroySemaphore(gpu->device, swapchain->frames[k].acquired, NULL);
        }
        vkDestroySurfaceKHR(gpu->instance, swapchain->surface, NULL);
    }
    free(swapchain);
}

VkFormat gpu_swapchain_format(const gpu_swapchain *swapchain) {
    return swapchain->format.format;
}

bool gpu_swapchain_encodes_srgb(const gpu_swapchain *swapchain) {
    return swapchain_format_is_srgb(swapchain->format.format);
}

// Sorts out the result of acquiring or presenting. SUBOPTIMAL still did the job; OUT_OF_DATE did not.
static wg_status check_presentation_result(gpu_swapchain *swapchain, VkResult result, const char *action,
                                           bool *done, wg_error *error) {
    *done = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
        swapchain->stale = true;
        return WG_OK;
    }
    return gpu_check(result, action, error);
}

wg_status gpu_swapchain_begin(gpu_swapchain *swapchain, const gpu_swapchain_desc *desc, gpu_frame *frame,
                              wg_error *error) {
    *frame = (gpu_frame){0};
    if (swapchain->gpu->abandoned)
        return fail_system(error, "the device is still busy with a kernel that did not finish");
    // Wayland never reports a resize, so compare the sizes here.
    const gpu_swapchain_desc *old = &swapchain->made_for;
    swapchain->stale |= desc->width != old->width || desc->height != old->height || desc->vsync != old->vsync;
    if (swapchain->stale)
        TRY(recreate_swapchain(swapchain, desc, error));
    if (swapchain->stale)
        return WG_OK;

    // This frees the slot's semaphore too. Its fence is reset only at submission, so giving up is safe.
    frame_slot *slot = &swapchain->frames[swapchain->frame_index];
    TRY(gpu_wait(&slot->commands, INFINITY, error));
    const VkResult result =
        vkAcquireNextImageKHR(swapchain->gpu->device, swapchain->handle, acquire_nanoseconds, slot->acquired,
                              VK_NULL_HANDLE, &swapchain->image_index);
    bool acquired = false;
    TRY(check_presentation_result(swapchain, result, "get an image from the window", &acquired, error));
    if (!acquired)
        return WG_OK;

    TRY(gpu_begin(&slot->commands, error));
    *frame = (gpu_frame){&slot->commands, &swapchain->images[swapchain->image_index].image};
    gpu_image_reset(frame->commands, frame->target);
    return WG_OK;
}

wg_status gpu_swapchain_present(gpu_swapchain *swapchain, bool *shown, wg_error *error) {
    frame_slot *slot = &swapchain->frames[swapchain->frame_index];
    const image_slot *target = &swapchain->images[swapchain->image_index];
    swapchain->frame_index = (swapchain->frame_index + 1) % GPU_FRAMES_IN_FLIGHT;

    gpu_transition(&slot->commands, &target->image, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    TRY(gpu_submit(&slot->commands, slot->acquired, target->drawn, error));
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &target->drawn,
        .swapchainCount = 1,
        .pSwapchains = &swapchain->handle,
        .pImageIndices = &swapchain->image_index,
    };
    return check_presentation_result(swapchain, vkQueuePresentKHR(swapchain->gpu->queue, &info),
                                     "show a frame", shown, error);
}
