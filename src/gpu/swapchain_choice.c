#include "gpu/swapchain_choice.h"

#include "core/number.h"

enum { MAX_FORMATS = 256, MAX_PRESENT_MODES = 16 };

static const char *const asking = "ask what the window supports";

bool swapchain_format_is_srgb(VkFormat format) {
    return format == VK_FORMAT_B8G8R8A8_SRGB || format == VK_FORMAT_R8G8B8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

// Pictures hold 8-bit sRGB values already, so a format that stores them untouched is best.
static int rank(VkSurfaceFormatKHR offered) {
    if (offered.colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
        return 0;
    if (offered.format == VK_FORMAT_B8G8R8A8_UNORM || offered.format == VK_FORMAT_R8G8B8A8_UNORM)
        return 3;
    return swapchain_format_is_srgb(offered.format) ? 2 : 1;
}

wg_status swapchain_choose_format(const gpu *gpu, VkSurfaceKHR surface, VkSurfaceFormatKHR *chosen,
                                  wg_error *error) {
    VkBool32 supported = VK_FALSE;
    TRY(gpu_check(vkGetPhysicalDeviceSurfaceSupportKHR(gpu->physical, gpu->queue_family, surface, &supported),
                  asking, error));
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    if (supported)
        TRY(gpu_check(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, surface, &count, formats), asking,
                      error));
    if (!supported || count == 0)
        return fail_system(error, "%s cannot draw to this window; choose another device.", gpu->info.name);
    *chosen = formats[0];
    for (uint32_t k = 1; k < count; k++)
        if (rank(formats[k]) > rank(*chosen))
            *chosen = formats[k];
    return WG_OK;
}

// FIFO is the one mode that every surface has.
static wg_status choose_mode(const gpu *gpu, VkSurfaceKHR surface, bool vsync, VkPresentModeKHR *chosen,
                             wg_error *error) {
    *chosen = VK_PRESENT_MODE_FIFO_KHR;
    if (vsync)
        return WG_OK;
    VkPresentModeKHR modes[MAX_PRESENT_MODES];
    uint32_t count = MAX_PRESENT_MODES;
    TRY(gpu_check(vkGetPhysicalDeviceSurfacePresentModesKHR(gpu->physical, surface, &count, modes), asking,
                  error));
    for (uint32_t k = 0; k < count && *chosen != VK_PRESENT_MODE_IMMEDIATE_KHR; k++)
        if (modes[k] == VK_PRESENT_MODE_IMMEDIATE_KHR || modes[k] == VK_PRESENT_MODE_MAILBOX_KHR)
            *chosen = modes[k];
    return WG_OK;
}

// Wayland leaves the extent undefined: there the window takes its size from the swapchain.
static VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR *offered, VkExtent2D window_size) {
    if (offered->currentExtent.width != UINT32_MAX)
        return offered->currentExtent;
    const VkExtent2D least = offered->minImageExtent;
    const VkExtent2D most = offered->maxImageExtent;
    return (VkExtent2D){MIN(MAX(window_size.width, least.width), most.width),
                        MIN(MAX(window_size.height, least.height), most.height)};
}

wg_status swapchain_choose_info(const gpu *gpu, VkSurfaceKHR surface, VkSurfaceFormatKHR format,
                                VkExtent2D window_size, bool vsync, VkSwapchainCreateInfoKHR *info,
                                wg_error *error) {
    VkSurfaceCapabilitiesKHR offered;
    TRY(gpu_check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, surface, &offered), asking,
                  error));
    const uint32_t most_images = offered.maxImageCount ? offered.maxImageCount : UINT32_MAX;
    const VkCompositeAlphaFlagsKHR alphas = offered.supportedCompositeAlpha;
    *info = (VkSwapchainCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .minImageCount = MIN(offered.minImageCount + 1, most_images),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = choose_extent(&offered, window_size),
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = offered.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : offered.currentTransform,
        .compositeAlpha =
            (VkCompositeAlphaFlagBitsKHR)(alphas & -alphas), // the lowest bit: opaque, if offered
        .clipped = VK_TRUE,
    };
    return choose_mode(gpu, surface, vsync, &info->presentMode, error);
}
