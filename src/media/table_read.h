// Reading a table from a file.
#pragma once

#include "media/table.h"

// Tells .npy from CSV by content. A table has at least one row. Free it even after a failure.
wg_status table_read(const char *path, const table_desc *desc, table *out, wg_error *error);
