#include "app/window/edit/listing.h"

#include "os/files.h"
#include "os/path.h"

typedef struct visitor {
    listing *listing;
    bool (*wants)(const char *name);
} visitor;

static void visit(void *user, const char *name) {
    const visitor *run = user;
    listing *listing = run->listing;
    text path = {0};
    text_printf(&path, "%s%s", listing->folder, name);
    const file_kind kind = file_inspect(text_string(&path)).kind;
    text_add(&path, kind == FILE_FOLDER ? "/" : "");
    const bool is_listed =
        name[0] != '.' && (kind == FILE_FOLDER || (kind == FILE_REGULAR && run->wants(name)));
    const char *kept =
        is_listed && !path.failed ? pool_keep(&listing->pool, path.data + strlen(listing->folder)) : NULL;
    if (kept)
        LIST_ADD(listing->names, kept);
    text_free(&path);
}

static int compare_names(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    const int folders_first = (strchr(b, '/') != NULL) - (strchr(a, '/') != NULL);
    return folders_first ? folders_first : strcmp(a, b);
}

void listing_follow(listing *listing, const char *path, bool (*wants)(const char *name)) {
    const size_t length = (size_t)(path_name(path) - path);
    if (listing->folder && strlen(listing->folder) == length && strncmp(listing->folder, path, length) == 0)
        return;
    listing_free(listing);
    listing->folder = pool_keep_start(&listing->pool, path, length);
    LIST_ADD(listing->names, "../");
    if (!listing->folder || listing->names.failed)
        return;
    listing->is_readable = folder_visit(length ? listing->folder : ".", visit, &(visitor){listing, wants});
    qsort(listing->names.items + 1, listing->names.count - 1, sizeof *listing->names.items, compare_names);
}

// "a/b/" goes up to "a/", but "" and "../" can only grow.
static void add_parent(const char *folder, text *out) {
    text inner = {0};
    text_add_bytes(&inner, folder, strlen(folder) - (folder[0] != '\0'));
    const char *last = path_name(text_string(&inner));
    if (last[strspn(last, ".")])
        text_add_bytes(out, folder, (size_t)(last - inner.data));
    else
        text_printf(out, "%s%s", folder, !last[0] && path_is_absolute(folder) ? "" : "../");
    out->failed |= inner.failed;
    text_free(&inner);
}

void listing_choose(const listing *listing, size_t index, const char *path, text *out) {
    const char *name = listing->names.items[index];
    if (index == 0)
        add_parent(listing->folder, out);
    else
        text_printf(out, "%s%s", listing->folder, name);
    text_add(out, strchr(name, '/') ? path_name(path) : "");
}

void listing_free(listing *listing) {
    free(listing->names.items);
    pool_free(&listing->pool);
    *listing = (struct listing){0};
}
