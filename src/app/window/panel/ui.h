// The part of Dear ImGui that the panel uses, for C. Like Dear ImGui, it has one context at a time.
// Positions are in framebuffer pixels, and text is UTF-8.
#pragma once

#include "app/window/event.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- The context and its frames (ui_context.cpp) ----

// `scale` multiplies every size.
void ui_create(float scale);
void ui_destroy(void);

// The font atlas, a byte of coverage for each texel, if it has changed since the last call. Otherwise NULL.
const uint8_t *ui_changed_atlas(uint32_t *width, uint32_t *height);

// Run a frame after each event, as a frame sees only the latest state of each key and button.
void ui_feed(const window_event *event);
void ui_begin_frame(uint32_t width, uint32_t height, double elapsed);
void ui_end_frame(void);

bool ui_wants_pointer(void);
bool ui_wants_keys(void);

bool ui_has_open_list(void);

// Leaves the box or list that has the keyboard.
void ui_release_keys(void);

typedef struct ui_vertex {
    float position[2], atlas_position[2];
    uint8_t color[4];
} ui_vertex;

typedef struct ui_mesh {
    const ui_vertex *vertices;
    const uint16_t *indices;
    uint32_t vertex_count, index_count, batch_count;
} ui_mesh;

typedef struct ui_batch {
    float left, top, right, bottom; // it is clipped to these
    uint32_t first_vertex, first_index, index_count;
} ui_batch;

// What the last frame drew, back to front. False past the last mesh.
bool ui_get_mesh(size_t index, ui_mesh *mesh);
ui_batch ui_get_batch(size_t mesh, size_t index);

// ---- Widgets (ui_widgets.cpp). Those that edit a value return true when they change it. ----

enum {
    UI_FONT_PIXELS = 16, // times the scale, and rounded down
    UI_PANEL_FONTS = 22  // the side panel's width, in font heights
};

typedef enum ui_place { UI_SIDE_PANEL, UI_MESSAGES, UI_CENTRED, UI_DIALOG } ui_place;
void ui_begin_window(ui_place place);
void ui_end_window(void);

// A heading that folds. True while it is open.
bool ui_section(const char *title, bool starts_open);

// Widgets are told apart by their labels, within the groups around them.
void ui_begin_group(int id);
void ui_end_group(void);

typedef enum ui_tone { UI_PLAIN, UI_QUIET, UI_FAINT, UI_WARNING, UI_ERROR } ui_tone;

// Prose, which wraps.
void ui_text(ui_tone tone, const char *text);

// One line in a monospaced font, which shows ui_code_columns() characters.
void ui_code(ui_tone tone, const char *text);
size_t ui_code_columns(void);

// A name, and a value that starts `indent` font heights to the right.
void ui_fact(const char *name, const char *value, float indent);

// Button `index` of `count` that share a row, which holds nothing else. Checkboxes share rows likewise.
bool ui_button(const char *label, int index, int count);
bool ui_checkbox(const char *label, bool *value, int index, int count);

// Starts a row. The widget that follows fills the rest of it.
void ui_row_label(const char *label);

// `name` gives the choices, and NULL past the last.
bool ui_choice(const char *label, size_t *chosen, const char *(*name)(const void *user, size_t index),
               const void *user);

typedef struct ui_range {
    double minimum, maximum;
    const char *format; // for printf
    bool logarithmic;
} ui_range;

// With Ctrl+click any number can be typed, even outside the range. Without a label it is a cell.
bool ui_slider(const char *label, double *value, ui_range range);

// True while the last widget is dragged or typed in.
bool ui_last_is_active(void);

// ---- Cells, which share a row; lists and pop-ups (ui_cells.cpp) ----

// The width of the next cell, in font heights. 0 is the rest of the row, and less than 0 leaves that much.
void ui_width(float width);

// The same, for a cell to the right of the last.
void ui_cell(float width);

void ui_gap(void);
void ui_label(ui_tone tone, const char *text);
bool ui_cell_button(const char *label);
bool ui_tick(bool *value);

// A title that folds and unfolds when it is clicked. True while it is open.
bool ui_fold(const char *title, bool starts_open, bool stands_out, bool *clicked);

// A button that shows a colour, or a blend through several. They are 0xRRGGBB.
bool ui_swatch(const uint32_t *colors, size_t count);

// For the last widget, while the pointer is on it.
void ui_tip(const char *text);

void ui_begin_disabled(bool is_disabled);
void ui_end_disabled(void);

// End it only if this gives true.
bool ui_begin_popup(bool opens);
void ui_end_popup(bool closes);

void ui_begin_list(int rows);
bool ui_list_item(const char *text, bool is_chosen, bool *is_double);
void ui_end_list(void);

// ---- A cell of monospaced text (ui_text_box.cpp) ----

// How many characters a row of it would hold, if it came next.
size_t ui_box_columns(void);

typedef struct ui_box_hit {
    bool is_pressed, is_dragged, is_double, has_shift;
    long row; // a drag may leave the box
    size_t column;
} ui_box_hit;

ui_box_hit ui_box(size_t rows, bool is_focused, bool is_refused);

// These draw in the last box. A mark between equal columns is the caret, and any other is a selection.
void ui_box_text(size_t row, ui_tone tone, const char *start, const char *end);
void ui_box_mark(size_t row, size_t from, size_t to);

void ui_scroll_to_last(void);

#ifdef __cplusplus
}
#endif
