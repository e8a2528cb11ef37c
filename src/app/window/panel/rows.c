// Controls that are made from the table of options.
#include "app/window/edit/wording.h"
#include "app/window/panel/state.h"
#include "core/number.h"
#include "scene/edit.h"

#ifdef WAVEGRID_HAS_PANEL

void request_change(panel *panel, bool changed, change_kind change) {
    if (changed)
        panel->request.change = MAX(panel->request.change, change);
}

// As its flag would, so that the value counts as the user's own.
void request_option(panel *panel, size_t object, const char *key, const char *value, change_kind change) {
    request_change(panel, scene_set(&panel->request.scene, object, scene_option(key), value, NULL) == WG_OK,
                   change);
}

void action_button(panel *panel, const char *label, action action, int index, int count) {
    if (ui_button(label, index, count))
        panel->request.action = action;
}

static const char *listed_name(const void *names, size_t index) {
    return ((const char *const *)names)[index];
}

void row_choice(panel *panel, size_t object, const char *key, change_kind change) {
    const option *option = scene_option(key);
    const scene *scene = &panel->request.scene;
    const void *holder = option->group == GROUP_OBJECT ? (const void *)&scene->objects[object] : scene;
    unsigned value = 0;
    memcpy(&value, (const char *)holder + option->offset, sizeof value);
    size_t chosen = value;
    if (ui_choice(control_name(key), &chosen, listed_name, option->choices))
        request_option(panel, object, key, option->choices[chosen], change);
}

void row_text(viewer *viewer, size_t object, const char *key, const char *hint) {
    const box_id id = {BOX_OPTION, scene_option(key), object, 0};
    ui_row_label(control_name(key));
    box_show(viewer, id, hint);
    box_show_problem(viewer, id);
}

void row_range(viewer *viewer, size_t object, const char *key) {
    const box_id ends[] = {{BOX_RANGE, scene_option(key), object, 0},
                           {BOX_RANGE, scene_option(key), object, 1}};
    ui_row_label(control_name(key));
    ui_width(-8.3F);
    box_show(viewer, ends[0], "auto");
    ui_cell(1);
    ui_label(UI_QUIET, "to");
    ui_cell(0);
    box_show(viewer, ends[1], "auto");
    box_show_problem(viewer, ends[0]);
    box_show_problem(viewer, ends[1]);
}

#endif
