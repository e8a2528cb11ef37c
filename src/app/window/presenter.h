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

// Both images hold sRGB values, and either may be NULL.
typedef struct presentation {
    const gpu_image *picture; // straight alpha; fitted to the window with its proportions kept
    const gpu_image *overlay; // premultiplied; shown pixel for pixel
    uint32_t inset;           // columns on the left that the picture leaves to the overlay
    bool vsync;
} presentation;

// Clears the window's `needs_drawing` if it took the frame.
wg_status presenter_show(presenter *presenter, const presentation *shown, wg_error *error);

// How long the caller may sleep before its next frame, given whether it has work of its own.
double presenter_idle_seconds(const presenter *presenter, bool busy);
