// CSV of any width, in which an empty cell is a hole.
#pragma once

#include "media/table.h"

// `content` is decoded text.
wg_status csv_read_matrix(const char *content, const wg_notes *notes, table *out, wg_error *error);
