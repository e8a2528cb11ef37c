// All that one picture depends on, as a plain value with every default worked out.
#pragma once

#include "grid/framing.h"
#include "kernel/surface_kernel.h"
#include "render/coloring.h"

typedef struct camera {
    vec3 eye, target; // in the surface's own coordinates
    double fov;       // degrees
} camera;

typedef struct render_scene {
    surface surface; // a shallow copy: its owner outlives the picture
    surface_runner *kernel;
    framing framing;
    const coloring *coloring;
    double time;

    uint32_t width, height;
    camera camera;
    wg_method method;
    wg_source source; // stored for the rasterising methods
    wg_evaluation evaluation;
    wg_style style;
    uint32_t samples;
    bool shadows, axes;
    float background[4];
    bool is_watched; // a window shows it while it is being made
} render_scene;

static inline bool scene_is_sheet(const render_scene *scene) {
    return scene->style == WG_STYLE_SURFACE;
}
