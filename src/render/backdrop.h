// What goes under and over the objects: the background and the figure.
#pragma once

#include "render/canvas.h"
#include "render/font.h"
#include "scene/figure/figure.h"
#include "shaders/stroke.h"

// Start from {0}.
typedef struct backdrop {
    figure figure;
    font font;
    LIST(Stroke) strokes;
    size_t behind; // the first this many strokes go under the objects
    gpu_buffer stroke_buffer, coverage_buffer;
    const gpu_pipeline *pipeline;
} backdrop;

// Lays out the figure, and draws the letters that the font has not drawn yet.
wg_status backdrop_prepare(backdrop *backdrop, canvas *canvas, const model *model, wg_error *error);
void backdrop_destroy(backdrop *backdrop, gpu *gpu);

VkClearColorValue backdrop_color(const canvas *canvas);

// Records the GPU_COPY of the strokes, and gives a new picture its layout and its background.
void backdrop_upload(const backdrop *backdrop, canvas *canvas, gpu_commands *commands);

// Readies an image for a sample. With axes on, it gets the background and the lines that lie behind the
// objects. Without, the first object fills in the background, which is quicker.
void backdrop_record(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands,
                     const gpu_image *image);

// Draws the labels over the finished picture.
void backdrop_record_labels(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands);

// The same as backdrop_record where no object follows, and so none clears the image.
void backdrop_record_alone(const backdrop *backdrop, const canvas *canvas, gpu_commands *commands,
                           const gpu_image *image);
