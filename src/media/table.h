// Numbers read from a CSV or .npy file, as rows of a given width.
#pragma once

#include "core/error.h"

#include <stdlib.h>

enum { COLUMN_NAME_SIZE = 200 };

typedef struct table {
    double *values; // row after row
    size_t rows, columns;
    bool has_triples;      // with ANY_COLUMNS: each place holds three numbers,
    bool has_corner;       // or the first cell is empty or a word,
    bool has_title;        // which is the latter
    size_t rank, shape[4]; // of a .npy array of plain numbers with so few axes; otherwise the rank is 0
    char names[3][COLUMN_NAME_SIZE]; // with ANY_COLUMNS: what a header calls two or three columns; or empty
} table;

// As many as the file has. A cell without a value is then NaN.
enum { ANY_COLUMNS = 0 };

// What the caller will do with the numbers, which settles how some files are to be read.
typedef struct table_desc {
    size_t columns;
    bool whole_numbers;
    const wg_notes *notes; // says how an unusual file was read; may be NULL
} table_desc;

static inline void table_free(table *table) {
    free(table->values);
    *table = (struct table){0};
}
