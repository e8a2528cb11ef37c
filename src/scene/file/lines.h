// The first half of reading a scene file: its lines as keys and values, whatever its version makes of them.
#pragma once

#include "scene/options/assignments.h"

enum { SCENE_VERSION = 2, SCENE_MAX_BYTES = 1 << 20 };

typedef struct scene_text {
    const char *source; // UTF-8
    const char *path;   // for messages, and for finding kernels
    // Whether a key that no scene has is known to the caller, for a better message. It may be NULL.
    bool (*is_command_option)(const char *key);
    const wg_notes *notes; // may be NULL
} scene_text;

// Lists one assignment for each line that has a value, and one of the option "name" for each [section].
wg_status scene_read_lines(const scene_text *file, pool *pool, assignment_list *lines, unsigned *version,
                           wg_error *error);
