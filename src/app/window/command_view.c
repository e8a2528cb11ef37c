// `wavegrid view`: setting the window up and taking it down. What happens in between is in frame_loop.c.
#include "app/window/panel/panel.h"
#include "app/window/pixels.h"
#include "app/window/view.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

// The device's remarks, such as a formula that floats cannot hold, belong in the panel too.
static void on_note(void *user, const char *text) {
    view_say(user, "%s", text);
}

// All that can refuse the user's input comes before the window, and what needs no device comes first.
static wg_status prepare_scene(view *view, wg_error *error) {
    const scene *scene = view_scene(view);
    if (view->settings->panel == TOGGLE_ON && !PANEL_IS_BUILT)
        view_say(view, "this build has no panel, as it was made without Dear ImGui. H lists the keys.");
    TRY(view_watch_files(view, error));
    TRY(app_open_surface(view->settings, &view->subject.surface, error));
    const wg_picture_desc picture = app_picture_desc(scene);
    TRY(app_check_picture(view->settings, view->subject.surface, &picture, error));
    TRY(pixels_check_screenshot(view->settings->screenshot, error));

    wg_context_desc desc = app_context_desc(view->settings);
    desc.notes = (wg_notes){on_note, view};
    TRY(window_connect(&view->window, &desc, error));
    TRY(wg_renderer_create(view->window.context, &view->renderer, error));
    view->window.width = scene->width;
    view->window.height = scene->height;
    view->subject.time = scene->time;
    view->refine = !gpu_is_software(view->window.context->gpu);
    return view_adopt_surface(view, error);
}

static void mention_software(view *view) {
    const bool one_sample = view_scene(view)->samples == 0;
    const bool no_shadows = view_scene(view)->shadows == TOGGLE_DEFAULT;
    if (!gpu_is_software(view->window.context->gpu) || (!one_sample && !no_shadows))
        return;
    view_say(
        view,
        "this is a software device, so the window starts with %s%s%s. --samples and --shadows override that.",
        one_sample ? "one sample a pixel" : "", one_sample && no_shadows ? " and " : "",
        no_shadows ? "no shadows" : "");
}

static wg_status open_window(view *view, wg_error *error) {
    const scene *scene = view_scene(view);
    // A size that was asked for, or that ends up in a file, is in pixels.
    const bool scaled =
        scene->width == DEFAULT_WIDTH && scene->height == DEFAULT_HEIGHT && !view->settings->screenshot;
    TRY(window_open(&view->window, "Wavegrid", scene->width, scene->height, scaled, error));
    const toggle panel = view->settings->panel;
    view->show_panel = panel == TOGGLE_DEFAULT ? panel_has_room(&view->window) : panel == TOGGLE_ON;
    return presenter_create(&view->window, &view->presenter, error);
}

// The window may be closed before its last picture is complete.
static wg_status save_on_closing(view *view, wg_error *error) {
    const char *path = view->settings->screenshot;
    if (!path && !view->screenshot_wanted)
        return WG_OK;
    live_state *state = &view->picture.state;
    while (state->samples == 0)
        TRY(live_advance(view->renderer, 1, 1, state, error));
    if (view->screenshot_wanted)
        TRY(view_save_screenshot(view, error));
    return path ? view_save_last_picture(view, path, error) : WG_OK;
}

static wg_status run_window(view *view, wg_error *error) {
    TRY(prepare_scene(view, error));
    TRY(open_window(view, error));
    mention_software(view);
    TRY(view_run(view, error));
    TRY(save_on_closing(view, error));
    return gpu_check_validation(view->window.context->gpu, error);
}

wg_status command_view(settings *settings, bool *passed, wg_error *error) {
    *passed = true;
    view *view = calloc(1, sizeof *view);
    if (!view)
        return fail_memory(error);
    view->settings = settings;
    const wg_status status = run_window(view, error);

    presenter_destroy(&view->presenter);
    panel_destroy(view->panel);
    wg_renderer_destroy(view->renderer);
    wg_surface_destroy(view->subject.surface);
    window_close(&view->window);
    watch_free(&view->files.scene_watch);
    watch_free(&view->files.kernel_watch);
    settings_destroy(view->reloaded);
    free(view);
    return status;
}
