#include "mesh/key_map.h"

#include "core/number.h"

#include <stdlib.h>

static size_t home_slot(const key_map *map, uint64_t key) {
    return hash64(key) & (map->capacity - 1);
}

// The slot that holds the key, or the empty one where it belongs.
static key_entry *find_slot(const key_map *map, uint64_t key) {
    size_t slot = home_slot(map, key);
    while (map->slots[slot].key != 0 && map->slots[slot].key != key)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->slots[slot];
}

static bool grow(key_map *map) {
    key_map larger = {.count = map->count, .capacity = MAX(2 * map->capacity, 1024)};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t slot = 0; slot < map->capacity; slot++)
        if (map->slots[slot].key != 0)
            *find_slot(&larger, map->slots[slot].key) = map->slots[slot];
    free(map->slots);
    *map = larger;
    return true;
}

// Moves later entries back into the gap, where a search for them would otherwise stop.
static void remove_slot(key_map *map, size_t gap) {
    const size_t mask = map->capacity - 1;
    for (size_t slot = (gap + 1) & mask; map->slots[slot].key != 0; slot = (slot + 1) & mask) {
        if (((slot - home_slot(map, map->slots[slot].key)) & mask) >= ((slot - gap) & mask)) {
            map->slots[gap] = map->slots[slot];
            gap = slot;
        }
    }
    map->slots[gap].key = 0;
    map->count--;
}

uint32_t key_map_share(key_map *map, uint64_t key, uint32_t value, uint32_t uses) {
    map->failed = map->failed || (4 * map->count >= 3 * map->capacity && !grow(map));
    if (map->failed)
        return value;
    key_entry *entry = find_slot(map, key);
    if (entry->key == 0) {
        *entry = (key_entry){key, value, uses};
        map->count++;
    }
    value = entry->value;
    if (--entry->uses == 0)
        remove_slot(map, (size_t)(entry - map->slots));
    return value;
}

bool key_map_has(const key_map *map, uint64_t key) {
    return map->count > 0 && find_slot(map, key)->key != 0;
}

void key_map_free(key_map *map) {
    free(map->slots);
    *map = (key_map){0};
}
