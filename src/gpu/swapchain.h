// The images of a window, with two frames in flight. It remakes itself whenever the window has changed.
#pragma once

#include "gpu/commands.h"

enum { GPU_FRAMES_IN_FLIGHT = 2 };

typedef struct gpu_swapchain gpu_swapchain;

// What the window is like now.
typedef struct gpu_swapchain_desc {
    uint32_t width, height; // of its framebuffer
    bool vsync;
} gpu_swapchain_desc;

typedef struct gpu_frame {
    gpu_commands *commands;  // recording; NULL if the window has no image to give just now
    const gpu_image *target; // in the general layout, with its contents dropped
} gpu_frame;

// It owns `surface` from here on, even if it fails. A failure leaves NULL.
wg_status gpu_swapchain_create(gpu *gpu, VkSurfaceKHR surface, gpu_swapchain **created, wg_error *error);
void gpu_swapchain_destroy(gpu_swapchain *swapchain);

// The same for the swapchain's whole life.
VkFormat gpu_swapchain_format(const gpu_swapchain *swapchain);

// True if writing to the images encodes linear values as sRGB.
bool gpu_swapchain_encodes_srgb(const gpu_swapchain *swapchain);

// Waits for the frame before last, takes an image and starts recording.
wg_status gpu_swapchain_begin(gpu_swapchain *swapchain, const gpu_swapchain_desc *desc, gpu_frame *frame,
                              wg_error *error);

// Submits the frame that was begun. `shown` is false if the window changed meanwhile and refused it.
wg_status gpu_swapchain_present(gpu_swapchain *swapchain, bool *shown, wg_error *error);
