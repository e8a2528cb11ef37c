// Memory that is all freed together, so that values which point into it can be copied freely. Start from {0}.
#pragma once

#include <stddef.h>

typedef struct pool {
    struct pool_block *newest;
} pool;

// These give NULL if memory runs out. The bytes start as zeros.
void *pool_allocate(pool *pool, size_t size);
const char *pool_keep(pool *pool, const char *string);
const char *pool_keep_start(pool *pool, const char *string, size_t length);

// Moves all that `other` holds into `pool`, without moving it in memory.
void pool_adopt(pool *pool, struct pool *other);

void pool_free(pool *pool);
