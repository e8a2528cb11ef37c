#include "os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

char *path_beside(const char *path, const char *name) {
    const int folder_length = path_is_absolute(name) ? 0 : (int)(path_name(path) - path);
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", folder_length, path, name) < 0 ? NULL : joined;
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}

const char *const *path_font_folders(void) {
    static const char *const folders[] = {"/usr/share/fonts/truetype/dejavu",
                                          "/usr/share/fonts/dejavu-sans-fonts",
                                          "/usr/share/fonts/dejavu-sans-mono-fonts",
                                          "/usr/share/fonts/dejavu",
                                          "/usr/share/fonts/TTF",
                                          "/usr/share/fonts/truetype",
                                          "/usr/local/share/fonts/dejavu",
                                          NULL};
    return folders;
}
