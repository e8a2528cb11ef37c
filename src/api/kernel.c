// The functions of kernel.h.
#include "api/context.h"

#include "core/embedded.h"
#include "core/names.h"
#include "kernel/kernel.h"
#include "kernel/run.h"

#include <string.h>

static const struct {
    const char *name, *path;
} filters[] = {{"gray", "assets/kernels/gray.comp"}, {"sobel", "assets/kernels/sobel.comp"}};

const char *wg_filter_name(size_t index) {
    return index < COUNT_OF(filters) ? filters[index].name : NULL;
}

const char *wg_filter_source(const char *name) {
    for (size_t k = 0; name && k < COUNT_OF(filters); k++) {
        const embedded_file *file = embedded_find(filters[k].path);
        if (file && names_equal(name, filters[k].name))
            return file->data;
    }
    return NULL;
}

wg_status wg_kernel_create(const wg_kernel_desc *desc, wg_kernel **kernel, wg_error *error) {
    REQUIRE_ARGUMENTS(kernel);
    *kernel = NULL;
    wg_kernel_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    return kernel_load(&ours, kernel, error);
}

void wg_kernel_destroy(wg_kernel *kernel) {
    kernel_destroy(kernel);
}

wg_status wg_list_entries(const wg_kernel_desc *desc, void (*visit)(void *user, const char *entry),
                          void *user, wg_error *error) {
    REQUIRE_ARGUMENTS(visit);
    wg_kernel_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    name_list entries = {0};
    const wg_status status = user_shader_entries(&ours, &entries, error);
    for (size_t k = 0; status == WG_OK && k < entries.count; k++)
        visit(user, entries.names[k]);
    name_list_free(&entries);
    return status;
}

wg_status wg_kernel_describe(const wg_kernel *kernel, wg_kernel_info *info, wg_error *error) {
    REQUIRE_ARGUMENTS(kernel);
    wg_kernel_info ours = {.entry = kernel_entry(kernel), .variable_count = kernel->interface.variable_count};
    memcpy(ours.group_size, kernel->interface.group_size, sizeof ours.group_size);
    return WRITE_STRUCT(info, &ours, error);
}

wg_status wg_kernel_variable(const wg_kernel *kernel, size_t index, wg_variable *variable, wg_error *error) {
    REQUIRE_ARGUMENTS(kernel);
    if (index >= kernel->interface.variable_count)
        return fail_input(error, "the kernel has no variable %zu", index);
    const shader_variable *found = &kernel->interface.variables[index];
    const wg_variable ours = {
        .name = found->name,
        .type = found->type,
        .kind = found->kind,
        .used = found->used,
        .written = found->written,
        .count = found->count,
        .component_count = found->component_count,
        .scalars = found->scalars,
        .element_size = found->element_size,
    };
    return WRITE_STRUCT(variable, &ours, error);
}

wg_status wg_kernel_find_buffer(const wg_kernel *kernel, const char *name, size_t *index, wg_error *error) {
    REQUIRE_ARGUMENTS(kernel && name && index);
    return kernel_find_buffer(kernel, name, index, error);
}

wg_status wg_kernel_run(wg_context *context, const wg_kernel *kernel, const wg_run_desc *desc,
                        wg_run_result *result, wg_error *error) {
    REQUIRE_ARGUMENTS(context && kernel);
    wg_run_desc ours;
    TRY(READ_STRUCT(&ours, desc, error));
    wg_run_result outcome = {0};
    if (result) // finds a struct_size that is not set before any work is done
        TRY(WRITE_STRUCT(result, &outcome, error));
    const wg_status status = kernel_run(context->gpu, kernel, &ours, &outcome, error);
    if (result)
        (void)WRITE_STRUCT(result, &outcome, NULL);
    return status;
}
