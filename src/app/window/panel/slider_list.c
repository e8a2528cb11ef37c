// The sliders of the scene's parameters, each with its ends and step.
#include "app/window/edit/sliders.h"
#include "app/window/panel/state.h"

#ifdef WAVEGRID_HAS_PANEL

static void show_limits(viewer *viewer, size_t index) {
    static const struct {
        const char *label;
        float width;
    } parts[] = {[SLIDER_FROM] = {"from", 2.2F}, [SLIDER_TO] = {"to", 1}, [SLIDER_STEP] = {"step", 2}};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        (part > 0 ? ui_cell : ui_width)(parts[part].width);
        ui_label(UI_QUIET, parts[part].label);
        ui_cell(part == SLIDER_STEP ? 0 : 4.6F);
        box_show(viewer, (box_id){BOX_SLIDER, NULL, index, part}, part == SLIDER_STEP ? "any" : "");
    }
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        box_show_problem(viewer, (box_id){BOX_SLIDER, NULL, index, part});
}

// True if it is to be removed.
static bool show_slider(panel *panel, param *item) {
    const param slider = slider_of(item);
    double value = item->value;
    ui_row_label(item->name);
    ui_width(-1.75F);
    if (ui_slider(NULL, &value, (ui_range){slider.minimum, slider.maximum, "%.4g", false}) &&
        param_snap(&slider, value) != item->value) {
        slider_move(item, value);
        request_change(panel, true, CHANGE_SETTINGS);
    }
    ui_cell(0);
    const bool is_removed = ui_cell_button("×");
    ui_tip("Remove");
    return is_removed;
}

void slider_list_show(viewer *viewer) {
    panel *panel = viewer->panel;
    param_list *params = &panel->request.scene.params;
    size_t removed = SIZE_MAX;
    for (size_t k = 0; k < params->count; k++) {
        ui_begin_group((int)(WG_MAX_OBJECTS + k));
        removed = show_slider(panel, &params->items[k]) ? k : removed;
        show_limits(viewer, k);
        ui_end_group();
    }
    if (removed == SIZE_MAX)
        return;
    sliders_remove(params, removed);
    drafts_forget_sliders(panel);
    request_change(panel, true, CHANGE_SETTINGS);
    panel->request.refusal = "the slider stays, as a formula or a colour uses it";
}

#endif
