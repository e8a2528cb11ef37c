// Reading a table from the bytes of a .npy file.
#pragma once

#include "media/table.h"

#define NPY_MAGIC "\x93NUMPY"

wg_status table_from_npy(const void *bytes, size_t size, const table_desc *desc, table *out, wg_error *error);
