// Files by name. A function that fails sets errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_PIPE, FILE_DEVICE } file_kind;

// All zeros for a file that is missing.
typedef struct file_info {
    file_kind kind;
    uint64_t volume, number; // the same under each of a file's names
    uint64_t size;
    uint64_t written, changed; // times of its contents and of anything about it, only for comparing
} file_info;

// Follows links.
file_info file_inspect(const char *path);
file_info stream_inspect(FILE *stream);

static inline bool file_exists(const char *path) {
    return file_inspect(path).kind != FILE_MISSING;
}

static inline bool file_is_same(file_info a, file_info b) {
    return a.kind != FILE_MISSING && a.kind == b.kind && a.volume == b.volume && a.number == b.number;
}

// As bytes. Programs that we start do not inherit it.
FILE *file_open_to_read(const char *path);

bool file_is_readable(const char *path);

// Fails with EEXIST if the new name is taken.
bool file_rename_if_free(const char *from, const char *to);

void file_remove(const char *path);

// Calls `visit` with each name in a folder, in no order. False if it cannot be read.
bool folder_visit(const char *path, void (*visit)(void *user, const char *name), void *user);
