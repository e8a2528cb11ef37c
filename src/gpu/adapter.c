#include "gpu/adapter.h"

#include "core/number.h"
#include "core/strings.h"
#include "core/text.h"
#include "gpu/instance.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ADAPTERS = 32, MAX_QUEUE_FAMILIES = 32 };

typedef struct adapter_list {
    uint32_t count;
    gpu_adapter items[MAX_ADAPTERS];
} adapter_list;

static void mark_unusable(gpu_adapter *adapter, const char *reason) {
    if (!adapter->info.unusable[0])
        c_snprintf(adapter->info.unusable, sizeof adapter->info.unusable, "%s", reason);
}

static wg_device_kind kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return WG_DEVICE_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return WG_DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return WG_DEVICE_VIRTUAL;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return WG_DEVICE_SOFTWARE;
    default:
        return WG_DEVICE_OTHER;
    }
}

static void read_basics(gpu_adapter *adapter) {
    wg_device_info *info = &adapter->info;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter->handle, &properties);
    c_snprintf(info->name, sizeof info->name, "%s", properties.deviceName);
    info->kind = kind_of(properties.deviceType);
    info->vulkan_version[0] = VK_API_VERSION_MAJOR(properties.apiVersion);
    info->vulkan_version[1] = VK_API_VERSION_MINOR(properties.apiVersion);
    info->vulkan_version[2] = VK_API_VERSION_PATCH(properties.apiVersion);
    if (properties.apiVersion < VK_API_VERSION_1_3)
        mark_unusable(adapter, "its driver is older than Vulkan 1.3");

    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(adapter->handle, &memory);
    for (uint32_t k = 0; k < memory.memoryHeapCount; k++)
        if (memory.memoryHeaps[k].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            info->memory_bytes = MAX(info->memory_bytes, memory.memoryHeaps[k].size);
}

static void read_driver_and_features(gpu_adapter *adapter) {
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &driver};
    vkGetPhysicalDeviceProperties2(adapter->handle, &properties);
    c_snprintf(adapter->info.driver, sizeof adapter->info.driver, "%s %s", driver.driverName,
               driver.driverInfo);

    VkPhysicalDeviceVulkan12Features v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &v12};
    vkGetPhysicalDeviceFeatures2(adapter->handle, &features);
    adapter->info.has_atomics64 = v12.shaderBufferInt64Atomics && features.features.shaderInt64;
}

static wg_status read_extensions(gpu_adapter *adapter, bool presenting, wg_error *error) {
    const char *action = "list a device's extensions";
    uint32_t count = 0;
    TRY(gpu_check(vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL), action, error));
    VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
    if (!extensions)
        return fail_memory(error);
    const VkResult result = vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, extensions);
    if (presenting && !gpu_has_extension(extensions, count, VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        mark_unusable(adapter, "it cannot show a window");
    adapter->is_portability_subset = gpu_has_extension(extensions, count, PORTABILITY_SUBSET_EXTENSION);
    adapter->has_clock_extension = gpu_has_extension(extensions, count, VK_KHR_SHADER_CLOCK_EXTENSION_NAME);
    free(extensions);
    return gpu_check(result, action, error);
}

static void find_queue(VkInstance instance, const gpu_presenting *presenting, gpu_adapter *adapter) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    for (uint32_t k = 0; k < count; k++) {
        if ((families[k].queueFlags & needed) != needed)
            continue;
        if (presenting && !presenting->can_present(instance, adapter->handle, k))
            continue;
        adapter->queue_family = k;
        adapter->timestamp_bits = families[k].timestampValidBits;
        return;
    }
    mark_unusable(adapter, presenting ? "it cannot draw to this display" : "it cannot both compute and draw");
}

static int rank(const gpu_adapter *adapter) {
    static const int by_kind[] = {[WG_DEVICE_DISCRETE] = 5,
                                  [WG_DEVICE_INTEGRATED] = 4,
                                  [WG_DEVICE_VIRTUAL] = 3,
                                  [WG_DEVICE_OTHER] = 2,
                                  [WG_DEVICE_SOFTWARE] = 1};
    return adapter->info.unusable[0] ? 0 : by_kind[adapter->info.kind];
}

