// The panel's widgets, from top to bottom.
#include "app/options.h"
#include "app/window/panel/state.h"
#include "core/names.h"
#include "core/number.h"
#include "os/clock.h"

#include <string.h>

#ifdef WAVEGRID_HAS_PANEL

static const double time_page_seconds = 20;

static void want(panel *panel, bool changed, unsigned change) {
    if (changed)
        panel->request.change = MAX(panel->request.change, change);
}

static void button(panel *panel, const char *label, action action, int index, int count) {
    if (ui_button(label, index, count))
        panel->request.action = action;
}

static const char *listed_name(const void *names, size_t index) {
    return ((const char *const *)names)[index];
}

static const char *function_name(const void *view, size_t index) {
    return view_function_name(view, index);
}

// A list of an option's choices, under the names that its flag uses.
static void option_choice(panel *panel, const char *label, const char *key, unsigned change) {
    const option *option = option_named(key);
    void *field = (char *)&panel->request.scene + (option->offset - offsetof(settings, scene));
    unsigned value = 0;
    memcpy(&value, field, sizeof value);
    size_t chosen = value;
    want(panel, ui_choice(label, &chosen, listed_name, option->choices, ""), change);
    value = (unsigned)chosen;
    memcpy(field, &value, sizeof value);
}

static void show_formula(view *view) {
    panel *panel = view->panel;
    size_t function = view_function_index(view);
    if (ui_choice("Function", &function, function_name, view, ""))
        panel->request.function = function;
    if (panel->focus_formula)
        ui_focus_next();
    panel->focus_formula = false;
    field_show(panel, FIELD_FORMULA, "Formula");
    if (panel->unknown_name[0]) {
        char label[64];
        c_snprintf(label, sizeof label, "Add a slider for %s", panel->unknown_name);
        panel->request.add_slider = ui_button(label, 0, 1);
    }
    if (panel->reading[0])
        ui_text(UI_QUIET, panel->reading);
}

static void show_sliders(panel *panel) {
    scene *wanted = &panel->request.scene;
    for (size_t k = 0; k < wanted->param_count; k++) {
        ui_begin_group((int)k);
        want(panel, ui_slider(wanted->params[k].name, &wanted->params[k].value, panel->param_ranges[k]),
             CHANGE_SETTINGS);
        ui_end_group();
    }
    double resolution = wanted->resolution;
    ui_slider("Resolution", &resolution, (ui_range){1, WG_MAX_RESOLUTION, "%.0f", true});
    const uint32_t whole = (uint32_t)fmax(1, fmin(round(resolution), WG_MAX_RESOLUTION));
    want(panel, whole != wanted->resolution, CHANGE_SETTINGS);
    wanted->resolution = whole;
}

// Time has no end, so its slider shows one page of it, which does not turn during a drag.
static void show_time_slider(view *view) {
    panel *panel = view->panel;
    const ui_range page = {panel->time_page, panel->time_page + time_page_seconds, "%.3f s", false};
    view->changed |= ui_slider("Time", &view->subject.time, page);
    view->time_held = ui_last_is_active();
    if (!view->time_held)
        panel->time_page = floor(view->subject.time / time_page_seconds) * time_page_seconds;
}

static void show_motion(view *view) {
    panel *panel = view->panel;
    button(panel, "Step back", ACTION_STEP_BACK, 0, 3);
    button(panel, view->paused ? "Play###pause" : "Pause###pause", ACTION_PAUSE, 1, 3);
    button(panel, "Step", ACTION_STEP, 2, 3);
    show_time_slider(view);
    ui_slider("Speed", &view_scene(view)->speed, (ui_range){-4, 4, "%.2f", false});
    panel->request.scene.speed = view_scene(view)->speed;
    option_choice(panel, "Morph", "morph", CHANGE_SURFACE);
}

// Position, then the maps, then a formula.
static const char *color_name(const void *unused, size_t index) {
    (void)unused;
    if (index == 0)
        return "position";
    if (wg_color_map_name(index - 1))
        return wg_color_map_name(index - 1);
    return wg_color_map_name(index - 2) ? "formula" : NULL;
}

static void show_color(panel *panel) {
    scene *wanted = &panel->request.scene;
    size_t typed = 1;
    while (color_name(NULL, typed + 1))
        typed++;
    size_t chosen = 0;
    while (chosen < typed && (panel->color_is_typed ||
                              (wanted->color && !names_equal(wanted->color, color_name(NULL, chosen)))))
        chosen++;
    if (ui_choice("Colour", &chosen, color_name, NULL, "")) {
        panel->color_is_typed = chosen == typed;
        panel->fields[FIELD_COLOR].edited_at = chosen == typed ? clock_seconds() : 0;
        wanted->color = chosen == typed ? wanted->color : color_name(NULL, chosen);
        want(panel, chosen != typed, CHANGE_SETTINGS);
    }
    if (chosen == typed)
        field_show(panel, FIELD_COLOR, "r, g, b");
}

static void show_look(view *view) {
    panel *panel = view->panel;
    scene *wanted = &panel->request.scene;
    option_choice(panel, "Renderer", "renderer", CHANGE_SETTINGS);
    option_choice(panel, "Style", "style", CHANGE_SETTINGS);
    show_color(panel);
    bool shadows = view_has_shadows(view);
    if (ui_checkbox("Shadows", &shadows, 0, 3)) {
        wanted->shadows = shadows ? TOGGLE_ON : TOGGLE_OFF;
        want(panel, true, CHANGE_SETTINGS);
    }
    want(panel, ui_checkbox("Axes", &wanted->axes, 1, 3), CHANGE_SETTINGS);
    view->changed |= ui_checkbox("Refine", &view->refine, 2, 3);
}

static void show_domain(panel *panel) {
    field_show(panel, FIELD_U_RANGE, "u or x");
    field_show(panel, FIELD_V_RANGE, "v, y or z");
    option_choice(panel, "Up", "up", CHANGE_SURFACE);
    option_choice(panel, "Aspect", "aspect", CHANGE_SURFACE);
}

static void show_messages(const view *view) {
    const bool has_notice = clock_seconds() < view->notice_until;
    if (view->problem.status == WG_OK && !view->picture.slow && !has_notice)
        return;
    ui_begin_window(UI_MESSAGES);
    if (view->problem.status != WG_OK)
        problem_show(view->problem.message);
    if (view->picture.slow && !has_notice)
        ui_text(UI_WARNING, "This is slow to draw.");
    if (has_notice)
        ui_text(UI_PLAIN, view->notice);
    ui_end_window();
}

void controls_show(view *view) {
    panel *panel = view->panel;
    ui_begin_window(UI_SIDE_PANEL);
    show_formula(view);
    show_sliders(panel);
    if (ui_section("Motion", true))
        show_motion(view);
    if (ui_section("Look", true))
        show_look(view);
    if (ui_section("Ranges and axes", false))
        show_domain(panel);
    button(panel, "Screenshot", ACTION_SCREENSHOT, 0, 2);
    button(panel, "Save scene", ACTION_SAVE_SCENE, 1, 2);
    button(panel, "Reset camera", ACTION_RESET_CAMERA, 0, 2);
    button(panel, "Keys", ACTION_SHOW_KEYS, 1, 2);
    if (ui_section("Performance", true))
        figures_show(view);
    ui_end_window();
    show_messages(view);
}

void keys_show(void) {
    ui_begin_window(UI_CENTRED);
    key_help help;
    for (size_t k = 0; keys_help(k, &help); k++)
        ui_fact(help.keys, help.meaning, 10);
    ui_end_window();
}

#endif
