#include "app/window/edit/editor.h"

#include "core/number.h"
#include "core/utf8.h"
#include "formula/formula.h"

#include <ctype.h>

static size_t step_right(const char *string, size_t place) {
    return string[place] ? place + utf8_length(string + place) : place;
}

static size_t step_left(const char *string, size_t place) {
    return utf8_start(string, place - (place > 0));
}

size_t count_characters(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; start++)
        count += !utf8_continues(*start);
    return count;
}

// ---- Rows ----

text_row row_starting_at(const char *string, size_t start, size_t columns) {
    size_t end = start;
    size_t after_space = 0;
    size_t after_operator = 0;
    for (size_t used = 0; string[end] && string[end] != '\n'; used++) {
        if (used == MAX(columns, 1)) {
            end = after_space ? after_space : after_operator ? after_operator : end;
            return (text_row){start, end, end};
        }
        // A break near the start would leave the row almost empty.
        const bool may_break = used >= columns / 3;
        after_space = may_break && string[end] == ' ' ? end + 1 : after_space;
        after_operator = may_break && strchr("+-*/,;=", string[end]) ? end + 1 : after_operator;
        end = step_right(string, end);
    }
    return (text_row){start, end, string[end] ? end + 1 : SIZE_MAX};
}

text_cell cell_of_place(const char *string, size_t place, size_t columns) {
    text_cell cell = {0};
    text_row row = row_starting_at(string, 0, columns);
    for (; row.next <= place; cell.row++)
        row = row_starting_at(string, row.next, columns);
    cell.column = count_characters(string + row.start, string + place);
    return cell;
}

size_t place_of_cell(const char *string, text_cell cell, size_t columns) {
    text_row row = row_starting_at(string, 0, columns);
    for (; cell.row > 0 && row.next != SIZE_MAX; cell.row--)
        row = row_starting_at(string, row.next, columns);
    if (cell.row > 0)
        return row.end;
    // The end of a wrapped row is the start of the next.
    const size_t last = row.next == row.end ? step_left(string, row.end) : row.end;
    size_t place = row.start;
    for (; cell.column > 0 && place < last; cell.column--)
        place = step_right(string, place);
    return place;
}

// ---- The caret ----

static size_t selection_start(const editor *editor) {
    return MIN(editor->caret, editor->anchor);
}

static size_t selection_end(const editor *editor) {
    return MAX(editor->caret, editor->anchor);
}

static bool is_of_word(char byte) {
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

static size_t skip_left(const char *string, size_t place, bool word) {
    while (place > 0 && is_of_word(string[place - 1]) == word)
        place--;
    return place;
}

static size_t skip_right(const char *string, size_t place, bool word) {
    while (string[place] && is_of_word(string[place]) == word)
        place++;
    return place;
}

static size_t destination(const editor *editor, motion motion) {
    const char *string = text_string(&editor->text);
    const size_t columns = editor->columns ? editor->columns : SIZE_MAX;
    const text_cell at = cell_of_place(string, editor->caret, columns);
    switch (motion) {
    case MOVE_LEFT:
        return step_left(string, editor->caret);
    case MOVE_RIGHT:
        return step_right(string, editor->caret);
    case MOVE_WORD_LEFT:
        return skip_left(string, skip_left(string, editor->caret, false), true);
    case MOVE_WORD_RIGHT:
        return skip_right(string, skip_right(string, editor->caret, false), true);
    case MOVE_UP:
        return at.row > 0 ? place_of_cell(string, (text_cell){at.row - 1, at.column}, columns) : 0;
    case MOVE_DOWN:
        return place_of_cell(string, (text_cell){at.row + 1, at.column}, columns);
    case MOVE_ROW_START:
    case MOVE_ROW_END:
        return place_of_cell(string, (text_cell){at.row, motion == MOVE_ROW_END ? SIZE_MAX : 0}, columns);
    default:
        return motion == MOVE_END ? editor->text.length : 0;
    }
}

void editor_place_caret(editor *editor, size_t place, bool selects) {
    editor->caret = place;
    editor->anchor = selects ? editor->anchor : place;
}

void editor_move(editor *editor, motion motion, bool selects) {
    if (!selects && editor->caret != editor->anchor && (motion == MOVE_LEFT || motion == MOVE_RIGHT))
        editor_place_caret(editor, (motion == MOVE_LEFT ? selection_start : selection_end)(editor), false);
    else
        editor_place_caret(editor, destination(editor, motion), selects);
}

void editor_select_all(editor *editor) {
    editor->anchor = 0;
    editor->caret = editor->text.length;
}

void editor_select_word(editor *editor) {
    editor->anchor = skip_left(text_string(&editor->text), editor->caret, true);
    editor->caret = skip_right(text_string(&editor->text), editor->caret, true);
}

void editor_add_selection(const editor *editor, text *out) {
    text_add_bytes(out, text_string(&editor->text) + selection_start(editor),
                   selection_end(editor) - selection_start(editor));
}

// ---- The text ----

void editor_free(editor *editor) {
    text_free(&editor->text);
    editor->caret = editor->anchor = 0;
}

void editor_set(editor *editor, const char *string) {
    editor_free(editor);
    text_add(&editor->text, string);
    editor_place_caret(editor, editor->text.length, false);
}

void editor_erase(editor *editor, motion motion) {
    if (editor->caret == editor->anchor)
        editor_move(editor, motion, true);
    const size_t start = selection_start(editor);
    const size_t end = selection_end(editor);
    if (end > start)
        memmove(editor->text.data + start, editor->text.data + end, editor->text.length - end + 1);
    editor->text.length -= end - start;
    editor_place_caret(editor, start, false);
}

// Each character must take one column, so tabs become spaces. A copied line often brings its line end.
static void add_typed(text *out, const char *typed, bool allows_lines) {
    for (; *typed; typed++) {
        const bool is_line_end = *typed == '\n' || (*typed == '\r' && typed[1] != '\n');
        if (is_line_end && allows_lines)
            text_add(out, "\n");
        else if (*typed == '\t' || (is_line_end && typed[1]))
            text_add(out, " ");
        else if ((unsigned char)*typed >= ' ')
            text_add_bytes(out, typed, 1);
    }
}

wg_status editor_insert(editor *editor, const char *typed, bool allows_lines, wg_error *error) {
    const char *old = text_string(&editor->text);
    text edited = {0};
    text_add_bytes(&edited, old, selection_start(editor));
    add_typed(&edited, typed, allows_lines);
    const size_t caret = edited.length;
    text_add(&edited, old + selection_end(editor));
    wg_status status = text_check(&edited, error);
    char counts[2][NUMBER_TEXT_SIZE];
    if (edited.length > FORMULA_MAX_BYTES)
        status =
            fail_input(error, "nothing was added: that would make %s bytes, and a box holds %s",
                       count_format(edited.length, counts[0]), count_format(FORMULA_MAX_BYTES, counts[1]));
    text_free(status == WG_OK ? &editor->text : &edited);
    TRY(status);
    editor->text = edited;
    editor_place_caret(editor, caret, false);
    return WG_OK;
}
