// Things that are costly to make, kept under a hash of what they were made from. Start from {0}.
//
// Work goes in rounds: cache_begin, any number of finds and adds, and then perhaps cache_trim. Nothing is
// destroyed in between, so a round that fails can be followed by one that finds all the old things again.
#pragma once

#include "core/error.h"
#include "core/list.h"

typedef struct cache {
    LIST(struct cache_entry) entries;
    uint64_t clock, round_start;
} cache;

void cache_begin(cache *cache);

// NULL if there is nothing under this key.
void *cache_find(cache *cache, uint64_t key);

// The cache owns `value` even if this fails. A NULL value counts as a lack of memory.
wg_status cache_add(cache *cache, uint64_t key, void *value, void (*destroy)(void *value), wg_error *error);

// The same for a copy of a plain value.
wg_status cache_add_copy(cache *cache, uint64_t key, const void *value, size_t size, wg_error *error);

// Has cache_find give something under this key, to remember that a thing was done.
static inline wg_status cache_mark(cache *cache, uint64_t key, wg_error *error) {
    return cache_add_copy(cache, key, "", 1, error);
}

// Destroys what this round has not used, except for the `spare` things that were used last.
void cache_trim(cache *cache, size_t spare);

void cache_free(cache *cache);
