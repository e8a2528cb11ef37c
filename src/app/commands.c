// From the settings to the library's descriptions.
#include "app/commands.h"

#include "app/data_files.h"
#include "app/ignored_flags.h"
#include "app/inputs.h"
#include "app/messages.h"
#include "app/shader_cache.h"
#include "app/sim_files.h"
#include "core/strings.h"
#include "os/thread.h"
#include "scene/unused_params.h"

#include <stdio.h>
#include <string.h>

static void print_note(void *user, const char *message) {
    (void)user;
    message_print(message);
}

static void print_validation_only(void *user, const char *message) {
    if (starts_with(message, "Vulkan validation"))
        print_note(user, message);
}

wg_notes app_notes(const settings *settings) {
    if (settings->listener.callback)
        return settings->listener;
    return (wg_notes){settings->quiet ? print_validation_only : print_note, NULL};
}

static void print_line(void *stream, const char *line) {
    print_harmlessly(stream, "%s\n", line);
}

wg_notes app_printer(const settings *settings) {
    bool has_data = settings->json || settings->prints.count > 0 || settings_output_is_stdout(settings);
    for (size_t k = 0; k < settings->saves.count; k++)
        has_data |= strcmp(settings->saves.items[k].value, "-") == 0;
    return (wg_notes){print_line, has_data ? stderr : stdout};
}

wg_context_desc app_context_desc(const settings *settings) {
    return (wg_context_desc){.struct_size = sizeof(wg_context_desc),
                             .device = settings->device,
                             .debug = settings->debug,
                             .notes = app_notes(settings)};
}

wg_status app_open_context(const settings *settings, wg_context **context, wg_error *error) {
    const wg_context_desc desc = app_context_desc(settings);
    TRY(wg_context_create(&desc, context, error));
    app_use_shader_cache(*context);
    return WG_OK;
}

typedef struct measuring {
    model *model;
    wg_status status;
    wg_error error;
} measuring;

static void measure(void *user) {
    measuring *job = user;
    job->status = model_measure(NULL, job->model, &job->error);
}

wg_status app_open_and_measure(const settings *settings, model *model, wg_context **context,
                               wg_error *error) {
    bool has_kernel = false;
    FOR_EACH_SHAPE (shape, model)
        has_kernel |= shape->kernel != NULL;
    measuring job = {.model = model};
    thread *measurer = has_kernel ? NULL : thread_start(measure, &job);
    const wg_status status = app_open_context(settings, context, error);
    if (measurer)
        thread_join(measurer);
    TRY(status);
    if (!measurer)
        return model_measure(*context, model, error);
    if (job.status != WG_OK)
        error_set(error, job.status, "%s", job.error.message);
    return job.status;
}

load_desc app_load_desc(const settings *settings) {
    return (load_desc){.notes = app_notes(settings),
                       .time_limit = settings->time_limit,
                       .data = data_file_reader,
                       .read_start = sim_read_file};
}

static wg_status explain(const settings *settings, const model *model, wg_error *error) {
    text explanation = {0};
    const wg_status status = model_explain(model, &explanation, error);
    // Another program may be reading data from standard output.
    const bool is_taken = settings->json || settings_output_is_stdout(settings);
    if (status == WG_OK)
        print_harmlessly(is_taken ? stderr : stdout, "%s%s", explanation.data,
                         explanation.data[explanation.length - 1] == '\n' ? "" : "\n");
    (void)fflush(stdout);
    text_free(&explanation);
    return status;
}

static wg_status load_without_clash(const settings *settings, load_desc desc, model *model, wg_error *error) {
    input_list inputs;
    inputs_open(&inputs, settings, &desc.kernel_files);
    desc.kernel_files = inputs.collector;
    wg_status status = model_load(model, &settings->scene, &desc, error);
    if (status == WG_OK)
        status = inputs_check_outputs(&inputs, settings, error);
    inputs_close(&inputs);
    return status;
}

// A helix is easily typed in t without its r(t) =.
static void note_lone_point(const model *model, const wg_notes *notes) {
    const shape *only = model->shapes;
    if (only->is_alone && only->is_plotted && only->object.kind == FORMULA_AS_TYPED &&
        only->marks.kind == MARKS_POINTS && surface_uses_time(&only->surface))
        note(notes, "t is the time, so this is one moving point; for the curve, start it with r(t) =");
}

wg_status app_open_model(const settings *settings, const load_desc *desc, model *model, wg_error *error) {
    const scene *scene = &settings->scene;
    const load_desc usual = app_load_desc(settings);
    desc = desc ? desc : &usual;
    TRY(load_without_clash(settings, *desc, model, error));
    if (scene->has_idle_sections)
        note(&desc->notes, "'%s' is read as one object. " SECTIONS_ADVICE, scene->path);
    note_ignored_by_shapes(settings, model, &desc->notes);
    note_lone_point(model, &desc->notes);
    model_note_unused_params(model, scene, &desc->notes);
    return settings->explain ? explain(settings, model, error) : WG_OK;
}

wg_status app_update_model(const settings *settings, model *model, wg_error *error) {
    const load_desc desc = app_load_desc(settings);
    return model_load(model, &settings->scene, &desc, error);
}
