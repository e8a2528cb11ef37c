// The pipelines that a scene needs, compiled around its formulas and kept for later scenes.
#pragma once

#include "render/scene.h"

typedef enum pipeline_role {
    PIPELINE_RASTER,
    PIPELINE_RASTER_SHADOW,
    PIPELINE_SCATTER,
    PIPELINE_NODES,
    PIPELINE_RAYS,
    PIPELINE_LARGE,
    PIPELINE_SHADE,
    PIPELINE_ACCUMULATE,
    PIPELINE_STROKES,
    PIPELINE_ROLES
} pipeline_role;

// The bindings of the drawing shaders. 4 to 6 differ between the searches and the passes that light.
enum {
    BINDING_FORMULA,
    BINDING_POINTS,
    BINDING_VIEW,
    BINDING_LOOK,
    BINDING_SHADOW_MAP,
    BINDING_CONTROL = BINDING_SHADOW_MAP,
    BINDING_VISIBILITY,
    BINDING_PICTURE,
    BINDING_TASKS = BINDING_PICTURE,
    BINDING_COUNT
};

#define PICTURE_FORMAT VK_FORMAT_R8G8B8A8_UNORM

typedef struct mesh_vertex {
    float corner[3];
    uint32_t face;
} mesh_vertex;

enum { PIPELINES_KEPT = 48 };

typedef struct pipeline_cache {
    struct {
        gpu_pipeline pipeline;
        uint64_t key, last_used;
    } entries[PIPELINES_KEPT];
    uint64_t clock;
    const gpu_pipeline *ready[PIPELINE_ROLES]; // for the roles last asked for
} pipeline_cache;

typedef struct side_work {
    wg_status (*run)(void *user, wg_error *error);
    void *user;
} side_work;

// Readies the roles in `roles`, a bit for each. What is missing is compiled on threads, while the calling one
// does the work `meanwhile`.
wg_status pipelines_prepare(pipeline_cache *cache, gpu *gpu, const render_scene *scene, unsigned roles,
                            side_work meanwhile, wg_error *error);
void pipelines_destroy(pipeline_cache *cache, const gpu *gpu);
