#include "scene/file/paths.h"

#include "core/number.h"
#include "scene/examples.h"

// A buffer or an image is NAME=FILE unless it is given a size, which has no extension.
const char *path_in_value(const option *option, const char *value) {
    if (option->traits & OPTION_FILE)
        return value[0] && !example_find(value) ? value : NULL;
    const bool takes_file = strcmp(option->name, "buffer") == 0 || strcmp(option->name, "image") == 0;
    const char *equals = takes_file ? strchr(value, '=') : NULL;
    const char *path = equals ? equals + 1 + strspn(equals + 1, " \t") : "";
    return strpbrk(path, "./") && !number_parse(path, &(double){0}) ? path : NULL;
}
