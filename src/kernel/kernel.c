#include "kernel/kernel.h"

#include "kernel/settings.h"
#include "kernel/support.h"

#include <stdlib.h>
#include <string.h>

static wg_status add_settings(wg_kernel *kernel, const wg_setting *settings, size_t count,
                              const wg_notes *notes, wg_error *error) {
    const size_t first_new = kernel->settings.count;
    for (size_t k = 0; k < count; k++) {
        if (!settings || !settings[k].name || !settings[k].value)
            return fail_input(error, "a setting needs a name and a value");
        name_list_add(&kernel->settings, settings[k].name, strlen(settings[k].name));
        name_list_add(&kernel->settings, settings[k].value, strlen(settings[k].value));
    }
    TRY(name_list_check(&kernel->settings, error));
    return kernel_apply_settings(kernel, first_new, notes, error);
}

static wg_status build_loaded(wg_kernel *kernel, const wg_kernel_desc *desc, size_t applied,
                              wg_error *error) {
    TRY(user_shader_load(desc, &kernel->shader, error));
    wg_status status = support_check_module(&kernel->shader.module, NULL, error);
    if (status == WG_OK)
        status = add_settings(kernel, desc->settings, applied, &desc->notes, error);
    if (status != WG_OK)
        error_prefix(error, "%s: ", desc->path);
    return status;
}

static wg_status build_derived(wg_kernel *kernel, const wg_kernel *base, wg_error *error) {
    for (size_t k = 0; k < base->settings.count; k++)
        name_list_add(&kernel->settings, base->settings.names[k], strlen(base->settings.names[k]));
    return user_shader_copy(&base->shader, &kernel->shader, error);
}

static wg_status destroy_on_failure(wg_status status, wg_kernel **kernel) {
    if (status != WG_OK) {
        kernel_destroy(*kernel);
        *kernel = NULL;
    }
    return status;
}

static wg_status load(const wg_kernel_desc *desc, size_t applied, wg_kernel **kernel, wg_error *error) {
    *kernel = calloc(1, sizeof **kernel);
    if (!*kernel)
        return fail_memory(error);
    return destroy_on_failure(build_loaded(*kernel, desc, applied, error), kernel);
}

wg_status kernel_load(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error) {
    return load(desc, desc->setting_count, kernel, error);
}

wg_status kernel_load_unset(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error) {
    return load(desc, 0, kernel, error);
}

wg_status kernel_derive(const wg_kernel *base, const wg_setting *settings, size_t count,
                        const wg_notes *notes, wg_kernel **kernel, wg_error *error) {
    *kernel = calloc(1, sizeof **kernel);
    if (!*kernel)
        return fail_memory(error);
    TRY(destroy_on_failure(build_derived(*kernel, base, error), kernel));
    return destroy_on_failure(add_settings(*kernel, settings, count, notes, error), kernel);
}

void kernel_destroy(wg_kernel *kernel) {
    if (!kernel)
        return;
    user_shader_free(&kernel->shader);
    shader_interface_free(&kernel->interface);
    name_list_free(&kernel->settings);
    for (size_t k = 0; k < SHADER_MAX_RESOURCES; k++)
        free(kernel->blocks[k]);
    free(kernel->is_set);
    free(kernel);
}
