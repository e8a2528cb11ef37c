// Reading a table from the bytes of a CSV file.
#pragma once

#include "media/table.h"

wg_status table_from_csv(const void *bytes, size_t size, const table_desc *desc, table *out, wg_error *error);
