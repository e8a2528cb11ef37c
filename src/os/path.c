#include "os/path.h"

#include <stdlib.h>
#include <string.h>

char *path_beside(const char *path, const char *name) {
    const size_t folder_length = path_is_absolute(name) ? 0 : (size_t)(path_name(path) - path);
    const size_t name_size = strlen(name) + 1;
    char *joined = malloc(folder_length + name_size);
    if (joined) {
        memcpy(joined, path, folder_length);
        memcpy(joined + folder_length, name, name_size);
    }
    return joined;
}
