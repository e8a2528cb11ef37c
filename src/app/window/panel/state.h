// What the files of the panel share.
#pragma once

#include "app/window/edit/boxes.h"
#include "app/window/edit/editor.h"
#include "app/window/edit/listing.h"
#include "app/window/keys.h"
#include "app/window/panel/overlay.h"
#include "app/window/panel/ui.h"

// A box's text as it is typed, good or not. A box has one while it has the keyboard, and while its text is
// refused. Other boxes show the scene.
typedef struct box_draft {
    box_id id;
    editor editor;
    size_t first_row; // on show
    bool caret_moved; // so it must be brought into sight
    double edited_at; // 0 once the text has been tried
    wg_error problem; // its status is WG_OK if the text was taken
} box_draft;

// Asks for a file's name.
typedef struct dialog {
    panel_task task; // TASK_NONE while there is no dialog
    box_draft path;
    listing listing;
    size_t size_choice; // of an exported picture
    bool has_warned;    // that the file exists
} dialog;

typedef struct uniform_range {
    uint64_t key;
    ui_range range;
} uniform_range;

// Widgets cannot fail, so they only write down what is asked for. It is done once their frame has ended.
typedef struct panel_request {
    scene scene;
    change_kind change;
    const char *refusal; // if set, what to say in place of the reason that the change is refused
    size_t object;       // to select
    size_t function;     // to turn that object into
    size_t removed;      // an object. Each of these three is SIZE_MAX for none
    box_id needs_sliders;
    action action;
    answer answer;
    bool accepts_dialog;
} panel_request;

typedef struct panel {
    float scale;
    bool visible; // it was in the last frame presented
    bool shows_fps;
    overlay overlay;
    double last_frame;
    panel_request request;

    uint32_t revision; // of the viewer, when the drafts were begun
    LIST(box_draft) drafts;
    box_id focus;         // the box that has the keyboard
    scene before_typing;  // in that box
    bool box_was_pressed; // since the pointer's button last went down
    int tab;              // 1 or -1 while the keyboard is on its way to the next or the previous box
    box_id last_box;      // that was laid out
    dialog dialog;

    LIST(uniform_range) uniform_ranges;
    double time_page; // where the time slider starts
    wg_picture_stats stats;
    double stats_stamp;
} panel;

// ---- drafts.c: from typed text to the scene ----

// NULL if the box has none. It is good until a draft is added or dropped.
box_draft *drafts_find(panel *panel, box_id id);
box_draft *drafts_focused(panel *panel);

// Gives the keyboard to a box, or with BOX_NONE to none. Apply the drafts first.
void drafts_focus(viewer *viewer, box_id id);

// Tries a formula whose typing has paused, or with `at_once` whatever was edited.
wg_status drafts_apply(viewer *viewer, bool at_once, wg_error *error);

// Tries a box's text again, with a new slider for each name that it lacks.
wg_status drafts_add_sliders(viewer *viewer, box_id id, wg_error *error);

void drafts_forget_object(panel *panel, size_t index);
void drafts_forget_sliders(panel *panel);
void drafts_clear(panel *panel);
bool drafts_hold_work(const panel *panel);

// ---- typing.c ----

// Carries out a key or a character that edits text.
void typing_handle(viewer *viewer, box_draft *draft, const window_event *event);

// ---- text_box.c ----

// In the next cell. `hint` shows while it is empty.
void box_show(viewer *viewer, box_id id, const char *hint);
void box_show_draft(box_draft *draft, const char *hint);

// Why its text is refused, if it is. This takes rows of its own.
void box_show_problem(viewer *viewer, box_id id);

// ---- rows.c: a control for an option, under its name. `object` counts only for an object's option ----

void request_change(panel *panel, bool changed, change_kind change);
void request_option(panel *panel, size_t object, const char *key, const char *value, change_kind change);
void row_choice(panel *panel, size_t object, const char *key, change_kind change);
void row_text(viewer *viewer, size_t object, const char *key, const char *hint);
void row_range(viewer *viewer, size_t object, const char *key);
void action_button(panel *panel, const char *label, action action, int index, int count);

// ---- The parts, in controls.c, the three *_list.c, figures.c and problem.c ----

void controls_show(viewer *viewer);
void keys_show(void);
void object_list_show(viewer *viewer);
void slider_list_show(viewer *viewer);
void uniform_list_show(viewer *viewer);
void figures_show(viewer *viewer);

// Shows a message in the panel's words, keeping any caret under its place.
void message_show(ui_tone tone, const char *message);

// ---- dialog.c ----

void dialog_open(viewer *viewer, panel_task task);
void dialog_close(dialog *dialog);
void dialog_show(viewer *viewer);
wg_status dialog_accept(viewer *viewer, wg_error *error);
void question_show(viewer *viewer);
