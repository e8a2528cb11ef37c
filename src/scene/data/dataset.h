// Numbers from a file, as they stand in it and as they are understood.
#pragma once

#include "media/table.h"
#include "scene/box.h"

// A file's numbers as they stand in it. A hole is NaN.
typedef struct data_table {
    double *values; // row after row
    size_t rows, columns;
    bool has_triples; // each place holds x, y and z
    bool has_corner;  // the first cell is empty or a word, as where a row of x meets a column of y
    bool has_title;   // it is a word, so it cannot be a hole
    bool is_picture;  // so its first row is the top one
    uint32_t *colors; // of a picture, as 0xRRGGBB
    char names[3][COLUMN_NAME_SIZE]; // from a header of two or three columns; or empty
} data_table;

typedef struct dataset {
    uint64_t id;
    bool is_grid;         // or else a list of points, which fills its rows one after another
    bool has_coordinates; // or else x and y count the columns and rows
    uint32_t columns, rows;
    size_t count;   // of the places that the file gives
    double *x, *y;  // of each column and row, for heights; otherwise NULL
    double *values; // a height for each place; or without those two, x, y and z
    box bounds;
    char axis_names[3][COLUMN_NAME_SIZE]; // each may be empty

    // An image lies flat at z = 0, and its values colour it.
    bool is_image;
    double value_range[2];
    uint32_t *colors; // if it is a picture
} dataset;
