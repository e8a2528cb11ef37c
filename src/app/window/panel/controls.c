// The panel's widgets, from top to bottom.
#include "app/window/panel/state.h"
#include "core/names.h"
#include "core/number.h"
#include "os/clock.h"
#include "scene/edit.h"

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

static const char *listed_function(const void *viewer, size_t index) {
    return viewer_function_name(viewer, index);
}

// As its flag would, so that the value counts as the user's own.
static void request_value(panel *panel, const option *option, const char *value, unsigned change) {
    panel_request *request = &panel->request;
    const size_t index = (size_t)(request->selected - request->scene.objects);
    want(panel, scene_set(&request->scene, index, option, value, NULL) == WG_OK, change);
}

// A list of an option's choices, under the names that its flag uses.
static void option_choice(panel *panel, const char *label, const char *key, unsigned change) {
    const option *option = scene_option(key);
    const void *holder =
        option->group == GROUP_OBJECT ? (void *)panel->request.selected : &panel->request.scene;
    unsigned value = 0;
    memcpy(&value, (const char *)holder + option->offset, sizeof value);
    size_t chosen = value;
    if (ui_choice(label, &chosen, listed_name, option->choices, ""))
        request_value(panel, option, option->choices[chosen], change);
}

static const char *listed_object(const void *model, size_t index) {
    const struct model *listed = model;
    return index < listed->count ? listed->shapes[index].name : NULL;
}

static void show_objects(viewer *viewer) {
    size_t chosen = viewer->selected;
    if (viewer->model.count > 1 && ui_choice("Object", &chosen, listed_object, &viewer->model, ""))
        viewer->panel->request.object = chosen;
}

static void show_formula(viewer *viewer) {
    panel *panel = viewer->panel;
    size_t function = viewer_function_index(viewer);
    if (ui_choice("Function", &function, listed_function, viewer, ""))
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
    for (size_t k = 0; k < wanted->params.count; k++) {
        ui_begin_group((int)k);
        param *item = &wanted->params.items[k];
        const double before = item->value;
        if (ui_slider(item->name, &item->value, panel->param_ranges[k]))
            item->value = param_snap(item, item->value);
        want(panel, item->value != before, CHANGE_SETTINGS);
        ui_end_group();
    }
    double resolution = panel->request.selected->resolution;
    ui_slider("Resolution", &resolution, (ui_range){1, WG_MAX_RESOLUTION, "%.0f", true});
    const uint32_t whole = (uint32_t)fmax(1, fmin(round(resolution), WG_MAX_RESOLUTION));
    want(panel, whole != panel->request.selected->resolution, CHANGE_SETTINGS);
    panel->request.selected->resolution = whole;
}

// Time has no end, so its slider shows one page of it, which does not turn during a drag.
static void show_time_slider(viewer *viewer) {
    panel *panel = viewer->panel;
    const ui_range page = {panel->time_page, panel->time_page + time_page_seconds, "%.3f s", false};
    viewer->changed |= ui_slider("Time", &viewer->subject.time, page);
    viewer->time_held = ui_last_is_active();
    if (!viewer->time_held)
        panel->time_page = floor(viewer->subject.time / time_page_seconds) * time_page_seconds;
}

static void show_motion(viewer *viewer) {
    panel *panel = viewer->panel;
    button(panel, "Step back", ACTION_STEP_BACK, 0, 3);
    button(panel, viewer->paused ? "Play###pause" : "Pause###pause", ACTION_PAUSE, 1, 3);
    button(panel, "Step", ACTION_STEP, 2, 3);
    show_time_slider(viewer);
    ui_slider("Speed", &viewer_scene(viewer)->speed, (ui_range){-4, 4, "%.2f", false});
    panel->request.scene.speed = viewer_scene(viewer)->speed;
    option_choice(panel, "Morph", "morph", CHANGE_OBJECTS);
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
    object *wanted = panel->request.selected;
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
        if (chosen != typed)
            request_value(panel, scene_option("color"), color_name(NULL, chosen), CHANGE_SETTINGS);
    }
    if (chosen == typed)
        field_show(panel, FIELD_COLOR, "r, g, b");
}

static void show_look(viewer *viewer) {
    panel *panel = viewer->panel;
    scene *wanted = &panel->request.scene;
    option_choice(panel, "Renderer", "renderer", CHANGE_SETTINGS);
    option_choice(panel, "Style", "style", CHANGE_SETTINGS);
    show_color(panel);
    bool shadows = viewer_has_shadows(viewer);
    if (ui_checkbox("Shadows", &shadows, 0, 3)) {
        wanted->look.shadows = shadows ? TOGGLE_ON : TOGGLE_OFF;
        want(panel, true, CHANGE_SETTINGS);
    }
    want(panel, ui_checkbox("Axes", &wanted->look.axes, 1, 3), CHANGE_SETTINGS);
    viewer->changed |= ui_checkbox("Refine", &viewer->refine, 2, 3);
}

static void show_domain(panel *panel) {
    field_show(panel, FIELD_U_RANGE, "u or x");
    field_show(panel, FIELD_V_RANGE, "v, y or z");
    option_choice(panel, "Up", "up", CHANGE_OBJECTS);
    option_choice(panel, "Aspect", "aspect", CHANGE_OBJECTS);
}

static void show_messages(const viewer *viewer) {
    const bool has_notice = clock_seconds() < viewer->notice_until;
    if (viewer->problem.status == WG_OK && !viewer->picture.slow && !has_notice)
        return;
    ui_begin_window(UI_MESSAGES);
    if (viewer->problem.status != WG_OK)
        problem_show(viewer->problem.message);
    if (viewer->picture.slow && !has_notice)
        ui_text(UI_WARNING, "This is slow to draw.");
    if (has_notice)
        ui_text(UI_PLAIN, viewer->notice);
    ui_end_window();
}

void controls_show(viewer *viewer) {
    panel *panel = viewer->panel;
    ui_begin_window(UI_SIDE_PANEL);
    show_objects(viewer);
    show_formula(viewer);
    show_sliders(panel);
    if (ui_section("Motion", true))
        show_motion(viewer);
    if (ui_section("Look", true))
        show_look(viewer);
    if (ui_section("Ranges and axes", false))
        show_domain(panel);
    button(panel, "Screenshot", ACTION_SCREENSHOT, 0, 2);
    button(panel, "Save scene", ACTION_SAVE_SCENE, 1, 2);
    button(panel, "Reset camera", ACTION_RESET_CAMERA, 0, 2);
    button(panel, "Keys", ACTION_SHOW_KEYS, 1, 2);
    if (ui_section("Performance", true))
        figures_show(viewer);
    ui_end_window();
    show_messages(viewer);
}

void keys_show(void) {
    ui_begin_window(UI_CENTRED);
    key_help help;
    for (size_t k = 0; keys_help(k, &help); k++)
        ui_fact(help.keys, help.meaning, 10);
    ui_end_window();
}

#endif
