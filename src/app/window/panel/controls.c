// The panel's parts, from top to bottom.
#include "app/window/edit/wording.h"
#include "app/window/panel/state.h"
#include "core/number.h"
#include "os/clock.h"

#ifdef WAVEGRID_HAS_PANEL

static const double time_page_seconds = 20;

static void show_file_buttons(viewer *viewer) {
    panel *panel = viewer->panel;
    action_button(panel, "Open", ACTION_OPEN, 0, 4);
    action_button(panel, viewer_is_unsaved(viewer) ? "Save *###save" : "Save###save", ACTION_SAVE_SCENE, 1,
                  4);
    action_button(panel, "Save as", ACTION_SAVE_AS, 2, 4);
    action_button(panel, "Export", ACTION_EXPORT, 3, 4);
    ui_begin_disabled(!history_neighbour(&viewer->history, -1) && !viewer->has_refused_text);
    action_button(panel, "Undo", ACTION_UNDO, 0, 4);
    ui_end_disabled();
    ui_begin_disabled(!history_neighbour(&viewer->history, 1));
    action_button(panel, "Redo", ACTION_REDO, 1, 4);
    ui_end_disabled();
    action_button(panel, "Reframe", ACTION_RESET_CAMERA, 2, 4);
    ui_tip("Reset the camera");
    action_button(panel, "Keys", ACTION_SHOW_KEYS, 3, 4);
    ui_gap();
}

static void show_ranges(viewer *viewer) {
    row_range(viewer, 0, "x-range");
    row_range(viewer, 0, "y-range");
    row_range(viewer, 0, "z-range");
    FOR_EACH_SHAPE (shape, &viewer->model) {
        const bool has_own[] = {shape_has_own_range(shape, 0), shape_has_own_range(shape, 1)};
        if (!shape->is_alone && (has_own[0] || has_own[1]))
            ui_text(UI_PLAIN, shape->name);
        for (size_t variable = 0; variable < 2; variable++)
            if (has_own[variable])
                row_range(viewer, shape->index, variable == 0 ? "u-range" : "v-range");
    }
}

static void show_definitions(viewer *viewer) {
    const box_id id = {.kind = BOX_OPTION, .option = scene_option("define")};
    box_show(viewer, id, "such as f(x, y) = x^2 - y^2");
    box_show_problem(viewer, id);
}

// Time has no end, so its slider shows one page of it, which does not turn during a drag.
static void show_time_slider(viewer *viewer) {
    panel *panel = viewer->panel;
    const ui_range page = {panel->time_page, panel->time_page + time_page_seconds, "%.3f s", false};
    viewer->changed |= ui_slider(control_name("time"), &viewer->subject.time, page);
    viewer->time_held = ui_last_is_active();
    if (!viewer->time_held)
        panel->time_page = floor(viewer->subject.time / time_page_seconds) * time_page_seconds;
}

static void show_steps(const viewer *viewer) {
    char steps[NUMBER_TEXT_SIZE];
    char shown[128];
    c_snprintf(shown, sizeof shown, "%s, at %.2f s%s",
               count_format((uint64_t)fmax(viewer_steps(viewer), 0), steps), viewer->subject.time,
               viewer->subject.pace.is_behind && !viewer->paused ? " (slowed)" : "");
    ui_row_label("Steps");
    ui_label(UI_PLAIN, shown);
}

static void show_motion(viewer *viewer) {
    panel *panel = viewer->panel;
    const bool simulates = viewer_simulates(viewer);
    action_button(panel, "Reset", ACTION_RESET_TIME, 0, 4);
    ui_begin_disabled(simulates);
    action_button(panel, "Back", ACTION_STEP_BACK, 1, 4);
    ui_end_disabled();
    action_button(panel, viewer->paused ? "Play###pause" : "Pause###pause", ACTION_PAUSE, 2, 4);
    action_button(panel, "Step", ACTION_STEP, 3, 4);
    if (simulates)
        show_steps(viewer);
    else
        show_time_slider(viewer);
    ui_slider(control_name("speed"), &viewer_scene(viewer)->speed,
              (ui_range){simulates ? 0 : -4, 4, "%.2f", false});
    panel->request.scene.speed = viewer_scene(viewer)->speed;
}

