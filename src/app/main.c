#include "api/renderer.h"
#include "app/cli/help.h"
#include "app/commands.h"
#include "app/messages.h"
#include "app/output/interrupt.h"
#include "app/settings_load.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_CHECK_FAILED = 1 };

static command_function *const commands[COMMAND_COUNT] = {
    [COMMAND_VIEW] = command_view,     [COMMAND_RENDER] = command_render,
    [COMMAND_EXPORT] = command_export, [COMMAND_VALIDATE] = command_validate,
    [COMMAND_BENCH] = command_bench,   [COMMAND_KERNEL] = command_kernel,
    [COMMAND_FILTER] = command_filter, [COMMAND_DEVICES] = command_devices,
    [COMMAND_LIST] = command_list,
};

static wg_status print_document(const settings *settings, wg_error *error) {
    text out = {0};
    if (settings->help)
        help_format(settings->command_named ? settings->command : COMMAND_COUNT, &out);
    else if (settings->version)
        text_printf(&out, "wavegrid %s\n", wg_version());
    else if (settings->generate == DOCUMENT_MAN)
        manual_format(&out);
    else
        completion_format(&out);
    const wg_status status = text_check(&out, error);
    (void)fputs(text_string(&out), stdout);
    text_free(&out);
    return status;
}

static wg_status check_scene(settings *settings, model *model, wg_error *error) {
    TRY(app_open_model(settings, NULL, model, error));
    model_settle_defaults(model, &settings->scene);
    // A renderer's limit on resolution is no concern of a command that does not draw at that resolution.
    const bool is_drawn =
        settings->command != COMMAND_EXPORT && settings->command != COMMAND_VALIDATE && !settings->sweep;
    FOR_EACH_SHAPE (shape, model)
        shape->surface.resolution = is_drawn ? shape->surface.resolution : 1;
    const shot_desc first = shot_describe(&settings->scene, 0);
    return model_check_picture(model, &first, error);
}

// A scene that cannot be drawn must not replace a good file.
static wg_status check_and_save_scene(settings *settings, wg_error *error) {
    model model = {0};
    const wg_status status = check_scene(settings, &model, error);
    model_free(&model);
    if (status != WG_OK || !settings->save_scene)
        return status;
    return scene_save(&settings->scene, settings->save_scene, error);
}

static wg_status run(settings *settings, bool *passed, wg_error *error) {
    if (settings->help || settings->version || settings->generate)
        return print_document(settings, error);
    // Without a command, --explain is a question and not a request for a window.
    if (settings->explain && !settings->command_named && !settings->frames && !settings->screenshot)
        return check_and_save_scene(settings, error);
    if (settings->save_scene) {
        struct settings silent = *settings; // the command will say these things
        silent.quiet = true;
        silent.explain = false;
        silent.scene.only = 0;
        TRY(check_and_save_scene(&silent, error));
    }
    return commands[settings->command](settings, passed, error);
}

static wg_status flush_output(wg_error *error) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return WG_OK;
    return fail_system(error, "cannot write to standard output%s%s", errno ? ": " : "",
                       errno ? strerror(errno) : "");
}

int main(int argc, char **argv) {
    signals_prepare();
    wg_error error = {0};
    settings *settings = NULL;
    bool passed = true;
    wg_status status = settings_load(argc, argv, &settings, &error);
    if (status == WG_OK)
        status = run(settings, &passed, &error);
    settings_destroy(settings);
    if (status == WG_OK)
        status = flush_output(&error);
    // Dying of the signal that cancelled the work, rather than exiting, tells a calling script to stop too.
    interrupt_deliver();
    if (status != WG_OK) {
        (void)fflush(stdout);
        message_print(error.message);
        // An ordinary exit runs the driver's handlers, which may wait for the kernel or free what it is
        // using.
        if (status == WG_TIMED_OUT)
            _Exit(WG_BAD_INPUT);
        return (int)status;
    }
    return passed ? 0 : EXIT_CHECK_FAILED;
}
