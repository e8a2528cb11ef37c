// Room for a file that is being written. Sizes are in bytes, and UINT64_MAX where there is no known limit.
#pragma once

#include <stdint.h>
#include <stdio.h>

uint64_t disk_free_space(FILE *stream);

// The largest file that this process may write.
uint64_t disk_file_limit(void);

// Sets space aside where the file system can, without changing the file's size.
void disk_reserve(FILE *stream, uint64_t bytes);
