// How each pipeline is made. Private to this folder.
#pragma once

#include "render/pipelines.h"

typedef struct recipe {
    const char *shaders[2]; // a compute shader; or a vertex shader and perhaps a fragment shader
    const gpu_layout *layout;
    surface_code code;
    char defines[32];
    VkBool32 constants[3]; // SHADOWS, TRACED and SHEET
    gpu_graphics_desc graphics;
} recipe;

recipe recipe_for(const gpu *gpu, const render_scene *scene, pipeline_role role);

// Equal for recipes that give the same pipeline.
uint64_t recipe_key(const recipe *recipe, const render_scene *scene);

// Threads may call this at the same time.
wg_status recipe_build(const gpu *gpu, const recipe *recipe, const surface *surface, gpu_pipeline *pipeline,
                       wg_error *error);
