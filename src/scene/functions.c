#include "scene/functions.h"

#include "core/embedded.h"
#include "core/names.h"

#include <string.h>

enum { MAX_FUNCTIONS = 64 };

static const char *const basic_paths[BASIC_FUNCTIONS] = {
    "assets/functions/wave.ini",   "assets/functions/multi-wave.ini", "assets/functions/ripple.ini",
    "assets/functions/sphere.ini", "assets/functions/torus.ini",
};

static const embedded_file *function_file(size_t index) {
    if (index < BASIC_FUNCTIONS)
        return embedded_find(basic_paths[index]);
    static const char gallery[] = "assets/gallery/";
    size_t next = BASIC_FUNCTIONS;
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (strncmp(file->path, gallery, strlen(gallery)) == 0 && next++ == index)
            return file;
    return NULL;
}

const char *function_name(size_t index) {
    const embedded_file *file = function_file(index);
    return file ? file->stem : NULL;
}

const char *function_scene(size_t index) {
    const embedded_file *file = function_file(index);
    return file ? file->data : NULL;
}

static size_t list_names(const char *names[MAX_FUNCTIONS]) {
    size_t count = 0;
    for (; count < MAX_FUNCTIONS && function_name(count); count++)
        names[count] = function_name(count);
    return count;
}

wg_status function_find(const char *name, size_t *index, wg_error *error) {
    const char *names[MAX_FUNCTIONS];
    return names_find("function", name, names, list_names(names), index, error);
}

const char *function_nearest(const char *typed) {
    const char *names[MAX_FUNCTIONS];
    return names_nearest(typed, names, list_names(names));
}
