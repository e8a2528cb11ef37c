// The form of paths. They are UTF-8, and every system takes '/' between folders. Windows also takes '\'
// and drive letters.
#pragma once

#include <stdbool.h>

// The last part of a path. What stands before it is the folder, with its final separator, or nothing.
const char *path_name(const char *path);

bool path_is_absolute(const char *path);

// Whether two names in one folder would be the same file.
bool path_names_match(const char *a, const char *b);

// The caller frees what the rest return, which is NULL on failure.

// `name` as seen from the folder that holds `path`. An absolute name stays as it is.
char *path_beside(const char *path, const char *name);

// The absolute path of something that exists, with links followed and '/' between folders.
char *path_resolve(const char *path);
