// Writing NumPy's .npy files.
#pragma once

#include "core/file.h"

// The type of this machine's floats.
#define NPY_FLOAT32 (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "<f4" : ">f4")

// Starts a file. The elements follow, with the last index running fastest. `descr` is a plain type such as
// "<f4", or a list of fields in Python's syntax, such as "[('mass', '<f4'), ('id', '<u4')]".
wg_status npy_write_header(output_file *file, const char *descr, const size_t *shape, size_t rank,
                           wg_error *error);
