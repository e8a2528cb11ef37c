// A scene with the device's resources for drawing it: what every pass works from.
#pragma once

#include "grid/bands.h"
#include "render/camera.h"
#include "render/pipelines.h"
#include "render/strokes.h"

// A rectangle of cubes, or of the sheet's cells.
typedef struct region {
    uint32_t first_column, first_row, columns, rows;
    bool by_force; // the descent failed here, so every cube is visited
} region;

static inline uint64_t region_size(const region *region) {
    return (uint64_t)region->columns * region->rows;
}

typedef enum pass_kind {
    PASS_SHADOW,
    PASS_PICTURE,
    PASS_PAYLOAD // the second half of PASS_PICTURE, without 64-bit atomics
} pass_kind;

// One region's share of a pass.
typedef struct piece {
    pass_kind kind;
    region region;
    uint32_t sample;
    uint32_t top; // of the strip of the picture being drawn
    bool is_first, is_last;
} piece;

typedef struct canvas {
    gpu *gpu;
    render_scene scene;
    projection eye, light;

    grid grid;
    grid_bands bands;
    pipeline_cache pipelines;
    formula_buffer formula;
    gpu_buffer uniforms; // both views and the look

    gpu_image picture;
    gpu_image latest, sums; // with several samples: the last one, and their sum
    gpu_buffer shadow_map;

    // For the rasterising methods.
    gpu_buffer meshes;
    gpu_image depth, shadow_depth;

    // For the compute method.
    gpu_buffer visibility, control, tasks;
    uint32_t strip_rows; // the visibility buffer holds this many; a huge picture is drawn in strips
    uint32_t queue_unit;

    stroke_list *strokes;
    gpu_buffer stroke_buffer;

    bool images_are_new;
} canvas;

// A failure leaves it fit to destroy.
wg_status canvas_init(canvas *canvas, gpu *gpu, wg_error *error);
void canvas_destroy(canvas *canvas);

// Refuses a scene that passes the device's limits.
wg_status canvas_check(const gpu *gpu, const render_scene *scene, const coloring *coloring, wg_error *error);

// Takes the scene, and compiles and allocates what it needs and is not there yet.
wg_status canvas_prepare(canvas *canvas, const render_scene *scene, wg_error *error);

// Sends the views, the look, the formulas' uniforms and the strokes.
void canvas_record_uploads(canvas *canvas, gpu_commands *commands);

// The image that one sample is drawn into.
static inline const gpu_image *canvas_target(const canvas *canvas) {
    return canvas->scene.samples > 1 ? &canvas->latest : &canvas->picture;
}

// The bindings and constants that all drawing shaders share. The caller adds its own.
DrawPass canvas_bind(const canvas *canvas, const piece *piece, gpu_binding bindings[BINDING_COUNT]);
