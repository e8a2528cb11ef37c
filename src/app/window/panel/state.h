// What the files of the panel share.
#pragma once

#include "app/window/keys.h"
#include "app/window/panel/overlay.h"
#include "app/window/panel/ui.h"
#include "formula/formula.h"

typedef enum field_id { FIELD_FORMULA, FIELD_COLOR, FIELD_U_RANGE, FIELD_V_RANGE, FIELD_COUNT } field_id;

// A box that holds an option's value as it is typed, good or not.
typedef struct text_field {
    char text[FORMULA_MAX_BYTES + 2]; // room to pass the limit, and so be told of it
    double edited_at;                 // 0 once the text has been tried
    wg_error problem;                 // its status is WG_OK if the text was taken
} text_field;

// Widgets cannot fail, so they only write down what is asked for. It is done once their frame has ended.
typedef struct panel_request {
    scene scene;
    object *selected; // in that scene
    enum { CHANGE_NOTHING, CHANGE_SETTINGS, CHANGE_OBJECTS } change;
    size_t function, object; // to select; SIZE_MAX for none
    action action;
    bool add_slider;
} panel_request;

typedef struct panel {
    float scale;
    overlay overlay;
    double last_frame;
    bool visible; // it was in the last frame presented
    panel_request request;

    uint32_t revision; // of the viewer, when the fields were filled
    text_field fields[FIELD_COUNT];
    bool focus_formula;
    bool color_is_typed;
    char reading[256];     // how an ambiguous formula was read
    char unknown_name[32]; // what a new slider could stand for
    formula_kind first_kind;
    wg_up first_up;
    ui_range param_ranges[MAX_PARAMS];
    double time_page; // where the time slider starts
    bool shows_fps;
    wg_picture_stats stats;
    double stats_stamp;
} panel;

// ---- controls.c and figures.c ----

void controls_show(viewer *viewer);
void figures_show(viewer *viewer);
void keys_show(void);

// ---- fields.c ----

// Fills the boxes and the sliders' ranges from the scene.
wg_status fields_load(viewer *viewer, wg_error *error);
void field_show(panel *panel, field_id id, const char *label);

// Tries the boxes whose typing has paused, or with `at_once` all that were edited.
wg_status fields_apply(viewer *viewer, bool at_once, wg_error *error);

// Makes `unknown_name` a parameter.
wg_status fields_add_slider(viewer *viewer, wg_error *error);

// ---- problem.c ----

// Shows an error, keeping any caret under its place.
void problem_show(const char *message);