static void show_switch(panel *panel, const char *key, bool is_on, int index) {
    if (ui_checkbox(control_name(key), &is_on, index, 3))
        request_option(panel, 0, key, is_on ? "on" : "off", CHANGE_OBJECTS);
}

static void show_look(viewer *viewer) {
    panel *panel = viewer->panel;
    const look *look = &viewer_scene(viewer)->look;
    show_switch(panel, "axes", look->axes, 0);
    show_switch(panel, "lighting", look->shading.is_lit, 1);
    show_switch(panel, "shadows", viewer_has_shadows(viewer), 2);
    row_text(viewer, 0, "title", "");
    row_text(viewer, 0, "background", "");
    row_choice(panel, 0, "projection", CHANGE_OBJECTS);
    row_choice(panel, 0, "up", CHANGE_OBJECTS);
    row_choice(panel, 0, "aspect", CHANGE_OBJECTS);
}

static void show_renderer(viewer *viewer) {
    panel *panel = viewer->panel;
    row_choice(panel, viewer->selected, "renderer", CHANGE_SETTINGS);
    row_choice(panel, viewer->selected, "evaluate", CHANGE_SETTINGS);
    row_text(viewer, 0, "samples", "auto");
    viewer->changed |= ui_checkbox("Refine still pictures", &viewer->refine, 0, 1);
    figures_show(viewer);
}

static void show_messages(const viewer *viewer) {
    const bool has_notice = clock_seconds() < viewer->notice_until;
    const bool is_slow = viewer->picture.slow && (!viewer->picture.timed || viewer_is_playing(viewer));
    if (viewer->problem.status == WG_OK && !is_slow && !has_notice && !viewer->export)
        return;
    ui_begin_window(UI_MESSAGES);
    if (viewer->problem.status != WG_OK)
        message_show(UI_ERROR, viewer->problem.message);
    if (is_slow && !has_notice)
        ui_text(UI_WARNING, "This is slow to draw.");
    if (has_notice)
        message_show(UI_PLAIN, viewer->notice);
    if (viewer->export)
        ui_text(UI_PLAIN, "Exporting…");
    ui_end_window();
}

void controls_show(viewer *viewer) {
    const scene *scene = viewer_scene(viewer);
    ui_begin_window(UI_SIDE_PANEL);
    ui_begin_disabled(viewer->question.is_asked || viewer->panel->dialog.task != TASK_NONE);
    show_file_buttons(viewer);
    object_list_show(viewer);
    if (viewer_simulates(viewer) && ui_section("Simulation", true)) {
        show_motion(viewer);
        uniform_list_show(viewer);
    }
    if (scene->params.count > 0 && ui_section("Sliders", true))
        slider_list_show(viewer);
    if (ui_section("Ranges", true))
        show_ranges(viewer);
    if (ui_section(control_name("define"), scene->definitions != NULL))
        show_definitions(viewer);
    const bool moves = viewer->subject.animated || scene->camera.orbit != 0;
    if (moves && !viewer_simulates(viewer) && ui_section("Motion", true))
        show_motion(viewer);
    if (ui_section("Look", false))
        show_look(viewer);
    if (ui_section("Renderer and timings", !scene_is_plot(scene)))
        show_renderer(viewer);
    ui_end_disabled();
    ui_end_window();
    show_messages(viewer);
}

void keys_show(void) {
    ui_begin_window(UI_CENTRED);
    key_help help;
    for (size_t k = 0; keys_help(k, &help); k++)
        ui_fact(help.keys, help.meaning, 12);
    ui_end_window();
}

#endif
