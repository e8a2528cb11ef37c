// Laying out a text box, and what the pointer does in it.
#include "app/window/edit/sliders.h"
#include "app/window/panel/state.h"
#include "core/number.h"

#ifdef WAVEGRID_HAS_PANEL

enum { MAX_ROWS = 10 };

typedef struct box_look {
    const char *hint;
    ui_tone tone;
    bool is_focused;
} box_look;

static void show_selection(const editor *editor, text_row row, size_t shown_row) {
    const char *string = text_string(&editor->text);
    const size_t from = MAX(MIN(editor->caret, editor->anchor), row.start);
    const size_t to = MIN(MAX(editor->caret, editor->anchor), row.end);
    if (from < to)
        ui_box_mark(shown_row, count_characters(string + row.start, string + from),
                    count_characters(string + row.start, string + to));
}

static void show_rows(const box_draft *draft, size_t rows, box_look look) {
    const editor *editor = &draft->editor;
    const char *string = text_string(&editor->text);
    size_t start = place_of_cell(string, (text_cell){draft->first_row, 0}, editor->columns);
    for (size_t k = 0; k < rows && start != SIZE_MAX; k++) {
        const text_row row = row_starting_at(string, start, editor->columns);
        if (look.is_focused)
            show_selection(editor, row, k);
        ui_box_text(k, look.tone, string + row.start, string + row.end);
        start = row.next;
    }
    if (!string[0])
        ui_box_text(0, UI_FAINT, look.hint, look.hint + strlen(look.hint));
}

// The box is as tall as its text, up to a limit. Past that, it shows the rows about the caret.
static ui_box_hit show_text(box_draft *draft, box_look look) {
    editor *editor = &draft->editor;
    const char *string = text_string(&editor->text);
    editor->columns = ui_box_columns();
    const size_t all_rows = cell_of_place(string, editor->text.length, editor->columns).row + 1;
    const size_t rows = MIN(all_rows, MAX_ROWS);
    const text_cell caret = cell_of_place(string, editor->caret, editor->columns);
    draft->first_row = MIN(MIN(draft->first_row, caret.row), all_rows - rows);
    draft->first_row = MAX(draft->first_row + rows - 1, caret.row) - (rows - 1);

    const ui_box_hit hit = ui_box(rows, look.is_focused, draft->problem.status != WG_OK);
    show_rows(draft, rows, look);
    if (look.is_focused)
        ui_box_mark(caret.row - draft->first_row, caret.column, caret.column);
    if (look.is_focused && draft->caret_moved)
        ui_scroll_to_last();
    draft->caret_moved = false;
    return hit;
}

static void follow_pointer(box_draft *draft, ui_box_hit hit) {
    editor *editor = &draft->editor;
    const text_cell cell = {(size_t)MAX((long)draft->first_row + hit.row, 0), hit.column};
    if (hit.is_pressed || hit.is_dragged)
        editor_place_caret(editor, place_of_cell(text_string(&editor->text), cell, editor->columns),
                           hit.is_dragged || hit.has_shift);
    if (hit.is_pressed && hit.is_double)
        editor_select_word(editor);
}

void box_show_draft(box_draft *draft, const char *hint) {
    follow_pointer(draft, show_text(draft, (box_look){hint, UI_PLAIN, true}));
}

static ui_box_hit show_value(viewer *viewer, box_id id, const char *hint) {
    box_draft value = {.id = id};
    const bool is_chosen = box_read(id, viewer_scene(viewer), &viewer->model, &value.editor.text);
    const ui_box_hit hit = show_text(&value, (box_look){hint, is_chosen ? UI_PLAIN : UI_FAINT, false});
    editor_free(&value.editor);
    return hit;
}

static void follow_tab(viewer *viewer, box_id id) {
    panel *panel = viewer->panel;
    const box_id previous = panel->last_box;
    panel->last_box = id;
    if (panel->tab == 0 || !box_equal(panel->tab > 0 ? previous : id, panel->focus))
        return;
    drafts_focus(viewer, panel->tab > 0 ? id : previous);
    panel->tab = 0;
}

void box_show(viewer *viewer, box_id id, const char *hint) {
    panel *panel = viewer->panel;
    follow_tab(viewer, id);
    const bool is_focused = box_equal(id, panel->focus);
    box_draft *draft = drafts_find(panel, id);
    const uint64_t option = id.option ? (uint64_t)(id.option - scene_options) : 0;
    const size_t columns = ui_box_columns();
    ui_begin_group((int)(hash64(id.kind + 8 * (id.part + 8 * (id.index + 256 * option))) >> 33));
    const ui_box_hit hit =
        draft ? show_text(draft, (box_look){hint, UI_PLAIN, is_focused}) : show_value(viewer, id, hint);
    ui_end_group();

    panel->box_was_pressed |= hit.is_pressed;
    if (hit.is_pressed)
        drafts_focus(viewer, id);
    // The first click on a short value selects it, ready to be typed over.
    draft = drafts_find(panel, id);
    if (draft && (is_focused || (hit.is_pressed && box_holds_formula(id)))) {
        draft->editor.columns = columns;
        follow_pointer(draft, hit);
    }
}

void box_show_problem(viewer *viewer, box_id id) {
    const box_draft *draft = drafts_find(viewer->panel, id);
    if (!draft || draft->problem.status == WG_OK)
        return;
    message_show(UI_ERROR, draft->problem.message);
    char name[SLIDER_NAME_SIZE];
    char label[2 * SLIDER_NAME_SIZE];
    if (id.kind == BOX_SLIDER || id.kind == BOX_RANGE || !slider_name_in(draft->problem.message, name))
        return;
    c_snprintf(label, sizeof label, "Add a slider for %s", name);
    if (ui_button(label, 0, 1))
        viewer->panel->request.needs_sliders = id;
}

#endif
