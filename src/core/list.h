// An array that grows. Start from {0}. Running out of memory is remembered, so check `failed` once at the
// end.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
        bool failed;                                                                                         \
    }

// Makes room for `extra` more items, which may move those that are there. False if memory runs out.
#define LIST_RESERVE(list, extra)                                                                            \
    ((list).capacity - (list).count >= (size_t)(extra) ||                                                    \
     ((list).items = list_grow((list).items, &(list).capacity, (list).count + (size_t)(extra),               \
                               sizeof *(list).items, &(list).failed),                                        \
      !(list).failed))

#define LIST_ADD(list, ...)                                                                                  \
    do {                                                                                                     \
        if (LIST_RESERVE(list, 1))                                                                           \
            (list).items[(list).count++] = (__VA_ARGS__);                                                    \
    } while (0)

#define LIST_APPEND(list, other)                                                                             \
    do {                                                                                                     \
        if ((other).count > 0 && LIST_RESERVE(list, (other).count)) {                                        \
            memcpy((list).items + (list).count, (other).items, (other).count * sizeof *(list).items);        \
            (list).count += (other).count;                                                                   \
        }                                                                                                    \
    } while (0)

#define FOR_EACH_IN(type, each, list)                                                                        \
    for (type *each = (list).items; (each) && (each) < (list).items + (list).count; (each)++) /* NOLINT */

// For LIST_RESERVE. After a failure it returns `items` as they were.
void *list_grow(void *items, size_t *capacity, size_t needed, size_t item_size, bool *failed);
