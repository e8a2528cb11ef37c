#include "core/pool.h"

#include <stdlib.h>
#include <string.h>

struct pool_block {
    struct pool_block *older;
    max_align_t bytes[];
};

void *pool_allocate(pool *pool, size_t size) {
    struct pool_block *block = calloc(1, sizeof *block + size);
    if (!block)
        return NULL;
    block->older = pool->newest;
    pool->newest = block;
    return block->bytes;
}

const char *pool_keep_start(pool *pool, const char *string, size_t length) {
    char *kept = pool_allocate(pool, length + 1);
    return kept ? memcpy(kept, string, length) : NULL;
}

const char *pool_keep(pool *pool, const char *string) {
    return pool_keep_start(pool, string, strlen(string));
}

void pool_adopt(pool *pool, struct pool *other) {
    struct pool_block **end = &pool->newest;
    while (*end)
        end = &(*end)->older;
    *end = other->newest;
    other->newest = NULL;
}

void pool_free(pool *pool) {
    while (pool->newest) {
        struct pool_block *older = pool->newest->older;
        free(pool->newest);
        pool->newest = older;
    }
}
