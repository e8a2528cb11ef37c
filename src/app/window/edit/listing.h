// What a file dialog lists: the folder of a path that is being typed.
#pragma once

#include "core/list.h"
#include "core/pool.h"
#include "core/text.h"

// Start from {0}.
typedef struct listing {
    LIST(const char *) names; // "../", the folders, each with a final '/', and then the files
    pool pool;
    const char *folder; // as typed: empty, or ending in '/'
    bool is_readable;
} listing;

// Does nothing if the folder is the one that is listed. Names that start with a dot are left out.
void listing_follow(listing *listing, const char *path, bool (*wants)(const char *name));

// The path after a click on a name. A folder keeps the file's name that `path` has.
void listing_choose(const listing *listing, size_t index, const char *path, text *out);

// Leaves it empty and usable.
void listing_free(listing *listing);
