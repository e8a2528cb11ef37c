// The form of paths. They are UTF-8, and every system takes '/' between folders.
#pragma once

#include <stdbool.h>

// The last part of a path. What stands before it is the folder, with its final separator, or nothing.
const char *path_name(const char *path);

bool path_is_absolute(const char *path);

// The caller frees what these two return, which is NULL, with errno set, on failure.

// `name` as seen from the folder that holds `path`. An absolute name stays as it is.
char *path_beside(const char *path, const char *name);

// The absolute path of something that exists, with links followed and '/' between folders.
char *path_resolve(const char *path);

// Where the system's packages put the DejaVu fonts. The list ends with NULL.
const char *const *path_font_folders(void);
