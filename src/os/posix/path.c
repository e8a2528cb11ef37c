#include "os/path.h"

#include <stdlib.h>
#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

// macOS's file systems ignore case, unless they were set up otherwise.
bool path_names_match(const char *a, const char *b) {
#ifdef __APPLE__
    return strcasecmp(a, b) == 0;
#else
    return strcmp(a, b) == 0;
#endif
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}
