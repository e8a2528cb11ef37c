#include "core/list.h"

#include "core/number.h"

void *list_grow(void *items, size_t *capacity, size_t needed, size_t item_size, bool *failed) {
    const size_t larger = MAX(needed, 2 * *capacity + 16);
    size_t bytes = 0;
    void *moved = !*failed && size_multiply(larger, item_size, &bytes) ? realloc(items, bytes) : NULL;
    if (!moved) {
        *failed = true;
        return items;
    }
    *capacity = larger;
    return moved;
}
