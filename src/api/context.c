#include "api/context.h"

#include "gpu/disk_cache.h"

#include <stdlib.h>

const char *wg_version(void) {
    return WG_VERSION;
}

wg_status wg_list_devices(void (*visit)(void *user, const wg_device_info *device), void *user,
                          wg_error *error) {
    REQUIRE_ARGUMENTS(visit);
    return gpu_list(visit, user, error);
}

static wg_status open_context(wg_context *context, const wg_context_desc *desc,
                              const gpu_presenting *presenting, wg_error *error) {
    context->shaders = shader_session_open();
    const gpu_desc device = {
        .device = desc->device, .debug = desc->debug, .notes = desc->notes, .presenting = presenting};
    TRY(gpu_create(&device, &context->gpu, error));
    TRY(gpu_commands_create(context->gpu, &context->commands, error));
    context->grid = calloc(1, sizeof *context->grid);
    if (!context->grid)
        return fail_memory(error);
    return grid_init(context->grid, context->gpu, error);
}

wg_status context_create_presenting(const wg_context_desc *desc, const gpu_presenting *presenting,
                                    wg_context **context, wg_error *error) {
    REQUIRE_ARGUMENTS(context);
    *context = NULL;
    wg_context_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_context *created = calloc(1, sizeof *created);
    if (!created)
        return fail_memory(error);
    const wg_status status = open_context(created, &ours, presenting, error);
    if (status == WG_OK)
        *context = created;
    else
        wg_context_destroy(created);
    return status;
}

wg_status wg_context_create(const wg_context_desc *desc, wg_context **context, wg_error *error) {
    return context_create_presenting(desc, NULL, context, error);
}

void context_use_cache(wg_context *context, const char *folder) {
    context->gpu->disk = disk_cache_open(folder);
}

void wg_context_destroy(wg_context *context) {
    if (!context)
        return;
    kernel_slot_clear(&context->kernel, context->gpu);
    if (context->grid)
        grid_destroy(context->grid);
    gpu_commands_destroy(&context->commands);
    gpu_destroy(context->gpu);
    shader_session_close(context->shaders);
    free(context->grid);
    free(context);
}

wg_status wg_context_device(const wg_context *context, wg_device_info *device, wg_error *error) {
    REQUIRE_ARGUMENTS(context);
    return WRITE_STRUCT(device, &context->gpu->info, error);
}
