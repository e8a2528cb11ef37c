// Pipelines with one descriptor set and one block of push constants.
#pragma once

#include "core/text.h"
#include "gpu/gpu.h"

enum { GPU_MAX_BINDINGS = 32, GPU_PUSH_BYTES = 128 };

typedef struct gpu_spirv {
    const uint32_t *words;
    size_t size; // in bytes
} gpu_spirv;

static inline gpu_spirv gpu_spirv_of(const text *bytes) {
    return (gpu_spirv){(const uint32_t *)(const void *)bytes->data, bytes->length};
}

// A shader that the build compiled, by its name in shaders/, such as "wave.comp".
gpu_spirv gpu_built_in_shader(const char *name);

// Binding k of set 0 has types[k].
typedef struct gpu_layout {
    uint32_t count;
    VkDescriptorType types[GPU_MAX_BINDINGS];
} gpu_layout;

typedef struct gpu_pipeline {
    VkPipeline handle;
    VkPipelineLayout layout;
    VkDescriptorSetLayout set_layout;
    VkPipelineBindPoint bind_point;
    VkShaderStageFlags stages;
    gpu_layout bindings;
} gpu_pipeline;

typedef struct gpu_compute_desc {
    const char *label;
    gpu_spirv shader;
    const char *entry; // default "main"
    const gpu_layout *layout;
    const VkSpecializationInfo *constants;
} gpu_compute_desc;

// Draws triangle lists with dynamic rendering. Front faces are anticlockwise in the picture.
typedef struct gpu_graphics_desc {
    const char *label;
    gpu_spirv vertex, fragment; // without a fragment shader it draws depth alone
    const gpu_layout *layout;
    const VkSpecializationInfo *constants;
    const VkPipelineVertexInputStateCreateInfo *vertex_input; // default: none
    VkFormat color_format;
    bool depth_test; // reversed: the greater depth is nearer
    bool cull_back_faces;
    bool blend; // source over destination, by the source's straight alpha
} gpu_graphics_desc;

// A failed create leaves the pipeline zeroed, and destroying a zeroed one does nothing.
wg_status gpu_compute_create(const gpu *gpu, const gpu_compute_desc *desc, gpu_pipeline *pipeline,
                             wg_error *error);
wg_status gpu_graphics_create(const gpu *gpu, const gpu_graphics_desc *desc, gpu_pipeline *pipeline,
                              wg_error *error);
void gpu_pipeline_destroy(const gpu *gpu, gpu_pipeline *pipeline);
