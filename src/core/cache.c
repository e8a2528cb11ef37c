#include "core/cache.h"

#include <stdlib.h>
#include <string.h>

struct cache_entry {
    uint64_t key, used_at;
    void *value;
    void (*destroy)(void *value);
};

void cache_begin(cache *cache) {
    cache->round_start = ++cache->clock;
}

void *cache_find(cache *cache, uint64_t key) {
    for (size_t k = 0; k < cache->entries.count; k++) {
        if (cache->entries.items[k].key == key) {
            cache->entries.items[k].used_at = ++cache->clock;
            return cache->entries.items[k].value;
        }
    }
    return NULL;
}

wg_status cache_add(cache *cache, uint64_t key, void *value, void (*destroy)(void *value), wg_error *error) {
    cache->entries.failed = false; // a later round may find the memory
    if (value && LIST_RESERVE(cache->entries, 1)) {
        cache->entries.items[cache->entries.count++] =
            (struct cache_entry){key, ++cache->clock, value, destroy};
        return WG_OK;
    }
    if (value)
        destroy(value);
    return fail_memory(error);
}

wg_status cache_add_copy(cache *cache, uint64_t key, const void *value, size_t size, wg_error *error) {
    void *copy = malloc(size);
    return cache_add(cache, key, copy ? memcpy(copy, value, size) : NULL, free, error);
}

static void drop_oldest(cache *cache) {
    struct cache_entry *oldest = cache->entries.items;
    for (size_t k = 1; k < cache->entries.count; k++)
        if (cache->entries.items[k].used_at < oldest->used_at)
            oldest = &cache->entries.items[k];
    oldest->destroy(oldest->value);
    *oldest = cache->entries.items[--cache->entries.count];
}

void cache_trim(cache *cache, size_t spare) {
    size_t unused = 0;
    for (size_t k = 0; k < cache->entries.count; k++)
        unused += cache->entries.items[k].used_at < cache->round_start;
    for (; unused > spare; unused--)
        drop_oldest(cache);
}

void cache_free(cache *cache) {
    while (cache->entries.count > 0)
        drop_oldest(cache);
    free(cache->entries.items);
    *cache = (struct cache){0};
}
