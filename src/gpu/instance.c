#include "gpu/instance.h"

#include "gpu/layer_settings.h"

#include <stdlib.h>
#include <string.h>

// macOS lists its devices only to a program that asks for these. Early Vulkan 1.3 headers lack the names.
#ifndef VK_KHR_portability_enumeration
#define VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME "VK_KHR_portability_enumeration"
#define VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR 1
#endif

enum { MAX_EXTENSIONS = 16 };

static const char validation_layer[] = "VK_LAYER_KHRONOS_validation";

// Newer layers leave shaders' reads and writes out of the search for missing barriers, unless asked.
static const VkLayerSettingsCreateInfoEXT validation_settings = {
    .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
    .settingCount = 1,
    .pSettings = &(const VkLayerSettingEXT){validation_layer, "syncval_shader_accesses_heuristic",
                                            VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &(const VkBool32){VK_TRUE}},
};

bool gpu_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    for (uint32_t k = 0; k < count; k++)
        if (strcmp(extensions[k].extensionName, name) == 0)
            return true;
    return false;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    (void)type;
    gpu *gpu = user;
    // An X11 window can change size between the query and its use, which no program can prevent.
    if (data->pMessageIdName && strstr(data->pMessageIdName, "VkSwapchainCreateInfoKHR-imageExtent-01274"))
        return VK_FALSE;
    if (data->pMessageIdName && strstr(data->pMessageIdName, "VkSwapchainCreateInfoKHR-pNext-07781"))
        return VK_FALSE;
    gpu->validation_messages++;
    note(&gpu->notes, "Vulkan validation: %s", data->pMessage);
    return VK_FALSE;
}

static wg_status fail_no_layer(wg_error *error) {
    return fail_system(error,
                       "debugging needs the Vulkan validation layer, which cannot be loaded. Install it "
                       "(Debian and Ubuntu: vulkan-validationlayers), or turn debugging off.");
}

// The loader may skip a layer that fails to load, so ask the layer itself to show up.
static wg_status require_layer_running(const gpu *gpu, wg_error *error) {
    if (vkGetInstanceProcAddr(gpu->instance, "vkCreateValidationCacheEXT"))
        return WG_OK;
    return fail_no_layer(error);
}

static wg_status start_debugging(gpu *gpu, wg_error *error) {
    TRY(require_layer_running(gpu, error));
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = gpu,
    };
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    if (!create)
        return fail_no_layer(error);
    gpu->set_name = (PFN_vkSetDebugUtilsObjectNameEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                            "vkSetDebugUtilsObjectNameEXT");
    return gpu_check(create(gpu->instance, &info, NULL, &gpu->messenger), "start validation", error);
}

// Looks among a layer's extensions, or with no layer among the loader's and the drivers'.
static wg_status find_extension(const char *layer, const char *name, bool *available, wg_error *error) {
    const char *action = "list the Vulkan extensions";
    uint32_t count = 0;
    const VkResult counted = vkEnumerateInstanceExtensionProperties(layer, &count, NULL);
    if (layer && counted == VK_ERROR_LAYER_NOT_PRESENT)
        return fail_no_layer(error);
    TRY(gpu_check(counted, action, error));
    VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
    if (!extensions)
        return fail_memory(error);
    const VkResult result = vkEnumerateInstanceExtensionProperties(layer, &count, extensions);
    *available = gpu_has_extension(extensions, count, name);
    free(extensions);
    return gpu_check(result, action, error);
}

static uint32_t list_extensions(const gpu_desc *desc, bool portability, const char *names[MAX_EXTENSIONS]) {
    uint32_t count = 0;
    if (portability)
        names[count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    if (desc->debug) {
        names[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        names[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    const gpu_presenting *presenting = desc->presenting;
    for (uint32_t k = 0; presenting && k < presenting->instance_extension_count && count < MAX_EXTENSIONS;
         k++)
        names[count++] = presenting->instance_extensions[k];
    return count;
}

wg_status gpu_instance_create(gpu *gpu, const gpu_desc *desc, wg_error *error) {
    bool portability = false;
    bool takes_settings = false;
    TRY(find_extension(NULL, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME, &portability, error));
    if (desc->debug)
        TRY(find_extension(validation_layer, VK_EXT_LAYER_SETTINGS_EXTENSION_NAME, &takes_settings, error));
    const char *extensions[MAX_EXTENSIONS];
    const uint32_t extension_count = list_extensions(desc, portability, extensions);

    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = takes_settings ? &validation_settings : NULL,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronisation,
    };
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Wavegrid",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = desc->debug ? &validation : NULL,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = desc->debug ? 1 : 0,
        .ppEnabledLayerNames = (const char *const[]){validation_layer},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, NULL, &instance);
    if (desc->debug && (result == VK_ERROR_LAYER_NOT_PRESENT || result == VK_ERROR_EXTENSION_NOT_PRESENT))
        return fail_no_layer(error);
    TRY(gpu_check(result, "start Vulkan", error));
    gpu->instance = instance;
    return desc->debug ? start_debugging(gpu, error) : WG_OK;
}

void gpu_instance_destroy(gpu *gpu) {
    if (gpu->messenger) {
        const PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                       "vkDestroyDebugUtilsMessengerEXT");
        destroy(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
}