static bool matches(const gpu_adapter *adapter, const char *wanted, uint32_t count) {
    if (!wanted)
        return true;
    // Small numbers are indices; larger ones, such as 4090, are parts of names.
    const bool is_number = wanted[0] && wanted[strspn(wanted, "0123456789")] == '\0';
    const unsigned long index = strtoul(wanted, NULL, 10);
    if (is_number && index < MAX(count, 100))
        return index == adapter->info.index;
    return caseless_contains(adapter->info.name, wanted);
}

static gpu_adapter *best_match(adapter_list *list, const char *wanted) {
    gpu_adapter *best = NULL;
    for (gpu_adapter *adapter = list->items; adapter < list->items + list->count; adapter++)
        if (matches(adapter, wanted, list->count) && (!best || rank(adapter) > rank(best)))
            best = adapter;
    return best;
}

static wg_status find_adapters(const gpu *gpu, const gpu_presenting *presenting, adapter_list *list,
                               wg_error *error) {
    VkPhysicalDevice handles[MAX_ADAPTERS];
    list->count = MAX_ADAPTERS;
    VkResult result = vkEnumeratePhysicalDevices(gpu->instance, &list->count, handles);
    // The loader says "initialisation failed" when its drivers find no hardware.
    if (result == VK_ERROR_INITIALIZATION_FAILED || (result >= VK_SUCCESS && list->count == 0))
        result = VK_ERROR_INCOMPATIBLE_DRIVER;
    TRY(gpu_check(result, "find a Vulkan device", error));
    for (uint32_t k = 0; k < list->count; k++) {
        gpu_adapter *adapter = &list->items[k];
        *adapter =
            (gpu_adapter){.handle = handles[k], .info = {.struct_size = sizeof adapter->info, .index = k}};
        read_basics(adapter);
        if (!adapter->info.unusable[0])
            read_driver_and_features(adapter);
        TRY(read_extensions(adapter, presenting != NULL, error));
        find_queue(gpu->instance, presenting, adapter);
    }
    gpu_adapter *best = best_match(list, NULL);
    if (best)
        best->info.is_default = rank(best) > 0;
    return WG_OK;
}

static wg_status fail_no_match(const adapter_list *list, const char *wanted, wg_error *error) {
    text names = {0};
    for (uint32_t k = 0; k < list->count; k++)
        text_printf(&names, "\n  %u: %s", k, list->items[k].info.name);
    error_set(error, WG_BAD_INPUT, "no device matches '%.200s'. Give an index or part of a name:%s",
              wanted ? wanted : "", text_string(&names));
    text_free(&names);
    return WG_BAD_INPUT;
}

static void note_passed_over(const adapter_list *list, const gpu_adapter *software, const wg_notes *notes) {
    for (const gpu_adapter *adapter = list->items; adapter < list->items + list->count; adapter++)
        if (adapter->info.kind != WG_DEVICE_SOFTWARE)
            note(notes, "cannot use %s: %s. Using %s, which runs on the CPU and is far slower",
                 adapter->info.name, adapter->info.unusable, software->info.name);
}

wg_status gpu_adapter_choose(const gpu *gpu, const gpu_desc *desc, gpu_adapter *chosen, wg_error *error) {
    adapter_list list;
    TRY(find_adapters(gpu, desc->presenting, &list, error));
    const gpu_adapter *best = best_match(&list, desc->device);
    if (!best)
        return fail_no_match(&list, desc->device, error);
    if (best->info.unusable[0])
        return fail_system(error,
                           "cannot use %s: %s. Update the driver, or install Mesa's software one "
                           "(Debian and Ubuntu: mesa-vulkan-drivers).",
                           best->info.name, best->info.unusable);
    if (!desc->device && best->info.kind == WG_DEVICE_SOFTWARE)
        note_passed_over(&list, best, &desc->notes);
    *chosen = *best;
    return WG_OK;
}

wg_status gpu_adapter_list(const gpu *gpu, void (*visit)(void *user, const wg_device_info *device),
                           void *user, wg_error *error) {
    adapter_list list;
    TRY(find_adapters(gpu, NULL, &list, error));
    for (uint32_t k = 0; k < list.count; k++)
        visit(user, &list.items[k].info);
    return WG_OK;
}
