// The layer's settings, and its place in the loader's chain.
#include "layer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

static const char *const fault_names[FAULT_COUNT] = {
    [FAIL_AT] = "fail-at",       // =K: the K-th creation or allocation fails
    [MAIN_CALLS] = "main-calls", // count one call for each buffer, pipeline, submission and so on
    [LOSE_AT] = "lose-at",       // =K: the device is lost at the K-th submission, wait or presentation
    [SKIP_SHADERS] = "skip-shaders",
    [MINIMUM_LIMITS] = "minimum-limits",
    [NO_TIMESTAMPS] = "no-timestamps",
    [NO_ATOMICS64] = "no-atomics64",
    [DISCRETE] = "discrete", // it does not own up to being software
    [OLD_GPU] = "old-gpu",   // SwiftShader poses as a GPU with Vulkan 1.2
    [NON_COHERENT] = "non-coherent",
    [IGNORE_FLUSH] = "ignore-flush", // these three stand for a program's mistakes, to test the tests
    [IGNORE_INVALIDATE] = "ignore-invalidate",
    [IGNORE_DESTROY] = "ignore-destroy",
    [ACQUIRE_OUT_OF_DATE] = "acquire-out-of-date", // =N, and the next three: at every N-th call
    [ACQUIRE_SUBOPTIMAL] = "acquire-suboptimal",
    [PRESENT_OUT_OF_DATE] = "present-out-of-date",
    [PRESENT_SUBOPTIMAL] = "present-suboptimal",
    [ZERO_EXTENT] = "zero-extent", // =N: for N queries before each swapchain
    [UNDEFINED_EXTENT] = "undefined-extent",
    [SHUFFLE_IMAGES] = "shuffle-images",
    [ONLY_SRGB] = "only-srgb",
    [ONLY_UNORM] = "only-unorm",
};

unsigned faults[FAULT_COUNT];
tally so_far;

// Once an instance is complete, the loader's answer for these is the top of the chain and not the next link.
static hook instance_functions[] = {
    {"vkDestroyInstance"},
    {"vkCreateDevice"},
    {"vkGetPhysicalDeviceProperties"},
    {"vkGetPhysicalDeviceProperties2"},
    {"vkGetPhysicalDeviceFeatures"},
    {"vkGetPhysicalDeviceFeatures2"},
    {"vkGetPhysicalDeviceQueueFamilyProperties"},
    {"vkGetPhysicalDeviceMemoryProperties"},
    {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR"},
    {"vkGetPhysicalDeviceSurfaceFormatsKHR"},
    {0},
};

static PFN_vkGetInstanceProcAddr next_instance_function;
static PFN_vkGetDeviceProcAddr next_device_function;
static VkDevice open_device; // the program has one at a time

void report(const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "fault layer: %s\n", line);
}

static void read_fault(char *setting) {
    const char *name = strsep(&setting, "=");
    for (size_t k = 0; k < FAULT_COUNT; k++) {
        if (strcmp(name, fault_names[k]) == 0) {
            faults[k] = setting ? (unsigned)strtoul(setting, NULL, 10) : 1;
            return;
        }
    }
    report("error: no fault is called '%s'", name);
}

static void read_settings(void) {
    static char known[512];
    const char *wanted = getenv("WAVEGRID_FAULTS");
    if (!wanted || strcmp(wanted, known) == 0)
        return;
    snprintf(known, sizeof known, "%s", wanted);
    memset(faults, 0, sizeof faults);
    so_far = (tally){0};
    char copy[sizeof known];
    memcpy(copy, known, sizeof copy);
    for (char *rest = copy; rest && *rest;)
        read_fault(strsep(&rest, ","));
}

PFN_vkVoidFunction next_function(const char *name) {
    for (const hook *entry = instance_functions; entry->name; entry++)
        if (strcmp(entry->name, name) == 0)
            return entry->function;
    return next_device_function(open_device, name);
}

void *find_in_chain(const void *chain, VkStructureType type) {
    VkBaseOutStructure *link = (VkBaseOutStructure *)chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                               VkInstance *instance) {
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO;
    VkLayerInstanceCreateInfo *link = find_in_chain(info->pNext, type);
    while (link && link->function != VK_LAYER_LINK_INFO)
        link = find_in_chain(link->pNext, type);
    read_settings();
    if (!link || creation_fails("vkCreateInstance"))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    next_instance_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    if (link->u.pLayerInfo)
        report("error: another layer lies between this one and the driver");
    const PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)next_instance_function(NULL, "vkCreateInstance");
    const VkResult result = create(info, allocator, instance);
    for (hook *entry = instance_functions; result == VK_SUCCESS && entry->name; entry++)
        entry->function = next_instance_function(*instance, entry->name);
    return result;
}

static void DestroyInstance(VkInstance instance, const VkAllocationCallbacks *allocator) {
    if (open_device)
        report("error: a device outlives its instance");
    report("creations=%u device_uses=%u presents=%u swapchains=%u", so_far.creations, so_far.device_uses,
           so_far.presents, so_far.swapchains);
    NEXT(DestroyInstance)(instance, allocator);
}

static VkResult CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *link = find_in_chain(info->pNext, type);
    while (link && link->function != VK_LAYER_LINK_INFO)
        link = find_in_chain(link->pNext, type);
    if (!link || creation_fails("vkCreateDevice"))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (!features_are_present(info))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    next_device_function = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = NEXT(CreateDevice)(physical, info, allocator, device);
    if (result == VK_SUCCESS)
        open_device = *device;
    return result;
}

static void DestroyDevice(VkDevice device, const VkAllocationCallbacks *allocator) {
    report_living_objects();
    NEXT(DestroyDevice)(device, allocator);
    open_device = VK_NULL_HANDLE;
}

static PFN_vkVoidFunction find_hook(const char *name);

// A function that the driver lacks stays missing.
static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    const PFN_vkVoidFunction below = next_device_function(device, name);
    const PFN_vkVoidFunction own = find_hook(name);
    return below && own ? own : below;
}

static PFN_vkVoidFunction GetInstanceProcAddr(VkInstance instance, const char *name) {
    const PFN_vkVoidFunction own = find_hook(name);
    return own || !instance ? own : next_instance_function(instance, name);
}

static PFN_vkVoidFunction find_hook(const char *name) {
    static const hook chain_hooks[] = {HOOK(CreateInstance),
                                       HOOK(DestroyInstance),
                                       HOOK(CreateDevice),
                                       HOOK(DestroyDevice),
                                       HOOK(GetInstanceProcAddr),
                                       HOOK(GetDeviceProcAddr),
                                       {0}};
    const hook *const lists[] = {chain_hooks,  object_hooks,    lost_device_hooks, weak_device_hooks,
                                 memory_hooks, swapchain_hooks, shader_hooks};
    for (size_t k = 0; k < sizeof lists / sizeof lists[0]; k++)
        for (const hook *entry = lists[k]; entry->name; entry++)
            if (strcmp(entry->name, name) == 0)
                return entry->function;
    return NULL;
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = GetInstanceProcAddr;
    pVersionStruct->pfnGetDeviceProcAddr = GetDeviceProcAddr;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
