// Pipelines of the project's own shaders, compiled around generated code on threads, and kept for later.
#pragma once

#include "core/cache.h"
#include "gpu/pipeline.h"

// The text of "generated.glsl". It is only emitted if the pipeline has to be built.
typedef struct generated_code {
    uint64_t id; // equal for code that is alike
    void (*emit)(const void *user, text *out);
    const void *user;
    // What it reads at binding 0. If a uniform buffer cannot hold that, the binding becomes a storage buffer,
    // and the code starts by defining UNIFORMS_IN_STORAGE.
    size_t uniform_bytes;
} generated_code;

enum { RECIPE_CONSTANTS = 4 };

typedef struct pipeline_recipe {
    const char *shaders[2];   // static: a compute shader; or a vertex shader and perhaps a fragment shader
    const gpu_layout *layout; // static
    generated_code code;      // none, if `emit` is NULL
    char defines[128];        // macro names, separated by spaces
    // Specialisation constants from 0 on. The one after them is set on a software device.
    VkBool32 constants[RECIPE_CONSTANTS];
    gpu_graphics_desc graphics; // its fixed-function part
} pipeline_recipe;

enum { MOST_PIPELINE_THREADS = 16 };

// Start from {gpu}.
typedef struct pipeline_cache {
    gpu *gpu;
    cache built;
    struct pipeline_job *running[MOST_PIPELINE_THREADS];
    size_t next;
} pipeline_cache;

// Finds the pipeline, or starts to build it. It must be awaited before it is used.
wg_status pipelines_request(pipeline_cache *cache, const pipeline_recipe *recipe,
                            const gpu_pipeline **pipeline, wg_error *error);
wg_status pipelines_await(const gpu_pipeline *pipeline, wg_error *error);
wg_status pipelines_await_all(pipeline_cache *cache, wg_error *error);

// Frees most of the pipelines that were not requested since the last trim.
void pipelines_trim(pipeline_cache *cache);

void pipelines_destroy(pipeline_cache *cache);
