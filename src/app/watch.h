// Noticing, without blocking, that one of a set of files was saved.
#pragma once

#include "core/error.h"

// Start from {0}.
typedef struct watch {
    struct watched_file *files;
    size_t count;
} watch;

// The file need not exist yet. Adding a path twice does nothing. Add a file before reading it, so that a
// save in between is not missed.
wg_status watch_add(watch *watch, const char *path, wg_error *error);

// True once for each save, in place or by renaming over the file. A save counts when the file has then
// stayed the same for a moment, so call this every frame, or every WATCH_POLL_SECONDS while idle.
bool watch_changed(watch *watch);

#define WATCH_POLL_SECONDS 0.05

// Leaves the watch empty and usable.
void watch_free(watch *watch);
