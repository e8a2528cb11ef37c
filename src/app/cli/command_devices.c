#include "app/commands.h"
#include "app/report.h"

#include "core/number.h"

static const char *kind_name(wg_device_kind kind) {
    static const char *const names[] = {"other", "discrete", "integrated", "virtual", "software"};
    return names[kind];
}

static void print_device(void *user, const wg_device_info *device) {
    (void)user;
    printf("%u: %s%s\n", device->index, device->name, device->is_default ? " (default)" : "");
    printf("   %s, %.1f GiB, Vulkan %u.%u.%u", kind_name(device->kind),
           (double)device->memory_bytes / (1 << 30), device->vulkan_version[0], device->vulkan_version[1],
           device->vulkan_version[2]);
    if (device->unusable[0])
        printf("\n   cannot be used: %s\n", device->unusable);
    else
        printf(", %s, %s 64-bit atomics\n", device->driver, device->has_atomics64 ? "with" : "without");
}

static void add_device(void *list, const wg_device_info *device) {
    char version[NUMBER_TEXT_SIZE];
    c_snprintf(version, sizeof version, "%u.%u.%u", device->vulkan_version[0], device->vulkan_version[1],
               device->vulkan_version[2]);
    // clang-format off
    report_append(list, json_pack("{sI ss ss ss ss sI sb sb sb ss?}",
        "index", (json_int_t)device->index,
        "name", device->name,
        "kind", kind_name(device->kind),
        "driver", device->driver,
        "vulkan", version,
        "memory_bytes", (json_int_t)device->memory_bytes,
        "atomics64", device->has_atomics64,
        "default", device->is_default,
        "usable", device->unusable[0] == '\0',
        "problem", device->unusable[0] ? device->unusable : NULL));
    // clang-format on
}

// Listing opens no device, but these flags must fail here as they would anywhere.
static wg_status try_device_flags(const settings *settings, wg_error *error) {
    wg_context *context = NULL;
    if (settings->debug || settings->device)
        TRY(app_open_context(settings, &context, error));
    wg_context_destroy(context);
    return WG_OK;
}

wg_status command_devices(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    TRY(try_device_flags(settings, error));
    if (!settings->json)
        return wg_list_devices(print_device, NULL, error);
    json_t *list = json_array();
    const wg_status status = wg_list_devices(add_device, &list, error);
    if (status == WG_OK)
        return report_print(json_pack("{so}", "devices", list), stdout, error);
    json_decref(list);
    return status;
}
