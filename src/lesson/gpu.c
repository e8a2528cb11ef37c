#include "lesson.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_DEVICES = 16, MAX_QUEUE_FAMILIES = 16 };

void fail(const char *message) {
    fprintf(stderr, "lesson: %s\n", message);
    exit(3);
}

void check(VkResult result, const char *call) {
    if (result >= 0)
        return;
    fprintf(stderr, "lesson: %s failed with VkResult %d\n", call, result);
    exit(3);
}

// ---- Opening the device ----

static void create_instance(gpu *gpu, GLFWwindow *window) {
    // Vulkan takes its arguments in structs. Each one names its own type, and a field left out is zero.
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    // Windows are an extension to Vulkan, and GLFW knows which one this system needs.
    if (window)
        info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
    CHECK(vkCreateInstance(&info, NULL, &gpu->instance));
    if (window)
        CHECK(glfwCreateWindowSurface(gpu->instance, window, NULL, &gpu->surface));
}

// A device's queues come in families, each with its own skills. We want one that does everything.
static bool find_queue_family(VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *family) {
    const VkQueueFlags skills = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 presents = VK_TRUE;
        if (surface)
            CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(physical, *family, surface, &presents));
        if (presents && (families[*family].queueFlags & skills) == skills)
            return true;
    }
    return false;
}

// Takes the first device that will do, but a real GPU before one that is imitated in software.
static void choose_device(gpu *gpu) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    CHECK(vkEnumeratePhysicalDevices(gpu->instance, &count, devices));
    for (uint32_t k = 0; k < count; k++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[k], &properties);
        uint32_t family = 0;
        if (properties.apiVersion < VK_API_VERSION_1_3 ||
            !find_queue_family(devices[k], gpu->surface, &family))
            continue;
        gpu->physical = devices[k];
        gpu->queue_family = family;
        if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
            break;
    }
    if (!gpu->physical)
        fail("no device has Vulkan 1.3 and a queue that can compute and draw");
}

static void create_device(gpu *gpu) {
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = gpu->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    // Every device of version 1.3 has these two features, but a program must still ask for them.
    const VkPhysicalDeviceVulkan13Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE};
    const char *const swapchain_extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = gpu->surface ? 1 : 0,
                                     .ppEnabledExtensionNames = &swapchain_extension};
    CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
}

static void create_commands(gpu *gpu) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = gpu->queue_family};
    CHECK(vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->pool));
    const VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = gpu->pool,
                                                  .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(gpu->device, &commands, &gpu->commands));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    CHECK(vkCreateFence(gpu->device, &fence, NULL, &gpu->finished));
}

gpu gpu_create(GLFWwindow *window) {
    gpu gpu = {0};
    create_instance(&gpu, window);
    choose_device(&gpu);
    create_device(&gpu);
    create_commands(&gpu);
    return gpu;
}

void gpu_destroy(const gpu *gpu) {
    vkDestroyFence(gpu->device, gpu->finished, NULL);
    vkDestroyCommandPool(gpu->device, gpu->pool, NULL);
    vkDestroyDevice(gpu->device, NULL);
    if (gpu->surface)
        vkDestroySurfaceKHR(gpu->instance, gpu->surface, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}

// ---- Sending commands ----

void gpu_begin(const gpu *gpu) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    CHECK(vkResetCommandPool(gpu->device, gpu->pool, 0));
    CHECK(vkBeginCommandBuffer(gpu->commands, &info));
}

void gpu_run(const gpu *gpu, VkSemaphore wait, VkSemaphore signal) {
    CHECK(vkEndCommandBuffer(gpu->commands));
    // Only the stage that writes pixels has to wait, so the compute shader can start at once.
    const VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = wait ? 1 : 0,
                               .pWaitSemaphores = &wait,
                               .pWaitDstStageMask = &waiting_stage,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &gpu->commands,
                               .signalSemaphoreCount = signal ? 1 : 0,
                               .pSignalSemaphores = &signal};
    CHECK(vkQueueSubmit(gpu->queue, 1, &info, gpu->finished));
    // Waiting here means that frames never overlap, so each can reuse all that the last one used.
    CHECK(vkWaitForFences(gpu->device, 1, &gpu->finished, VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(gpu->device, 1, &gpu->finished));
}

void gpu_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 earlier, VkPipelineStageFlags2 later) {
    const VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;
    const VkMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                      .srcStageMask = earlier,
                                      .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                      .dstStageMask = later,
                                      .dstAccessMask = any_access};
    const VkDependencyInfo dependency = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

// ---- Memory ----

// A device has several types of memory. Take the first that suits the object and is of the kind wanted.
VkDeviceMemory gpu_allocate(const gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags kind) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &offered);
    for (uint32_t type = 0; type < offered.memoryTypeCount; type++) {
        const bool suits = needs.memoryTypeBits & (1U << type);
        if (!suits || (offered.memoryTypes[type].propertyFlags & kind) != kind)
            continue;
        const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           .allocationSize = needs.size,
                                           .memoryTypeIndex = type};
        VkDeviceMemory memory;
        CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
        return memory;
    }
    fail("the device has no suitable type of memory");
}

// A new buffer is only a description. It holds nothing until memory is bound to it.
buffer buffer_create(const gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                     VkMemoryPropertyFlags kind) {
    buffer buffer = {.size = size};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    buffer.memory = gpu_allocate(gpu, needs, kind);
    CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

void buffer_destroy(const gpu *gpu, const buffer *buffer) {
    vkDestroyBuffer(gpu->device, buffer->handle, NULL);
    vkFreeMemory(gpu->device, buffer->memory, NULL);
}

// ---- Shaders ----

VkPipelineShaderStageCreateInfo gpu_shader(const gpu *gpu, VkShaderStageFlagBits stage, const uint32_t *code,
                                           size_t size) {
    VkPipelineShaderStageCreateInfo shader = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    CHECK(vkCreateShaderModule(gpu->device, &info, NULL, &shader.module));
    return shader;
}
