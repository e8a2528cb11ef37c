// Numbers read from a CSV or .npy file, as rows of a given width.
#pragma once

#include "core/error.h"

#include <stdlib.h>

typedef struct table {
    double *values; // row after row
    size_t rows;
} table;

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
