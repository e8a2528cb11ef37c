// Compiled shaders, kept in a folder from one run to the next. Nothing here fails: an entry that is missing
// or damaged, or cannot be written, is compiled again. Threads and processes may share it, and NULL is a
// cache that keeps nothing.
#pragma once

#include "core/text.h"

typedef struct disk_cache disk_cache;

// The folder is made when the first entry is stored.
disk_cache *disk_cache_open(const char *folder);
void disk_cache_close(disk_cache *cache);

// `out` must be empty, and stays so if there is no such entry.
bool disk_cache_load(const disk_cache *cache, uint64_t key, text *out);

// The oldest entries make way, so that all come to at most 64 MiB.
void disk_cache_store(disk_cache *cache, uint64_t key, const void *bytes, size_t count);
