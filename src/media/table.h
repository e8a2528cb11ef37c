// Numbers read from a CSV or .npy file, as rows of a given width.
#pragma once

#include "core/error.h"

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

// Tells .npy from CSV by content. A table has at least one row. Free it even after a failure.
wg_status table_read(const char *path, const table_desc *desc, table *out, wg_error *error);
void table_free(table *table);

// The same, from memory.
wg_status table_from_csv(const void *bytes, size_t size, const table_desc *desc, table *out, wg_error *error);
wg_status table_from_npy(const void *bytes, size_t size, const table_desc *desc, table *out, wg_error *error);

#define NPY_MAGIC "\x93NUMPY"
