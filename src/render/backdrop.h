// What goes under and over the objects: the background, the axes and their labels.
#pragma once

#include "render/canvas.h"
#include "render/strokes.h"

// Start from {0}.
typedef struct backdrop {
    stroke_list strokes;
    gpu_buffer buffer;
    const gpu_pipeline *pipeline;
} backdrop;

// Lays out the axes, if the shot has them, with the legend of the model's first colour map.
wg_status backdrop_prepare(backdrop *backdrop, canvas *canvas, const model *model, wg_error *error);
void backdrop_destroy(backdrop *backdrop, gpu *gpu);

VkClearColorValue backdrop_color(const canvas *canvas);

// Records the GPU_COPY of the lines, and gives a new picture its layout and its background.
void backdrop_upload(const backdrop *backdrop, canvas *canvas, gpu_commands *commands);

// Readies an image for a sample. With axes on, it gets the background and the lines that lie behind the
// objects. Without, the first object fills in the background, which is quicker.
void backdrop_record(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands,
                     const gpu_image *image);

// Draws the labels over the finished picture.
void backdrop_record_labels(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands);
