// Polling by path follows an editor's rename, and works on network file systems, where inotify does not.
#include "app/watch.h"

#include "core/strings.h"
#include "os/clock.h"
#include "os/files.h"

#include <stdlib.h>
#include <string.h>

// An editor may empty a file and then fill it: wait this long for it to finish.
#define SETTLE_SECONDS 0.04

typedef struct watched_file {
    char *path;
    file_info seen;
    double seen_at;
    bool unreported;
} watched_file;

static bool same_state(const file_info *a, const file_info *b) {
    return a->volume == b->volume && a->number == b->number && a->size == b->size &&
           a->written == b->written && a->changed == b->changed;
}

wg_status watch_add(watch *watch, const char *path, wg_error *error) {
    for (size_t k = 0; k < watch->count; k++)
        if (strcmp(watch->files[k].path, path) == 0)
            return WG_OK;
    watched_file *files = realloc(watch->files, (watch->count + 1) * sizeof *files);
    if (!files)
        return fail_memory(error);
    watch->files = files;
    files[watch->count] = (watched_file){.path = string_copy(path), .seen = file_inspect(path)};
    if (!files[watch->count].path)
        return fail_memory(error);
    watch->count++;
    return WG_OK;
}

static bool was_saved(watched_file *file, double now) {
    const file_info state = file_inspect(file->path);
    if (!same_state(&state, &file->seen)) {
        file->seen = state;
        file->seen_at = now;
        file->unreported = state.kind != FILE_MISSING;
    }
    if (!file->unreported || now - file->seen_at < SETTLE_SECONDS)
        return false;
    file->unreported = false;
    return true;
}

bool watch_changed(watch *watch) {
    const double now = clock_seconds();
    bool changed = false;
    for (size_t k = 0; k < watch->count; k++)
        changed |= was_saved(&watch->files[k], now);
    return changed;
}

void watch_free(watch *watch) {
    for (size_t k = 0; k < watch->count; k++)
        free(watch->files[k].path);
    free(watch->files);
    *watch = (struct watch){0};
}
