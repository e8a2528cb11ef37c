// From the settings to the library's descriptions.
#include "app/commands.h"

#include "app/messages.h"
#include "core/file.h"

#include <stdlib.h>
#include <string.h>

static void print_note(void *user, const char *message) {
    (void)user;
    message_print(message);
}

static void print_validation_only(void *user, const char *message) {
    if (strncmp(message, "Vulkan validation", strlen("Vulkan validation")) == 0)
        print_note(user, message);
}

wg_notes app_notes(const settings *settings) {
    return (wg_notes){settings->quiet ? print_validation_only : print_note, NULL};
}

wg_context_desc app_context_desc(const settings *settings) {
    return (wg_context_desc){.struct_size = sizeof(wg_context_desc),
                             .device = settings->device,
                             .debug = settings->debug,
                             .notes = app_notes(settings)};
}

wg_status app_open_context(const settings *settings, wg_context **context, wg_error *error) {
    const wg_context_desc desc = app_context_desc(settings);
    return wg_context_create(&desc, context, error);
}

static wg_status create_surface(const settings *settings, wg_surface **surface, wg_error *error) {
    const scene *scene = &settings->scene;
    wg_param params[SETTINGS_MAX_PARAMS];
    for (size_t k = 0; k < scene->param_count; k++)
        params[k] = (wg_param){scene->params[k].name, scene->params[k].value};
    const wg_surface_kernel_desc kernel = {.struct_size = sizeof kernel,
                                           .path = scene->kernel,
                                           .entry = scene->entry,
                                           .buffer = scene->points_buffer,
                                           .settings = scene->sets.items,
                                           .setting_count = scene->sets.count,
                                           .time_limit = settings->time_limit,
                                           .files = settings->kernel_files};
    const wg_surface_desc desc = {.struct_size = sizeof desc,
                                  .function = scene->function,
                                  .formula = scene->formula,
                                  .kernel = scene->kernel ? &kernel : NULL,
                                  .params = params,
                                  .param_count = scene->param_count,
                                  .resolution = scene->resolution,
                                  .u_range = {scene->u_range[0], scene->u_range[1]},
                                  .v_range = {scene->v_range[0], scene->v_range[1]},
                                  .sampling = scene->sampling,
                                  .morph = scene->morph,
                                  .hold = scene->hold > 0 ? scene->hold : -1,
                                  .transition = scene->transition > 0 ? scene->transition : -1,
                                  .seed = scene->seed,
                                  .up = scene->up,
                                  .aspect = scene->aspect,
                                  .start_time = scene->time,
                                  .notes = app_notes(settings)};
    return wg_surface_create(&desc, surface, error);
}

static wg_status explain(const settings *settings, const wg_surface *surface, wg_error *error) {
    char *explanation = NULL;
    TRY(wg_surface_explain(surface, &explanation, error));
    // Another program may be reading data from standard output.
    const bool is_taken = settings->json || (settings->output && strcmp(settings->output, "-") == 0);
    const size_t length = strlen(explanation);
    (void)fprintf(is_taken ? stderr : stdout, "%s%s", explanation,
                  length && explanation[length - 1] == '\n' ? "" : "\n");
    (void)fflush(stdout);
    free(explanation);
    return WG_OK;
}

wg_status app_open_surface(const settings *settings, wg_surface **surface, wg_error *error) {
    wg_status status = create_surface(settings, surface, error);
    if (status == WG_BAD_INPUT)
        settings_cite(settings, "formula", settings->scene.formula, error);
    if (status == WG_OK && settings->explain)
        status = explain(settings, *surface, error);
    if (status != WG_OK) {
        wg_surface_destroy(*surface);
        *surface = NULL;
    }
    return status;
}

wg_picture_desc app_picture_desc(const scene *scene) {
    return (wg_picture_desc){.struct_size = sizeof(wg_picture_desc),
                             .width = scene->width,
                             .height = scene->height,
                             .time = scene->time,
                             .eye = scene->eye.given ? scene->eye.at : NULL,
                             .target = scene->target.given ? scene->target.at : NULL,
                             .fov = scene->fov,
                             .method = scene->method,
                             .source = scene->source,
                             .evaluation = scene->evaluation,
                             .style = scene->style,
                             .color = scene->color,
                             .samples = scene->samples,
                             .no_shadows = scene->shadows == TOGGLE_OFF,
                             .axes = scene->axes,
                             .background = scene->background,
                             .background_color = scene->background_color};
}

wg_status app_check_picture(const settings *settings, const wg_surface *surface, const wg_picture_desc *desc,
                            wg_error *error) {
    wg_picture_desc uncolored = *desc;
    uncolored.color = NULL;
    TRY(wg_check_picture(surface, &uncolored, error));
    const wg_status status = wg_check_picture(surface, desc, error);
    if (status == WG_BAD_INPUT)
        settings_cite(settings, "color", desc->color, error);
    return status;
}

wg_status app_save_scene(const scene *scene, const char *path, wg_error *error) {
    text contents = {0};
    wg_status status = scene_format(scene, path, &contents, error);
    if (status == WG_OK)
        status = file_write(path, contents.data, contents.length, error);
    text_free(&contents);
    return status;
}
