// Polling by path follows an editor's rename, and works on network file systems, where inotify does not.
#include "app/watch.h"

#include "core/clock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// An editor may empty a file and then fill it: wait this long for it to finish.
#define SETTLE_SECONDS 0.04

typedef struct watched_file {
    char *path;
    struct stat seen; // zeroed while the file is missing
    double seen_at;
    bool unreported;
} watched_file;

static struct stat look_at(const char *path) {
    struct stat state;
    return stat(path, &state) == 0 ? state : (struct stat){0};
}

static bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool same_state(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           same_time(a->st_mtim, b->st_mtim) && same_time(a->st_ctim, b->st_ctim);
}

wg_status watch_add(watch *watch, const char *path, wg_error *error) {
    for (size_t k = 0; k < watch->count; k++)
        if (strcmp(watch->files[k].path, path) == 0)
            return WG_OK;
    watched_file *files = realloc(watch->files, (watch->count + 1) * sizeof *files);
    if (!files)
        return fail_memory(error);
    watch->files = files;
    files[watch->count] = (watched_file){.path = strdup(path), .seen = look_at(path)};
    if (!files[watch->count].path)
        return fail_memory(error);
    watch->count++;
    return WG_OK;
}

static bool was_saved(watched_file *file, double now) {
    const struct stat state = look_at(file->path);
    if (!same_state(&state, &file->seen)) {
        file->seen = state;
        file->seen_at = now;
        file->unreported = state.st_mode != 0;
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
