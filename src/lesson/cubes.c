#include "lesson.h"

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE // as in Vulkan; cglm's default is OpenGL's -1 to 1
#include <cglm/cglm.h>

static const uint32_t vertex_code[] = {
#include "cubes.vert.inc"
};
static const uint32_t fragment_code[] = {
#include "cubes.frag.inc"
};

enum { CORNERS_PER_CUBE = 36 };

typedef struct cube_constants {
    mat4 camera;
    float step;
} cube_constants;

// A graphics pipeline is two shaders, and the settings of the fixed steps around them, in the order they run.
VkPipeline cubes_pipeline(const gpu *gpu, const wave *wave, VkFormat color_format) {
    const VkPipelineShaderStageCreateInfo shaders[] = {
        gpu_shader(gpu, VK_SHADER_STAGE_VERTEX_BIT, vertex_code, sizeof vertex_code),
        gpu_shader(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code, sizeof fragment_code)};

    // There is no vertex buffer, since cubes.vert works out each corner. Every three corners make a triangle.
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    // The size of the picture is left open ("dynamic"), so that this pipeline outlasts a resize.
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    // Triangles that face away are dropped. The rest become pixels, with one sample each.
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    // A pixel that is nearer than the one already there replaces it, with no blending.
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState replace = {.colorWriteMask = 0xF}; // red, green, blue and alpha
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &replace};
    const VkPipelineRenderingCreateInfo images = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = 1,
                                                  .pColorAttachmentFormats = &color_format,
                                                  .depthAttachmentFormat = DEPTH_FORMAT};

    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = &images,
                                               .stageCount = 2,
                                               .pStages = shaders,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pDynamicState = &dynamic,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .layout = wave->layout};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(gpu->device, shaders[0].module, NULL);
    vkDestroyShaderModule(gpu->device, shaders[1].module, NULL);
    return pipeline;
}

// One matrix takes a point of the wave to its place in the picture.
static void aim_camera(VkExtent2D size, mat4 camera) {
    vec3 eye = {2.0F, 1.9F, -4.0F}, target = {0, -0.1F, 0};
    mat4 view, projection;
    glm_lookat(eye, target, GLM_YUP, view);
    glm_perspective(glm_rad(40), (float)size.width / (float)size.height, 1, 10, projection);
    projection[1][1] *= -1; // in Vulkan's pictures, y runs downward
    glm_mat4_mul(projection, view, camera);
}

void cubes_draw(VkCommandBuffer commands, VkPipeline pipeline, const wave *wave, VkExtent2D size) {
    cube_constants constants = {.step = wave->step};
    aim_camera(size, constants.camera);
    const VkViewport viewport = {.width = (float)size.width, .height = (float)size.height, .maxDepth = 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){.extent = size});

    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands, graphics, pipeline);
    vkCmdBindDescriptorSets(commands, graphics, wave->layout, 0, 1, &wave->set, 0, NULL);
    vkCmdPushConstants(commands, wave->layout, VK_SHADER_STAGE_ALL, 0, sizeof constants, &constants);

    // One command draws them all: the same 36 corners, in as many instances as there are points.
    vkCmdDraw(commands, CORNERS_PER_CUBE, wave->resolution * wave->resolution, 0, 0);
}
