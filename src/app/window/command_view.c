// `wavegrid view`: setting the window up and taking it down. What happens in between is in frame_loop.c.
#include "app/settings_load.h"
#include "app/window/panel/panel.h"
#include "app/window/pixels.h"
#include "app/window/viewer.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

// All that can refuse the user's input comes before the window, and what needs no device comes first.
static wg_status prepare_scene(viewer *viewer, wg_error *error) {
    const scene *scene = viewer_scene(viewer);
    if (viewer->settings->panel == TOGGLE_ON && !PANEL_IS_BUILT)
        viewer_say(viewer, "this build has no panel, as it was made without Dear ImGui. H lists the keys.");
    if (viewer->settings->input)
        TRY(viewer_follow_file(viewer, viewer->settings->input, scene, error));
    TRY(viewer_open_scene(viewer, error));
    TRY(pixels_check_screenshot(viewer->settings->screenshot, error));

    wg_context_desc desc = app_context_desc(viewer->settings);
    desc.notes = viewer_notes(viewer);
    TRY(window_connect(&viewer->window, &desc, error));
    TRY(wg_renderer_create(viewer->window.context, &viewer->renderer, error));
    viewer->window.width = scene->look.size.width;
    viewer->window.height = scene->look.size.height;
    viewer->subject.time = scene->time;
    viewer->refine = !gpu_is_software(viewer->window.context->gpu);
    return viewer_adopt_scene(viewer, error);
}

static void mention_software(viewer *viewer) {
    const bool one_sample = viewer_scene(viewer)->look.samples == 0;
    const bool no_shadows = viewer_scene(viewer)->look.shadows == TOGGLE_DEFAULT;
    if (!gpu_is_software(viewer->window.context->gpu) || (!one_sample && !no_shadows))
        return;
    viewer_say(
        viewer,
        "this is a software device, so the window starts with %s%s%s. --samples and --shadows override that.",
        one_sample ? "one sample a pixel" : "", one_sample && no_shadows ? " and " : "",
        no_shadows ? "no shadows" : "");
}

static wg_status open_window(viewer *viewer, wg_error *error) {
    const scene *scene = viewer_scene(viewer);
    // A size that was asked for, or that ends up in a file, is in pixels.
    const bool scaled = scene->look.size.width == DEFAULT_WIDTH &&
                        scene->look.size.height == DEFAULT_HEIGHT && !viewer->settings->screenshot;
    TRY(window_open(&viewer->window, "Wavegrid", scene->look.size.width, scene->look.size.height, scaled,
                    error));
    const toggle panel = viewer->settings->panel;
    viewer->show_panel = panel == TOGGLE_DEFAULT ? panel_has_room(&viewer->window) : panel == TOGGLE_ON;
    return presenter_create(&viewer->window, &viewer->presenter, error);
}

// The window may be closed before its last picture is complete.
static wg_status save_on_closing(viewer *viewer, wg_error *error) {
    const char *path = viewer->first_settings->screenshot;
    if (!path && !viewer->screenshot_wanted)
        return WG_OK;
    live_state *state = &viewer->picture.state;
    while (state->samples == 0)
        TRY(live_advance(viewer->renderer, 1, 1, state, error));
    if (viewer->screenshot_wanted)
        TRY(viewer_save_screenshot(viewer, error));
    return path ? viewer_save_last_picture(viewer, path, error) : WG_OK;
}

static wg_status run_window(viewer *viewer, wg_error *error) {
    TRY(prepare_scene(viewer, error));
    TRY(open_window(viewer, error));
    mention_software(viewer);
    TRY(viewer_run(viewer, error));
    TRY(save_on_closing(viewer, error));
    return gpu_check_validation(viewer->window.context->gpu, error);
}

wg_status command_view(settings *settings, bool *passed, wg_error *error) {
    *passed = true;
    viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return fail_memory(error);
    viewer->first_settings = viewer->settings = settings;
    const wg_status status = run_window(viewer, error);
    viewer_finish_export(viewer, true);

    presenter_destroy(&viewer->presenter);
    panel_destroy(viewer->panel);
    wg_renderer_destroy(viewer->renderer);
    model_free(&viewer->model);
    window_close(&viewer->window);
    watch_free(&viewer->files.scene_watch);
    watch_free(&viewer->files.kernel_watch);
    free(viewer->files.path);
    free(viewer->question.path);
    history_free(&viewer->history);
    settings_destroy(viewer->reloaded);
    free(viewer);
    return status;
}
