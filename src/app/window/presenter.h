// Puts a finished picture in the window, with the panel over it.
#pragma once

#include "app/window/window.h"
#include "gpu/swapchain.h"

typedef struct presenter {
    window *window;
    gpu_swapchain *swapchain;
    gpu_pipeline pipelines[2][2]; // by whether the picture fits exactly, and whether it has an overlay
    bool refused;                 // the window took no frame at the last try
} presenter;

// Start from a zeroed presenter, and destroy it even on failure. Destroying waits for the device.
wg_status presenter_create(window *window, presenter *presenter, wg_error *error);
void presenter_destroy(presenter *presenter);

// Both images hold sRGB values, and either may be NULL. The picture has straight alpha, and is fitted with
// its proportions kept. The overlay is premultiplied, and is shown pixel for pixel. The window's
// `needs_drawing` is cleared if it took the frame.
wg_status presenter_show(presenter *presenter, const gpu_image *picture, const gpu_image *overlay, bool vsync,
                         wg_error *error);

// How long the caller may sleep before its next frame, given whether it has work of its own.
double presenter_idle_seconds(const presenter *presenter, bool busy);
