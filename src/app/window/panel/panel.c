// The panel's life: making it, giving it input, and doing what its widgets ask.
#include "app/window/panel/panel.h"
#include "app/window/panel/state.h"
#include "os/clock.h"

#include <stdlib.h>

#ifdef WAVEGRID_HAS_PANEL

// A window that fills a projector's screen gets larger text as well.
static float scale_for(const window *window) {
    const double screen = window_content_scale(window);
    const double height = window->height / screen;
    return (float)fmin(4, screen * (height >= 1400 ? 1.75 : height >= 1000 ? 1.375 : 1));
}

static uint32_t width_for(const window *window) {
    return (uint32_t)(UI_FONT_PIXELS * scale_for(window)) * UI_PANEL_FONTS;
}

bool panel_has_room(const window *window) {
    return window->width >= 2.25 * width_for(window) && window->height >= width_for(window);
}

// A --screenshot must have the size that was asked for.
uint32_t panel_inset(const viewer *viewer) {
    const bool beside =
        viewer->show_panel && panel_has_room(&viewer->window) && !viewer->settings->screenshot;
    return beside ? width_for(&viewer->window) : 0;
}

static bool is_wanted(const viewer *viewer) {
    return viewer->show_panel || viewer->show_keys;
}

static void release_ui(panel *panel) {
    if (panel->scale == 0)
        return;
    overlay_destroy(&panel->overlay);
    panel->overlay = (overlay){0};
    ui_destroy();
}

void panel_destroy(panel *panel) {
    if (panel)
        release_ui(panel);
    free(panel);
}

static void lay_out(viewer *viewer) {
    panel *panel = viewer->panel;
    const double now = clock_seconds();
    panel->request = (panel_request){
        .scene = *viewer_scene(viewer), .function = SIZE_MAX, .object = SIZE_MAX, .action = ACTION_NONE};
    panel->request.selected = &panel->request.scene.objects[viewer->selected];
    viewer->time_held = false;
    ui_begin_frame(viewer->window.width, viewer->window.height, now - panel->last_frame);
    panel->last_frame = now;
    if (viewer->show_panel)
        controls_show(viewer);
    if (viewer->show_keys)
        keys_show();
    ui_end_frame();
}

// Makes the panel when it is first wanted, and keeps up with the screen's scale and the scene.
static wg_status prepare(viewer *viewer, wg_error *error) {
    if (!viewer->panel)
        viewer->panel = calloc(1, sizeof *viewer->panel);
    panel *panel = viewer->panel;
    if (!panel)
        return fail_memory(error);
    if (panel->revision != viewer->revision)
        TRY(fields_load(viewer, error));
    const float scale = scale_for(&viewer->window);
    if (scale == panel->scale)
        return WG_OK;
    release_ui(panel);
    ui_create(scale);
    panel->scale = scale;
    TRY(overlay_create(viewer->window.context->gpu, &panel->overlay, error));
    ui_feed(&(window_event){.kind = EVENT_MOVE, .x = viewer->pointer.x, .y = viewer->pointer.y});
    lay_out(viewer); // a new window is measured in one frame, and shown in the next
    return WG_OK;
}

static wg_status change_scene(viewer *viewer, const panel_request *request, wg_error *error) {
    if (request->function != SIZE_MAX)
        return viewer_select_function(viewer, request->function, error);
    if (request->change == CHANGE_OBJECTS)
        return viewer_change_objects(viewer, &request->scene, error);
    return request->change == CHANGE_SETTINGS ? viewer_change_settings(viewer, &request->scene, error)
                                              : WG_OK;
}

// A slider is refused many times in one drag, so refusals stay off standard error.
static wg_status run_frame(viewer *viewer, wg_error *error) {
    TRY(prepare(viewer, error));
    lay_out(viewer);
    const panel_request *request = &viewer->panel->request;
    const wg_status status = change_scene(viewer, request, error);
    if (status == WG_BAD_INPUT)
        viewer->problem = *error;
    else
        TRY(status);
    if (request->object != SIZE_MAX) {
        TRY(fields_apply(viewer, true, error));
        viewer_select_object(viewer, request->object);
    }
    if (request->add_slider)
        TRY(fields_add_slider(viewer, error));
    return action_perform(viewer, request->action, error);
}

// Each press is a whole tap. The system repeats keys itself, and a long frame must not look like a held key.
static wg_status type_key(viewer *viewer, const window_event *event, wg_error *error) {
    if (event->kind == EVENT_KEY && !event->down)
        return WG_OK;
    ui_feed(event);
    TRY(run_frame(viewer, error));
    if (event->kind == EVENT_TEXT)
        return WG_OK;
    ui_feed(&(window_event){.kind = EVENT_KEY, .code = event->code});
    return run_frame(viewer, error);
}

// Dear ImGui's Esc takes back what was typed, but here that is already on show. So Esc only leaves the box.
static wg_status leave_box(viewer *viewer, wg_error *error) {
    ui_release_keys();
    TRY(fields_apply(viewer, true, error));
    return run_frame(viewer, error);
}

wg_status panel_handle_event(viewer *viewer, const window_event *event, bool *taken, wg_error *error) {
    *taken = false;
    if (!viewer->panel && !is_wanted(viewer))
        return WG_OK;
    TRY(prepare(viewer, error));
    if (event->kind == EVENT_KEY || event->kind == EVENT_TEXT) {
        const action action = keys_action(event);
        if (!ui_wants_keys() || action == ACTION_SAVE_SCENE)
            return action == ACTION_NONE ? WG_OK : fields_apply(viewer, true, error);
        *taken = true;
        return event->kind == EVENT_KEY && action == ACTION_QUIT ? leave_box(viewer, error)
                                                                 : type_key(viewer, event, error);
    }
    ui_feed(event);
    TRY(run_frame(viewer, error));
    // The camera must see every move and release, or a drag that ends over the panel would never stop.
    *taken = ui_wants_pointer() && (event->kind == EVENT_SCROLL || event->down);
    return WG_OK;
}

wg_status panel_update(viewer *viewer, wg_error *error) {
    if (!viewer->panel && !is_wanted(viewer))
        return WG_OK;
    TRY(prepare(viewer, error));
    TRY(fields_apply(viewer, false, error));
    return run_frame(viewer, error);
}

// Focus takes a few frames to arrive, and the next key may be in the queue already.
wg_status panel_edit_formula(viewer *viewer, wg_error *error) {
    viewer->show_panel = true;
    TRY(prepare(viewer, error));
    lay_out(viewer);
    viewer->panel->focus_formula = true;
    for (int frame = 0; frame < 3; frame++)
        lay_out(viewer);
    viewer->panel->focus_formula = false;
    return WG_OK;
}

wg_status panel_draw(viewer *viewer, const gpu_image **overlay, wg_error *error) {
    *overlay = NULL;
    if (!viewer->panel)
        return WG_OK;
    panel *panel = viewer->panel;
    window *window = &viewer->window;
    window->needs_drawing |= panel->visible != is_wanted(viewer);
    panel->visible = is_wanted(viewer);
    if (!panel->visible)
        return WG_OK;
    *overlay = &panel->overlay.image;
    return overlay_update(&panel->overlay, window->width, window->height, &window->needs_drawing, error);
}

#endif
