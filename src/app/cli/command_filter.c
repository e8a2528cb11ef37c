// `wavegrid filter IMAGE`: runs an image kernel, and saves or shows the result.
#include "app/commands.h"
#include "app/inputs.h"
#include "app/kernel/buffer_files.h"
#include "app/window/image_window.h"
#include "core/names.h"
#include "core/number.h"
#include "media/image_read.h"
#include "media/png_write.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BUILT_INS = 16 };

typedef struct filter {
    input_list inputs;
    wg_kernel *kernel;
    image original;
    uint8_t *result;
    host_buffer buffers[MAX_PAIRS];
    wg_buffer given[MAX_PAIRS]; // the same, as a run takes them
} filter;

static wg_status fail_unknown(const char *typed, wg_error *error) {
    const char *names[MAX_BUILT_INS];
    size_t count = 0;
    for (; count < MAX_BUILT_INS && wg_filter_name(count); count++)
        names[count] = wg_filter_name(count);
    return names_find("image kernel", typed, names, count, &count, error);
}

// A kernel file always has an extension, and a built-in's name never has.
static wg_status compile(const settings *settings, filter *f, wg_error *error) {
    const object *given = &settings->scene.defaults;
    const char *name = given->kernel ? given->kernel : "gray";
    const char *built_in = wg_filter_source(name);
    if (!built_in && !strpbrk(name, "./"))
        return fail_unknown(name, error);
    char path[64];
    c_snprintf(path, sizeof path, "%.32s.comp", name);
    const wg_kernel_desc desc = {.struct_size = sizeof desc,
                                 .path = built_in ? path : name,
                                 .source = built_in,
                                 .entry = given->entry,
                                 .settings = given->sets.items,
                                 .setting_count = given->sets.count,
                                 .macros = given->macros.items,
                                 .macro_count = given->macros.count,
                                 .notes = app_notes(settings),
                                 .files = f->inputs.collector};
    return wg_kernel_create(&desc, &f->kernel, error);
}

static wg_status load_buffer(const settings *settings, filter *f, size_t flag, wg_error *error) {
    const wg_setting *pair = &settings->scene.defaults.sim.buffers.items[flag];
    const wg_notes notes = app_notes(settings);
    host_buffer *buffer = &f->buffers[flag];
    size_t index = 0;
    TRY(wg_kernel_find_buffer(f->kernel, pair->name, &index, error));
    buffer->variable.struct_size = sizeof buffer->variable;
    TRY(wg_kernel_variable(f->kernel, index, &buffer->variable, error));
    if (buffer->variable.kind == WG_VARIABLE_BUFFER)
        TRY(buffer_fill(buffer, pair, &notes, &f->inputs.collector, error));
    f->given[flag] = (wg_buffer){pair->name, buffer->data, buffer->count * buffer->variable.element_size};
    return WG_OK;
}

// A software device needs longer than the usual time limit for a large photo.
static wg_status apply(const settings *settings, const filter *f, uint8_t *destination, wg_error *error) {
    const double seconds_per_pixel = 5e-6;
    const double allowed =
        WG_DEFAULT_TIME_LIMIT + (uint32_t)(seconds_per_pixel * f->original.width * f->original.height);
    const wg_run_desc desc = {.struct_size = sizeof desc,
                              .buffers = f->given,
                              .buffer_count = settings->scene.defaults.sim.buffers.count,
                              .width = f->original.width,
                              .height = f->original.height,
                              .source = f->original.pixels,
                              .destination = destination,
                              .time_limit = settings->time_limit > 0 ? settings->time_limit : allowed,
                              .loop_limit = settings->time_limit > 0 ? 0 : WG_DEFAULT_LOOP_LIMIT,
                              .printed = app_printer(settings),
                              .notes = app_notes(settings)};
    wg_context *context = NULL;
    TRY(app_open_context(settings, &context, error));
    const wg_status status = wg_kernel_run(context, f->kernel, &desc, NULL, error);
    wg_context_destroy(context);
    if (status == WG_OK)
        note_if_transparent(destination, (size_t)desc.width * desc.height, &desc.notes);
    return status;
}

static wg_status run(const settings *settings, filter *f, wg_error *error) {
    const wg_notes notes = app_notes(settings);
    const image *original = &f->original;
    TRY(compile(settings, f, error));
    for (size_t k = 0; k < settings->scene.defaults.sim.buffers.count; k++)
        TRY(load_buffer(settings, f, k, error));
    TRY(inputs_check_outputs(&f->inputs, settings, error));
    TRY(image_read(settings->input, &notes, &f->original, error));
    if (settings->output) {
        TRY(apply(settings, f, original->pixels, error));
        return png_save(settings->output, original->pixels, original->width, original->height, error);
    }
    f->result = calloc((size_t)original->width * original->height, 4);
    if (!f->result)
        return fail_memory(error);
    TRY(apply(settings, f, f->result, error));
    return image_window_show(settings, original->pixels, f->result, original->width, original->height, error);
}

wg_status command_filter(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    const char *output = settings->output;
    if (output && !path_has_extension(output, ".png") && strcmp(output, "-") != 0)
        return fail_input(
            error, "cannot write '%s': filter writes a .png, or a PNG to standard output with -", output);
    if (output && (settings->screenshot || settings->frames))
        return fail_input(error, "--frames and --screenshot are for the window, which -o leaves closed");
    filter f = {0};
    inputs_open(&f.inputs, settings, NULL);
    const wg_status status = run(settings, &f, error);
    wg_kernel_destroy(f.kernel);
    free(f.original.pixels);
    free(f.result);
    for (size_t k = 0; k < COUNT_OF(f.buffers); k++)
        free(f.buffers[k].data);
    inputs_close(&f.inputs);
    return status;
}
