// Choosing among what a window's surface offers. Private to the swapchain.
#pragma once

#include "gpu/device.h"

// Also checks that the device's queue can present to the surface.
wg_status swapchain_choose_format(const gpu *gpu, VkSurfaceKHR surface, VkSurfaceFormatKHR *chosen,
                                  wg_error *error);
bool swapchain_format_is_srgb(VkFormat format);

// Fills in all but `oldSwapchain`. The extent is 0 x 0 while the window is minimised.
wg_status swapchain_choose_info(const gpu *gpu, VkSurfaceKHR surface, VkSurfaceFormatKHR format,
                                VkExtent2D window_size, bool vsync, VkSwapchainCreateInfoKHR *info,
                                wg_error *error);
