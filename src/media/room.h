// Whether a file will fit, asked before the work of writing it.
#pragma once

#include "core/file.h"

// The bytes that the file can take, by the disk's free space and the process's limit. UINT64_MAX for a pipe,
// or where that is not known.
uint64_t output_room(const output_file *file);

// WG_SYSTEM_ERROR if the file cannot take this many.
wg_status output_require_room(const output_file *file, uint64_t bytes, wg_error *error);

// Has the disk set space aside, which makes the writing faster. That space no longer counts as room. The file
// must come to hold at least this many bytes, or it would keep blocks that it does not use.
void output_reserve(const output_file *file, uint64_t bytes);
