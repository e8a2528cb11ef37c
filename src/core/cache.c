#include "core/cache.h"

#include <stdlib.h>

struct cache_entry {
    uint64_t key, used_at;
    void *value;
    void (*destroy)(void *value);
};

void cache_begin(cache *cache) {
    cache->round_start = ++cache->clock;
}

void *cache_find(cache *cache, uint64_t key) {
    for (size_t k = 0; k < cache->count; k++) {
        if (cache->entries[k].key == key) {
            cache->entries[k].used_at = ++cache->clock;
            return cache->entries[k].value;
        }
    }
    return NULL;
}

static bool make_room(cache *cache) {
    if (cache->count < cache->capacity)
        return true;
    const size_t capacity = 2 * cache->capacity + 16;
    struct cache_entry *entries = realloc(cache->entries, capacity * sizeof *entries);
    if (!entries)
        return false;
    cache->entries = entries;
    cache->capacity = capacity;
    return true;
}

wg_status cache_add(cache *cache, uint64_t key, void *value, void (*destroy)(void *value), wg_error *error) {
    if (value && make_room(cache)) {
        cache->entries[cache->count++] = (struct cache_entry){key, ++cache->clock, value, destroy};
        return WG_OK;
    }
    if (value)
        destroy(value);
    return fail_memory(error);
}

static void drop_oldest(cache *cache) {
    struct cache_entry *oldest = cache->entries;
    for (size_t k = 1; k < cache->count; k++)
        if (cache->entries[k].used_at < oldest->used_at)
            oldest = &cache->entries[k];
    oldest->destroy(oldest->value);
    *oldest = cache->entries[--cache->count];
}

void cache_trim(cache *cache, size_t spare) {
    size_t unused = 0;
    for (size_t k = 0; k < cache->count; k++)
        unused += cache->entries[k].used_at < cache->round_start;
    for (; unused > spare; unused--)
        drop_oldest(cache);
}

void cache_free(cache *cache) {
    while (cache->count > 0)
        drop_oldest(cache);
    free(cache->entries);
    *cache = (struct cache){0};
}
