#include "gpu/pipeline.h"

#include "core/embedded.h"
#include "core/number.h"

gpu_spirv gpu_built_in_shader(const char *name) {
    char path[128];
    c_snprintf(path, sizeof path, "shaders/%s.spv", name);
    const embedded_file *file = embedded_find(path);
    return file ? (gpu_spirv){(const uint32_t *)(const void *)file->data, file->size} : (gpu_spirv){0};
}

static wg_status create_layout(const gpu *gpu, gpu_pipeline *pipeline, wg_error *error) {
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_BINDINGS];
    for (uint32_t k = 0; k < pipeline->bindings.count; k++)
        bindings[k] =
            (VkDescriptorSetLayoutBinding){k, pipeline->bindings.types[k], 1, pipeline->stages, NULL};
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = pipeline->bindings.count,
        .pBindings = bindings,
    };
    const char *action = "create a pipeline layout";
    VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateDescriptorSetLayout(gpu->device, &set_info, NULL, &set_layout), action, error));
    pipeline->set_layout = set_layout;

    const VkPushConstantRange constants = {pipeline->stages, 0, GPU_PUSH_BYTES};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &constants,
    };
    VkPipelineLayout layout = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreatePipelineLayout(gpu->device, &info, NULL, &layout), action, error));
    pipeline->layout = layout;
    return WG_OK;
}

static wg_status create_stage(const gpu *gpu, gpu_spirv code, VkShaderStageFlagBits kind,
                              const VkSpecializationInfo *constants, VkPipelineShaderStageCreateInfo *stage,
                              wg_error *error) {
    if (!code.words)
        return fail_system(error, "a shader is missing from this build");
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size, .pCode = code.words};
    VkShaderModule module = VK_NULL_HANDLE;
    TRY(gpu_check(vkCreateShaderModule(gpu->device, &info, NULL, &module), "load a shader", error));
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .module = module,
        .pName = "main",
        .pSpecializationInfo = constants,
    };
    return WG_OK;
}

static wg_status finish_pipeline(const gpu *gpu, wg_status status, const char *label,
                                 gpu_pipeline *pipeline) {
    if (status == WG_OK)
        gpu_label(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline->handle, label);
    else
        gpu_pipeline_destroy(gpu, pipeline);
    return status;
}

static wg_status build_compute(const gpu *gpu, const gpu_compute_desc *desc, gpu_pipeline *pipeline,
                               wg_error *error) {
    TRY(create_layout(gpu, pipeline, error));
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .layout = pipeline->layout};
    TRY(create_stage(gpu, desc->shader, VK_SHADER_STAGE_COMPUTE_BIT, desc->constants, &info.stage, error));
    if (desc->entry)
        info.stage.pName = desc->entry;
    const VkResult result =
        vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle);
    vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
    return gpu_check(result, "create a compute pipeline", error);
}

wg_status gpu_compute_create(const gpu *gpu, const gpu_compute_desc *desc, gpu_pipeline *pipeline,
                             wg_error *error) {
    *pipeline = (gpu_pipeline){.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE,
                               .stages = VK_SHADER_STAGE_COMPUTE_BIT,
                               .bindings = *desc->layout};
    return finish_pipeline(gpu, build_compute(gpu, desc, pipeline, error), desc->label, pipeline);
}

static VkPipelineColorBlendAttachmentState blend_state(bool enabled) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = enabled,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                          VK_COLOR_COMPONENT_A_BIT,
    };
}

// The fixed-function state that all our graphics pipelines share.
static const VkPipelineVertexInputStateCreateInfo no_vertex_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
static const VkPipelineInputAssemblyStateCreateInfo triangle_list = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo dynamic_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = COUNT_OF(dynamic_states),
    .pDynamicStates = dynamic_states};

static VkResult create_graphics_pipeline(const gpu *gpu, const gpu_graphics_desc *desc,
                                         const VkPipelineShaderStageCreateInfo stages[2],
                                         gpu_pipeline *pipeline) {
    const uint32_t color_count = desc->color_format != VK_FORMAT_UNDEFINED;
    const VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = color_count,
        .pColorAttachmentFormats = &desc->color_format,
        .depthAttachmentFormat = desc->depth_test ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED,
    };
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = desc->cull_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1,
    };
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc->depth_test,
        .depthWriteEnable = desc->depth_test,
        .depthCompareOp = VK_COMPARE_OP_GREATER,
    };
    const VkPipelineColorBlendAttachmentState attachment = blend_state(desc->blend);
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = color_count,
        .pAttachments = &attachment,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = stages[1].module ? 2 : 1,
        .pStages = stages,
        .pVertexInputState = desc->vertex_input ? desc->vertex_input : &no_vertex_input,
        .pInputAssemblyState = &triangle_list,
        .pViewportState = &one_viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &one_sample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_viewport,
        .layout = pipeline->layout,
    };
    return vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle);
}

static wg_status build_graphics(const gpu *gpu, const gpu_graphics_desc *desc,
                                VkPipelineShaderStageCreateInfo stages[2], gpu_pipeline *pipeline,
                                wg_error *error) {
    TRY(create_layout(gpu, pipeline, error));
    TRY(create_stage(gpu, desc->vertex, VK_SHADER_STAGE_VERTEX_BIT, desc->constants, &stages[0], error));
    if (desc->fragment.words)
        TRY(create_stage(gpu, desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, desc->constants, &stages[1],
                         error));
    return gpu_check(create_graphics_pipeline(gpu, desc, stages, pipeline), "create a graphics pipeline",
                     error);
}

wg_status gpu_graphics_create(const gpu *gpu, const gpu_graphics_desc *desc, gpu_pipeline *pipeline,
                              wg_error *error) {
    *pipeline = (gpu_pipeline){.bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS,
                               .stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
                               .bindings = *desc->layout};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    const wg_status status = build_graphics(gpu, desc, stages, pipeline, error);
    for (size_t k = 0; k < COUNT_OF(stages); k++)
        vkDestroyShaderModule(gpu->device, stages[k].module, NULL);
    return finish_pipeline(gpu, status, desc->label, pipeline);
}

void gpu_pipeline_destroy(const gpu *gpu, gpu_pipeline *pipeline) {
    if (pipeline->set_layout && !gpu->abandoned) {
        vkDestroyPipeline(gpu->device, pipeline->handle, NULL);
        vkDestroyPipelineLayout(gpu->device, pipeline->layout, NULL);
        vkDestroyDescriptorSetLayout(gpu->device, pipeline->set_layout, NULL);
    }
    *pipeline = (gpu_pipeline){0};
}
