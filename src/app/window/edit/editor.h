// Text that is being typed, in a box of monospaced characters that wraps. Dear ImGui's own boxes cannot wrap.
// Places are offsets in bytes of UTF-8, and always lie between characters.
#pragma once

#include "core/text.h"

// Start from {0}.
typedef struct editor {
    text text;
    size_t caret, anchor; // the selection lies between them
    size_t columns;       // of the box that showed it last
} editor;

// ---- Rows ----

typedef struct text_row {
    size_t start, end; // without a line end
    size_t next;       // where the following row starts; SIZE_MAX after the last
} text_row;

// A row that is too long breaks after a space if it can, or else after an operator, or else anywhere.
text_row row_starting_at(const char *string, size_t start, size_t columns);

typedef struct text_cell {
    size_t row, column;
} text_cell;

text_cell cell_of_place(const char *string, size_t place, size_t columns);

// The nearest place to a cell that may lie past the end of its row, or below the last.
size_t place_of_cell(const char *string, text_cell cell, size_t columns);

size_t count_characters(const char *start, const char *end);

// ---- Editing ----

// Replaces the text, and puts the caret at its end.
void editor_set(editor *editor, const char *string);
void editor_free(editor *editor);

typedef enum motion {
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_WORD_LEFT,
    MOVE_WORD_RIGHT,
    MOVE_UP,
    MOVE_DOWN,
    MOVE_ROW_START,
    MOVE_ROW_END,
    MOVE_START,
    MOVE_END
} motion;

void editor_move(editor *editor, motion motion, bool selects);
void editor_place_caret(editor *editor, size_t place, bool selects);
void editor_select_all(editor *editor);
void editor_select_word(editor *editor);
void editor_add_selection(const editor *editor, text *out);

// Removes the selection, or else what the motion passes over.
void editor_erase(editor *editor, motion motion);

// Puts typed or pasted text in the place of the selection. If the result would be longer than a formula may
// be, that is an error and nothing changes.
wg_status editor_insert(editor *editor, const char *typed, bool allows_lines, wg_error *error);
