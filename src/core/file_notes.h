// Notes that start with the path of the file that they are about.
#pragma once

#include "core/error.h"

typedef struct file_notes {
    const char *path;
    const wg_notes *notes;
} file_notes;

// The callback of a wg_notes whose user is a file_notes.
static inline void note_with_path(void *user, const char *message) {
    const file_notes *file = user;
    note(file->notes, "%s: %s", file->path, message);
}
