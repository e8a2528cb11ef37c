// A slider for each number that a simulation's passes read, and that is not filled by its name.
#include "api/sim.h"
#include "app/window/panel/state.h"
#include "core/number.h"

#ifdef WAVEGRID_HAS_PANEL

static ui_range range_about(double value, bool is_integer) {
    const double reach = is_integer ? fmax(2 * fabs(value), 10) : value == 0 ? 1 : 2 * fabs(value);
    return (ui_range){value < 0 ? -reach : 0, reach, is_integer ? "%.0f" : "%.4g", false};
}

// A slider keeps its ends until its value is set beyond them.
static ui_range range_of(panel *panel, uint64_t key, double value, bool is_integer) {
    for (size_t k = 0; k < panel->uniform_ranges.count; k++) {
        ui_range *range = &panel->uniform_ranges.items[k].range;
        if (panel->uniform_ranges.items[k].key != key)
            continue;
        const double slack = 1e-3 * (range->maximum - range->minimum); // a slider rounds what it gives
        if (value < range->minimum - slack || value > range->maximum + slack)
            *range = range_about(value, is_integer);
        return *range;
    }
    LIST_ADD(panel->uniform_ranges, (uniform_range){key, range_about(value, is_integer)});
    return range_about(value, is_integer);
}

static void request_uniform(panel *panel, size_t object, const sim_uniform *uniform) {
    text setting = {0};
    text_printf(&setting, "%s=", uniform->name);
    for (size_t k = 0; k < uniform->count; k++)
        text_printf(&setting, uniform->is_integer ? "%s%.0f" : "%s%.7g", k ? "," : "", uniform->values[k]);
    // The scenes that undo keeps share the present list.
    scene *wanted = &panel->request.scene;
    if (pair_list_detach(&wanted->objects[object].sets, wanted->pool, NULL) == WG_OK)
        request_option(panel, object, "set", text_string(&setting), CHANGE_SETTINGS);
    text_free(&setting);
}

static void show_uniform(panel *panel, size_t object, sim_uniform *uniform) {
    const char *dot = strrchr(uniform->name, '.');
    bool changed = false;
    for (size_t k = 0; k < uniform->count; k++) {
        char label[128];
        c_snprintf(label, sizeof label, uniform->count > 1 ? "%.100s.%c" : "%.100s",
                   dot ? dot + 1 : uniform->name, "xyzw"[k]);
        const uint64_t key =
            hash_string(4 * object + k + (uniform->is_integer ? 1U << 20 : 0), uniform->name);
        ui_begin_group((int)(key >> 33));
        changed |= ui_slider(label, &uniform->values[k],
                             range_of(panel, key, uniform->values[k], uniform->is_integer));
        ui_end_group();
    }
    if (changed)
        request_uniform(panel, object, uniform);
}

void uniform_list_show(viewer *viewer) {
    FOR_EACH_SHAPE (shape, &viewer->model) {
        sim_uniform uniform;
        for (size_t k = 0; shape->sim && sim_uniform_at(shape->sim, k, &uniform); k++) {
            if (k == 0 && !shape->is_alone)
                ui_text(UI_PLAIN, shape->name);
            show_uniform(viewer->panel, shape->index, &uniform);
        }
    }
}

#endif
