// The panel's life: making it, giving it input, and doing what its widgets ask.
#include "app/window/panel/panel.h"
#include "app/window/edit/objects.h"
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
        viewer->show_panel && panel_has_room(&viewer->window) && !viewer->first_settings->screenshot;
    return beside ? width_for(&viewer->window) : 0;
}

static bool has_dialog(const viewer *viewer) {
    return viewer->panel && viewer->panel->dialog.task != TASK_NONE;
}

static bool is_wanted(const viewer *viewer) {
    return viewer->show_panel || viewer->show_keys || viewer->question.is_asked || has_dialog(viewer);
}

static void release_ui(panel *panel) {
    if (panel->scale == 0)
        return;
    overlay_destroy(&panel->overlay);
    panel->overlay = (overlay){0};
    ui_destroy();
}

void panel_destroy(panel *panel) {
    if (!panel)
        return;
    release_ui(panel);
    dialog_close(&panel->dialog);
    drafts_clear(panel);
    free(panel->drafts.items);
    free(panel->uniform_ranges.items);
    free(panel);
}

static void lay_out(viewer *viewer) {
    panel *panel = viewer->panel;
    const double now = clock_seconds();
    panel->request = (panel_request){.scene = *viewer_scene(viewer),
                                     .object = SIZE_MAX,
                                     .function = SIZE_MAX,
                                     .removed = SIZE_MAX,
                                     .action = ACTION_NONE};
    panel->last_box = (box_id){0};
    viewer->time_held = false;
    ui_begin_frame(viewer->window.width, viewer->window.height, now - panel->last_frame);
    panel->last_frame = now;
    if (viewer->show_panel)
        controls_show(viewer);
    if (viewer->question.is_asked)
        question_show(viewer);
    else if (has_dialog(viewer))
        dialog_show(viewer);
    else if (viewer->show_keys)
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
        drafts_clear(panel);
    panel->revision = viewer->revision;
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

// ---- What the widgets ask for ----

static wg_status remove_object(viewer *viewer, panel_request *request, wg_error *error) {
    TRY(objects_remove(&request->scene, request->removed, error));
    const size_t selected = viewer->selected;
    TRY(viewer_edit(viewer, &request->scene, CHANGE_OBJECTS, viewer->gesture, error));
    drafts_forget_object(viewer->panel, request->removed);
    viewer_select_object(viewer, selected > request->removed ? selected - 1 : viewer->selected);
    return WG_OK;
}

static wg_status change_scene(viewer *viewer, panel_request *request, wg_error *error) {
    if (request->object != SIZE_MAX)
        viewer_select_object(viewer, request->object);
    if (request->function != SIZE_MAX)
        return viewer_select_function(viewer, request->function, error);
    if (request->removed != SIZE_MAX)
        return remove_object(viewer, request, error);
    if (request->change == CHANGE_NOTHING)
        return WG_OK;
    const wg_status status = viewer_edit(viewer, &request->scene, request->change, viewer->gesture, error);
    return status == WG_BAD_INPUT && request->refusal ? fail_input(error, "%s", request->refusal) : status;
}

// Text that was refused is the latest change, so it is the first to be undone.
static bool undoes_typing(viewer *viewer, action action) {
    const bool undoes = action == ACTION_UNDO && drafts_hold_work(viewer->panel);
    if (undoes)
        drafts_clear(viewer->panel);
    return undoes;
}

// A slider is refused many times in one drag, so refusals stay off standard error.
static wg_status run_frame(viewer *viewer, wg_error *error) {
    TRY(prepare(viewer, error));
    lay_out(viewer);
    panel_request *request = &viewer->panel->request;
    const wg_status status = change_scene(viewer, request, error);
    if (status == WG_BAD_INPUT)
        viewer->problem = *error;
    else
        TRY(status);
    TRY(drafts_add_sliders(viewer, request->needs_sliders, error));
    if (request->accepts_dialog && has_dialog(viewer))
        TRY(dialog_accept(viewer, error));
    if (request->answer != ANSWER_NONE)
        TRY(viewer_answer(viewer, request->answer, error));
    const bool is_done = undoes_typing(viewer, request->action);
    viewer->has_refused_text = drafts_hold_work(viewer->panel);
    return is_done ? WG_OK : action_perform(viewer, request->action, error);
}

// ---- Input ----

static wg_status apply_typing(viewer *viewer, bool leaves_box, wg_error *error) {
    TRY(drafts_apply(viewer, true, error));
    if (leaves_box)
        drafts_focus(viewer, (box_id){0});
    viewer->has_refused_text = drafts_hold_work(viewer->panel);
    return WG_OK;
}

static wg_status press_tab(viewer *viewer, int direction, wg_error *error) {
    TRY(apply_typing(viewer, false, error));
    viewer->panel->tab = direction;
    lay_out(viewer);
    const bool was_last = viewer->panel->tab != 0;
    viewer->panel->tab = 0;
    return was_last ? apply_typing(viewer, true, error) : WG_OK;
}

static wg_status type_in_box(viewer *viewer, box_draft *draft, const window_event *event, wg_error *error) {
    const int key = event->kind == EVENT_KEY ? event->code : 0;
    const bool is_enter = key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
    const bool adds_line = box_holds_formula(draft->id) && !(event->modifiers & GLFW_MOD_CONTROL);
    if (key != 0 && (!event->down || (event->repeated && (is_enter || key == GLFW_KEY_ESCAPE))))
        return WG_OK;
    if (has_dialog(viewer) && is_enter)
        return dialog_accept(viewer, error);
    if (has_dialog(viewer) && key == GLFW_KEY_ESCAPE)
        dialog_close(&viewer->panel->dialog);
    else if (key == GLFW_KEY_TAB && !has_dialog(viewer))
        return press_tab(viewer, event->modifiers & GLFW_MOD_SHIFT ? -1 : 1, error);
    else if (key == GLFW_KEY_ESCAPE || (is_enter && !adds_line))
        return apply_typing(viewer, true, error);
    else
        typing_handle(viewer, draft, event);
    return WG_OK;
}

// For a slider's number or an open list. Each press is a whole tap: the system repeats keys itself, and a
// long frame must not look like a held key.
static wg_status type_in_widget(viewer *viewer, const window_event *event, wg_error *error) {
    if (event->kind == EVENT_KEY && !event->down)
        return WG_OK;
    if (event->kind == EVENT_KEY && event->code == GLFW_KEY_ESCAPE) {
        ui_release_keys();
        return run_frame(viewer, error);
    }
    ui_feed(event);
    TRY(run_frame(viewer, error));
    if (event->kind == EVENT_TEXT)
        return WG_OK;
    ui_feed(&(window_event){.kind = EVENT_KEY, .code = event->code});
    return run_frame(viewer, error);
}

static wg_status handle_key(viewer *viewer, const window_event *event, bool *taken, wg_error *error) {
    const action action = keys_action(event);
    const bool is_shortcut =
        action != ACTION_NONE && (event->modifiers & GLFW_MOD_CONTROL) && !has_dialog(viewer);
    if (is_shortcut) {
        TRY(apply_typing(viewer, action != ACTION_SAVE_SCENE && action != ACTION_SAVE_COPY, error));
        *taken = undoes_typing(viewer, action);
        return WG_OK;
    }
    box_draft *draft = drafts_focused(viewer->panel);
    *taken = draft || ui_wants_keys();
    if (draft && !ui_has_open_list())
        return type_in_box(viewer, draft, event, error);
    return *taken ? type_in_widget(viewer, event, error) : WG_OK;
}

// A press ends the typing, unless it is in the same box.
static wg_status handle_pointer(viewer *viewer, const window_event *event, bool *taken, wg_error *error) {
    panel *panel = viewer->panel;
    const bool is_press = event->kind == EVENT_BUTTON && event->down;
    if (is_press)
        TRY(apply_typing(viewer, false, error));
    viewer->gesture += is_press;
    panel->box_was_pressed = false;
    ui_feed(event);
    TRY(run_frame(viewer, error));
    if (is_press && !panel->box_was_pressed)
        drafts_focus(viewer, (box_id){0});
    // The camera must see every move and release, or a drag that ends over the panel would never stop.
    *taken = ui_wants_pointer() && (event->kind == EVENT_SCROLL || event->down);
    return WG_OK;
}

wg_status panel_handle_event(viewer *viewer, const window_event *event, bool *taken, wg_error *error) {
    *taken = false;
    if (!viewer->panel && !is_wanted(viewer))
        return WG_OK;
    TRY(prepare(viewer, error));
    if (event->kind == EVENT_DROP || event->kind == EVENT_CLOSE) {
        dialog_close(&viewer->panel->dialog);
        return apply_typing(viewer, true, error);
    }
    if (event->kind != EVENT_KEY && event->kind != EVENT_TEXT)
        return handle_pointer(viewer, event, taken, error);
    return viewer->question.is_asked ? WG_OK : handle_key(viewer, event, taken, error);
}

wg_status panel_update(viewer *viewer, wg_error *error) {
    if (!viewer->panel && !is_wanted(viewer))
        return WG_OK;
    TRY(prepare(viewer, error));
    TRY(drafts_apply(viewer, false, error));
    return run_frame(viewer, error);
}

wg_status panel_begin_task(viewer *viewer, panel_task task, wg_error *error) {
    viewer->show_panel |= task == TASK_FORMULA;
    TRY(prepare(viewer, error));
    if (task == TASK_FORMULA)
        drafts_focus(viewer, (box_id){BOX_SOURCE, .index = viewer->selected});
    else
        dialog_open(viewer, task);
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
