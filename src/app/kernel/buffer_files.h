// A kernel's buffers as .csv and .npy files.
#pragma once

#include "core/number.h"
#include "core/scalar.h"
#include "media/table.h"

typedef struct host_buffer {
    wg_variable variable;
    uint8_t *data; // packed elements; NULL if there are none
    size_t count;
    uint32_t axes, size[3]; // where there are several axes, the elements are a grid
} host_buffer;

// Gives the buffer `count` elements of zeros.
wg_status buffer_allocate(host_buffer *buffer, double count, wg_error *error);

// The file's numbers, with a row for each element. Free the table even after a failure.
wg_status buffer_read_table(const wg_variable *variable, const char *path, const wg_notes *notes, table *out,
                            wg_error *error);

// Does a --buffer NAME=COUNT|FILE. What is not a number is taken for a file, of which `files` hears.
wg_status buffer_fill(host_buffer *buffer, const wg_setting *flag, const wg_notes *notes,
                      const wg_notes *files, wg_error *error);

// The path must end in .csv or .npy, or be "-" for CSV on standard output. A 2D image may also be a .png.
wg_status buffer_check_path(const host_buffer *buffer, const char *path, wg_error *error);
wg_status buffer_save(const host_buffer *buffer, const char *path, const wg_notes *notes, wg_error *error);

void note_if_transparent(const uint8_t *rgba, size_t pixels, const wg_notes *notes);

// With digits enough to read back as the same value. Returns `out`.
const char *scalar_format(wg_scalar type, const void *from, char out[NUMBER_TEXT_SIZE]);
