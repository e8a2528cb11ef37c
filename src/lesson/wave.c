#include "lesson.h"

#include <math.h>

// glslang turns wave.comp into SPIR-V, and writes it as a list of numbers.
static const uint32_t compute_code[] = {
#include "wave.comp.inc"
};

enum { GROUP_SIDE = 8 }; // as wave.comp declares

// Push constants are a few bytes for a shader that travel with the commands, so they need no buffer.
typedef struct wave_constants {
    uint32_t resolution;
    float step;
    float time;
} wave_constants;

// A shader reaches a buffer through a descriptor. Descriptors come in sets, and sets come from a pool.
static void create_descriptor_set(const gpu *gpu, wave *wave) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutBinding binding = {
        .binding = 0, .descriptorType = type, .descriptorCount = 1, .stageFlags = VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo info = {.sType =
                                                      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = 1,
                                                  .pBindings = &binding};
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &wave->set_layout));

    const VkDescriptorPoolSize room = {.type = type, .descriptorCount = 1};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = 1,
                                             .pPoolSizes = &room};
    CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &wave->set_pool));

    const VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             .descriptorPool = wave->set_pool,
                                             .descriptorSetCount = 1,
                                             .pSetLayouts = &wave->set_layout};
    CHECK(vkAllocateDescriptorSets(gpu->device, &set, &wave->set));

    const VkDescriptorBufferInfo points = {.buffer = wave->points.handle, .range = VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = wave->set,
                                        .dstBinding = 0,
                                        .descriptorCount = 1,
                                        .descriptorType = type,
                                        .pBufferInfo = &points};
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static void create_pipeline(const gpu *gpu, wave *wave) {
    // Every device has room for 128 bytes of push constants.
    const VkPushConstantRange constants = {.stageFlags = VK_SHADER_STAGE_ALL, .size = 128};
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &wave->set_layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &constants};
    CHECK(vkCreatePipelineLayout(gpu->device, &layout, NULL, &wave->layout));

    // Here the driver compiles the SPIR-V into the device's own instructions.
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = gpu_shader(gpu, VK_SHADER_STAGE_COMPUTE_BIT, compute_code, sizeof compute_code),
        .layout = wave->layout};
    CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &wave->pipeline));
    vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
}

wave wave_create(const gpu *gpu, uint32_t resolution) {
    wave wave = {.resolution = resolution, .step = 2.0F / (float)resolution};
    // The points live in the device's own memory. Only validate.c uses the two kinds of transfer.
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    wave.points = buffer_create(gpu, sizeof(float[4]) * resolution * resolution, usage,
                                VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    create_descriptor_set(gpu, &wave);
    create_pipeline(gpu, &wave);
    return wave;
}

void wave_dispatch(VkCommandBuffer commands, const wave *wave, double seconds) {
    // The wave repeats every 2 seconds. A float that counted them all would be too coarse within hours.
    const wave_constants constants = {wave->resolution, wave->step, (float)fmod(seconds, 2)};
    const VkPipelineBindPoint compute = VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(commands, compute, wave->pipeline);
    vkCmdBindDescriptorSets(commands, compute, wave->layout, 0, 1, &wave->set, 0, NULL);
    vkCmdPushConstants(commands, wave->layout, VK_SHADER_STAGE_ALL, 0, sizeof constants, &constants);

    // A dispatch counts groups, not threads. Round up, or the last rows and columns get no thread.
    const uint32_t groups = (wave->resolution + GROUP_SIDE - 1) / GROUP_SIDE;
    vkCmdDispatch(commands, groups, groups, 1);
}

void wave_destroy(const gpu *gpu, const wave *wave) {
    vkDestroyPipeline(gpu->device, wave->pipeline, NULL);
    vkDestroyPipelineLayout(gpu->device, wave->layout, NULL);
    vkDestroyDescriptorPool(gpu->device, wave->set_pool, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, wave->set_layout, NULL);
    buffer_destroy(gpu, &wave->points);
}
