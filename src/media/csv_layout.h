// How a CSV file is laid out. The separator, the header and the decimal mark are found from the numbers.
#pragma once

#include "media/csv_cells.h"

typedef struct csv_layout {
    csv_cursor start;  // at the first row of numbers
    csv_cursor header; // at the last row of text before it; its line is 0 if there is none
    size_t first_column;
    bool skips_first_column;
    bool has_bare_commas; // they are decimal marks, in a file of one column
    char mark;
} csv_layout;

// Each fills its part of a layout that starts from {0}.
wg_status csv_find_start(const char *content, csv_layout *found, wg_error *error);
wg_status csv_choose_mark(csv_layout *in, const wg_notes *notes, wg_error *error);

// `use` completes the sentence.
void csv_note_header(const csv_layout *in, const char *use, const wg_notes *notes);
void csv_note_comments(const csv_cursor *end, const wg_notes *notes);

// The first separator outside quotes, of those in `choices`; 0 if the line has none.
char csv_separator_in(const char *line, const char *choices);

typedef struct row_summary {
    size_t filled, numbers, first_filled, end; // `end` is one past the last filled cell
    bool starts_like_data;
} row_summary;

row_summary csv_summarise_row(csv_cursor cursor);

// The first cell of some kind. Its line is 0 until there is one.
typedef struct seen_cell {
    size_t line;
    char cell[CSV_CELL_SIZE];
} seen_cell;

void csv_sight(seen_cell *first, const char *cell, size_t line);

// The error for a cell that should be a number. Columns count from 0.
wg_status csv_fail_number(const char *cell, size_t line, size_t column, wg_error *error);
