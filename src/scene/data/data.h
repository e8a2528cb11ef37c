// An object that is numbers from a file: heights on a grid, or points.
#pragma once

#include "core/cache.h"
#include "formula/formula.h"
#include "scene/box.h"

// A file's numbers as they stand in it. A hole is NaN.
typedef struct data_table {
    double *values; // row after row
    size_t rows, columns;
    bool has_triples; // each place holds x, y and z
    bool has_corner;  // the first cell is empty or a word, as where a row of x meets a column of y
    bool is_picture;  // so its first row is the top one
} data_table;

// File formats are beyond this tier, so the model's owner reads them. `values` is freed even after a failure.
typedef struct data_reader {
    wg_status (*read)(void *user, const char *path, const wg_notes *notes, data_table *table,
                      wg_error *error);
    void *user;
    uint64_t revision; // another value makes the files be read again
} data_reader;

typedef struct dataset {
    uint64_t id;
    bool is_grid;         // or else a list of points, which fills its rows one after another
    bool has_coordinates; // or else x and y count the columns and rows
    uint32_t columns, rows;
    size_t count;   // of the places that the file gives
    double *x, *y;  // of each column and row, for heights; otherwise NULL
    double *values; // a height for each place; or without those two, x, y and z
    box bounds;
} dataset;

// Reads the file as `kind` asks, unless the cache has it. The cache owns the result.
wg_status dataset_find(const data_reader *reader, const char *path, formula_reading kind, cache *cache,
                       const wg_notes *notes, const dataset **found, wg_error *error);

// NaN at a hole, and past the last point.
vec3 dataset_point(const dataset *data, uint32_t column, uint32_t row);

// Whether the name ends as that of a data file does.
bool path_is_data(const char *path);
