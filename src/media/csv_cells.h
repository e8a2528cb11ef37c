// The pieces of a CSV file: rows, cells, and numbers as spreadsheets spell them.
#pragma once

#include "core/error.h"

enum { CSV_CELL_SIZE = 400 }; // enough for any double written out in full

typedef struct csv_cursor {
    const char *at; // in text that ends in a NUL, with "\n" line ends
    char separator; // ' ' for runs of blanks, or '\n' for one cell a line
    size_t line;    // from 1
    bool row_ended;
    size_t comments, first_comment; // how many lines of them it has passed, and the number of the first
} csv_cursor;

// Moves to the start of the next row, past comment lines. False at the end of the text.
bool csv_next_row(csv_cursor *cursor);

// The next cell without its quotes and outer blanks, cut short if it is long. False at the end of the row.
bool csv_next_cell(csv_cursor *cursor, char cell[CSV_CELL_SIZE]);

// `mark` is the decimal mark. The other of '.' and ',' may group thousands, as may spaces and apostrophes.
bool csv_number(const char *cell, char mark, double *value);

// It seems meant as a number, whether or not it is one.
bool csv_looks_numeric(const char *cell);

// What spreadsheets and data libraries write where they have no number, such as N/A and #DIV/0!.
bool csv_is_missing_value(const char *cell);
