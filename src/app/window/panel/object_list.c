// The list of objects, which ends in a box for adding one.
#include "app/window/edit/objects.h"
#include "app/window/edit/wording.h"
#include "app/window/panel/state.h"
#include "core/number.h"
#include "scene/color/names.h"
#include "scene/preset.h"

#ifdef WAVEGRID_HAS_PANEL

enum { SWATCH_STOPS = 8, PALETTE_COLUMNS = 10, PALETTE_SIZE = 20 };
static const float square = 1.375F; // the side of a small button, in font heights

// ---- Colour ----

static bool map_swatch(const color_map *map) {
    static const uint32_t mixed[] = {0x3050C0, 0x30C0A0, 0xE0D040, 0xE05060}; // by position or by a formula
    if (!map)
        return ui_swatch(mixed, COUNT_OF(mixed));
    uint32_t colors[SWATCH_STOPS];
    for (size_t k = 0; k < SWATCH_STOPS; k++)
        colors[k] = map->stops[k * (COUNT_OF(map->stops) - 1) / (SWATCH_STOPS - 1)];
    return ui_swatch(colors, SWATCH_STOPS);
}

// Gives the name of the colour that is clicked, or NULL.
static const char *show_color_choices(void) {
    const char *chosen = NULL;
    for (size_t k = 0; k < PALETTE_SIZE; k++) {
        uint32_t rgb = 0;
        color_from_text(preset_distinct_color(k), &rgb);
        (k % PALETTE_COLUMNS ? ui_cell : ui_width)(square);
        ui_begin_group((int)k);
        chosen = ui_swatch(&rgb, 1) ? preset_distinct_color(k) : chosen;
        ui_end_group();
    }
    for (size_t k = 0; coloring_name(k); k++) {
        ui_width(10);
        ui_begin_group(PALETTE_SIZE + (int)k);
        chosen = map_swatch(k > 0 ? color_map_at(k - 1) : NULL) ? coloring_name(k) : chosen;
        ui_end_group();
        ui_cell(6);
        ui_label(UI_PLAIN, coloring_name(k));
    }
    return chosen;
}

static void show_color(viewer *viewer, size_t index) {
    static const coloring unseen = {.kind = COLOR_UNIFORM, .rgb = 0x404450};
    const shape *shape = model_shape(&viewer->model, index);
    const coloring *coloring = shape ? &shape->coloring : &unseen;
    const bool clicked =
        coloring->kind == COLOR_UNIFORM ? ui_swatch(&coloring->rgb, 1) : map_swatch(coloring->map);
    ui_tip(control_name("color"));
    if (!ui_begin_popup(clicked))
        return;
    const char *chosen = show_color_choices();
    ui_end_popup(chosen != NULL);
    if (chosen)
        request_option(viewer->panel, index, "color", chosen, CHANGE_OBJECTS);
}

// ---- One object ----

static void show_opacity(panel *panel, size_t index) {
    double percent = 100 * panel->request.scene.objects[index].opacity;
    char value[NUMBER_TEXT_SIZE];
    if (ui_slider(NULL, &percent, (ui_range){0, 100, "%.0f%%", false}))
        request_option(panel, index, "opacity", number_format(fmax(0, fmin(percent, 100)) / 100, value),
                       CHANGE_SETTINGS);
    ui_tip(control_name("opacity"));
}

// True while the rest of the object's controls are unfolded.
static bool show_heading(viewer *viewer, size_t index) {
    panel *panel = viewer->panel;
    scene *wanted = &panel->request.scene;
    bool shown = scene_shows(wanted, index);
    if (ui_tick(&shown)) {
        objects_show(wanted, index, shown);
        request_change(panel, true, CHANGE_OBJECTS);
    }
    ui_tip("Show or hide");
    ui_cell(square);
    show_color(viewer, index);
    char spare[OBJECT_NAME_SIZE];
    ui_cell(-6.6F);
    bool clicked = false;
    // With the plain wave, the resolution and the list of functions are what there is to try.
    const bool starts_open =
        wanted->object_count == 1 && wanted->objects->function && wanted->params.count == 0;
    const bool is_open = ui_fold(scene_object_name(wanted, index, spare), starts_open,
                                 wanted->object_count > 1 && index == viewer->selected, &clicked);
    panel->request.object = clicked ? index : panel->request.object;
    ui_cell(-square - 0.375F);
    show_opacity(panel, index);
    ui_cell(0);
    panel->request.removed = ui_cell_button("×") ? index : panel->request.removed;
    ui_tip("Remove");
    return is_open;
}

typedef struct function_list {
    const viewer *viewer;
    size_t object;
} function_list;

static const char *listed_function(const void *user, size_t index) {
    const function_list *list = user;
    return viewer_function_name(list->viewer, list->object, index);
}

static void show_resolution(panel *panel, size_t index) {
    const uint32_t before = panel->request.scene.objects[index].resolution;
    double resolution = before;
    ui_slider(control_name("resolution"), &resolution, (ui_range){1, WG_MAX_RESOLUTION, "%.0f", true});
    const double whole = fmax(1, fmin(round(resolution), WG_MAX_RESOLUTION));
    char value[NUMBER_TEXT_SIZE];
    c_snprintf(value, sizeof value, "%.0f", whole);
    if (whole != before)
        request_option(panel, index, "resolution", value, CHANGE_OBJECTS);
}

static void show_details(viewer *viewer, size_t index) {
    panel *panel = viewer->panel;
    size_t function = viewer_function_index(viewer, index);
    if (ui_choice(control_name("function"), &function, listed_function, &(function_list){viewer, index})) {
        panel->request.object = index;
        panel->request.function = function;
    }
    row_choice(panel, index, "style", CHANGE_OBJECTS);
    const shape *shape = model_shape(&viewer->model, index);
    if (!shape || !shape->sim) // its buffers have their own sizes
        show_resolution(panel, index);
    row_text(viewer, index, "color", "");
    row_text(viewer, index, "color-by", "the height");
    row_text(viewer, index, "contours", "a count, or levels");
    row_text(viewer, index, "grid-lines", "a count");
    row_text(viewer, index, "label", "text beside a point");
    row_text(viewer, index, "name", "");
    row_choice(panel, index, "kind", CHANGE_OBJECTS);
    if (viewer_scene(viewer)->objects[index].function)
        row_choice(panel, index, "morph", CHANGE_OBJECTS);
}

static void show_source(viewer *viewer, box_id id, const char *hint) {
    box_show(viewer, id, hint);
    box_show_problem(viewer, id);
}

void object_list_show(viewer *viewer) {
    for (size_t k = 0; k < viewer_scene(viewer)->object_count; k++) {
        ui_begin_group((int)k);
        const bool is_open = show_heading(viewer, k);
        show_source(viewer, (box_id){BOX_SOURCE, .index = k}, "a formula, a name or a file");
        if (is_open)
            show_details(viewer, k);
        ui_end_group();
        ui_gap();
    }
    show_source(viewer, (box_id){.kind = BOX_NEW_OBJECT}, "+ add a formula, a name or a file");
}

#endif
