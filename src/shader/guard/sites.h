// The places in a kernel that its checks report on. On the device a site is just its number in this list.
#pragma once

#include "core/error.h"
#include "core/list.h"
#include "core/pool.h"

enum { SITE_MAX_VALUES = 64 };

typedef enum access_kind { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_KINDS } access_kind;

// Addresses and sizes count the scalars of one variable.
typedef struct access_site {
    access_kind kind;
    const char *name;
    uint32_t variable; // the same for all accesses to one variable
    bool is_shared;
    uint32_t size;         // of what is read or written
    uint32_t alignment;    // divides the size, and every address
    uint32_t element_size; // 0 unless the variable is an array
    uint32_t image_axes;   // 0 unless it is an image, whose address packs the texel's coordinates
} access_site;

static inline uint32_t site_axis_bits(uint32_t image_axes) {
    return 32 / image_axes;
}

typedef struct print_site {
    const char *format;
    uint32_t count;                  // of scalars in all the arguments
    uint8_t types[SITE_MAX_VALUES];  // a wg_scalar for each
    uint8_t widths[SITE_MAX_VALUES]; // at the first scalar of each argument, how many it has
} print_site;

typedef struct guard_site {
    const char *entry;
    const char *place;  // "file:line"
    uint32_t log_words; // in a record of it, after the head
    access_site access;
    print_site print;
} guard_site;

// Start from {0}.
typedef struct guard_sites {
    LIST(guard_site) list;
    pool names;
    bool watches_loops; // some site is a loop that may be stopped
} guard_sites;

static inline void guard_sites_free(guard_sites *sites) {
    free(sites->list.items);
    pool_free(&sites->names);
    *sites = (guard_sites){0};
}
