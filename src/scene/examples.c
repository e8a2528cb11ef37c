#include "scene/examples.h"

#include "core/file.h"
#include "core/names.h"

#include <string.h>

bool path_is_kernel(const char *path) {
    static const char *const extensions[] = {".comp", ".glsl", ".compute", ".hlsl", ".spv"};
    for (size_t k = 0; k < COUNT_OF(extensions); k++)
        if (path_has_extension(path, extensions[k]))
            return true;
    return false;
}

const embedded_file *example_at(size_t index) {
    static const char folder[] = "assets/simulations/";
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (strncmp(file->path, folder, strlen(folder)) == 0 && index-- == 0)
            return file;
    return NULL;
}

const embedded_file *example_find(const char *name) {
    for (size_t k = 0; example_at(k); k++)
        if (names_equal(example_at(k)->stem, name))
            return example_at(k);
    return NULL;
}

const char *example_nearest(const char *typed) {
    const char *names[32];
    size_t count = 0;
    for (; count < COUNT_OF(names) && example_at(count); count++)
        names[count] = example_at(count)->stem;
    return names_nearest(typed, names, count);
}
