// A hash table from numbers to numbers, for what one part of a mesh leaves for a later one to find.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct key_entry {
    uint64_t key; // 0 in an empty slot
    uint32_t value, uses;
} key_entry;

// Start from {0}. Running out of memory is remembered in `failed`.
typedef struct key_map {
    key_entry *slots;
    size_t count, capacity;
    bool failed;
} key_map;

// The first call for a key, which must not be 0, stores `value`. Each returns what was stored, and the call
// that makes `uses` in all removes the key.
uint32_t key_map_share(key_map *map, uint64_t key, uint32_t value, uint32_t uses);

// The same, for a key that stays.
static inline uint32_t key_map_keep(key_map *map, uint64_t key, uint32_t value) {
    return key_map_share(map, key, value, UINT32_MAX);
}

bool key_map_has(const key_map *map, uint64_t key);

// Leaves the map empty and usable.
void key_map_free(key_map *map);
