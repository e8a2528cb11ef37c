// An entry is a file named after its key. It holds the bytes, and then a checksum of the key and the bytes.
#include "gpu/disk_cache.h"

#include "core/file.h"
#include "core/list.h"
#include "core/number.h"
#include "core/strings.h"
#include "os/environment.h"
#include "os/files.h"

#include <inttypes.h>
#include <stdatomic.h>

enum {
    MOST_BYTES = 64 << 20,
    ROOM = 8 << 20,           // that trimming leaves free
    LEAST_COUNTED = 32 << 10, // for a small entry, which limits their number
    KEY_DIGITS = 16
};

static const char extension[] = ".wgcache";

struct disk_cache {
    char *folder;
    atomic_llong room; // for more entries, before the folder must be looked at
};

disk_cache *disk_cache_open(const char *folder) {
    disk_cache *cache = calloc(1, sizeof *cache);
    if (cache)
        cache->folder = string_copy(folder);
    if (cache && cache->folder)
        return cache;
    free(cache);
    return NULL;
}

void disk_cache_close(disk_cache *cache) {
    if (cache)
        free(cache->folder);
    free(cache);
}

// Empty if memory runs out.
static const char *entry_path(const disk_cache *cache, uint64_t key, text *path) {
    text_printf(path, "%s/%0*" PRIx64 "%s", cache->folder, KEY_DIGITS, key, extension);
    return path->failed ? "" : path->data;
}

// ---- Reading ----

static bool take_checksum(uint64_t key, text *entry) {
    uint64_t stored = 0;
    if (entry->length < sizeof stored)
        return false;
    entry->length -= sizeof stored;
    memcpy(&stored, entry->data + entry->length, sizeof stored);
    entry->data[entry->length] = '\0';
    return stored == hash_bytes(key, entry->data, entry->length);
}

bool disk_cache_load(const disk_cache *cache, uint64_t key, text *out) {
    if (!cache)
        return false;
    text name = {0};
    const char *path = entry_path(cache, key, &name);
    const bool is_whole = file_inspect(path).kind == FILE_REGULAR &&
                          file_read(path, "cache entry", ROOM, out, NULL) == WG_OK && take_checksum(key, out);
    if (!is_whole)
        text_free(out);
    text_free(&name);
    return is_whole;
}

// ---- Keeping it small ----

typedef struct entry {
    uint64_t key, size, written;
} entry;

typedef struct listing {
    const disk_cache *cache;
    LIST(entry) entries;
} listing;

// The folder may hold other files too.
static void list_entry(void *user, const char *name) {
    listing *all = user;
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS || strcmp(name + KEY_DIGITS, extension) != 0)
        return;
    const uint64_t key = strtoull(name, NULL, 16);
    text path = {0};
    const file_info file = file_inspect(entry_path(all->cache, key, &path));
    const entry found = {key, MAX(file.size, LEAST_COUNTED), file.written};
    LIST_ADD(all->entries, found);
    text_free(&path);
}

static int newest_first(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    return (a->written < b->written) - (a->written > b->written);
}

static void trim(const disk_cache *cache) {
    listing all = {.cache = cache};
    if (folder_visit(cache->folder, list_entry, &all) && all.entries.count > 0)
        qsort(all.entries.items, all.entries.count, sizeof(entry), newest_first);
    uint64_t total = 0;
    for (size_t k = 0; k < all.entries.count; k++) {
        total += all.entries.items[k].size;
        text path = {0};
        if (total > MOST_BYTES - ROOM)
            file_remove(entry_path(cache, all.entries.items[k].key, &path));
        text_free(&path);
    }
    free(all.entries.items);
}

// ---- Writing ----

static wg_status write_entry(const char *path, uint64_t key, const void *bytes, size_t count) {
    const uint64_t check = hash_bytes(key, bytes, count);
    output_file file;
    TRY(output_open(&file, path, NULL));
    wg_status status = output_write(&file, bytes, count, NULL);
    if (status == WG_OK)
        status = output_write(&file, &check, sizeof check, NULL);
    return output_finish(&file, status, NULL);
}

void disk_cache_store(disk_cache *cache, uint64_t key, const void *bytes, size_t count) {
    if (!cache || count > ROOM - sizeof key || !folder_make(cache->folder))
        return;
    const long long counted = (long long)MAX(count + sizeof key, LEAST_COUNTED);
    if (atomic_fetch_sub(&cache->room, counted) < counted) {
        cache->room = ROOM - counted;
        trim(cache);
    }
    text name = {0};
    const char *path = entry_path(cache, key, &name);
    const file_kind kind = file_inspect(path).kind;
    if (kind == FILE_MISSING || kind == FILE_REGULAR)
        (void)write_entry(path, key, bytes, count);
    text_free(&name);
}
