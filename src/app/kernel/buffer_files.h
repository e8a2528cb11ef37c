// A kernel's buffers as .csv and .npy files.
#pragma once

#include "core/number.h"
#include "core/scalar.h"
#include "media/table.h"

typedef struct host_buffer {
    wg_variable variable;
    uint8_t *data; // packed elements; NULL if there are none
    size_t count;
} host_buffer;

// Gives the buffer `count` elements of zeros.
wg_status buffer_allocate(host_buffer *buffer, double count, wg_error *error);

// The file's numbers, with a row for each element. Free the table even after a failure.
wg_status buffer_read_table(const wg_variable *variable, const char *path, const wg_notes *notes, table *out,
                            wg_error *error);

wg_status buffer_load(host_buffer *buffer, const char *path, const wg_notes *notes, wg_error *error);

// The path must end in .csv or .npy, or be "-" for CSV on standard output.
wg_status buffer_check_path(const char *path, wg_error *error);
wg_status buffer_save(const host_buffer *buffer, const char *path, wg_error *error);

// With digits enough to read back as the same value. Returns `out`.
const char *scalar_format(wg_scalar type, const void *from, char out[NUMBER_TEXT_SIZE]);
