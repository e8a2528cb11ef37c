#include "grid/functions.h"

#include "core/embedded.h"
#include "core/names.h"
#include "core/number.h"
#include "formula/formula.h"
#include "grid/morph.h"

#include <ini.h>
#include <string.h>

enum { MAX_FUNCTIONS = 64 };

static const char *const basic_paths[MORPH_FUNCTIONS] = {
    "assets/functions/wave.ini",   "assets/functions/multi-wave.ini", "assets/functions/ripple.ini",
    "assets/functions/sphere.ini", "assets/functions/torus.ini",
};

static const embedded_file *function_file(size_t index) {
    if (index < MORPH_FUNCTIONS)
        return embedded_find(basic_paths[index]);
    static const char gallery[] = "assets/gallery/";
    size_t next = MORPH_FUNCTIONS;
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

wg_status function_find(const char *name, size_t *index, wg_error *error) {
    const char *names[MAX_FUNCTIONS];
    size_t count = 0;
    for (; count < MAX_FUNCTIONS && function_name(count); count++)
        names[count] = function_name(count);
    return names_find("function", name, names, count, index, error);
}

// Reads the constant that runs up to the next colon, and moves past that.
static bool read_constant(const char **next, double *value) {
    char field[256];
    const size_t length = strcspn(*next, ":");
    c_snprintf(field, sizeof field, "%.*s", (int)length, *next);
    *next += length + ((*next)[length] == ':');
    return formula_constant(field, value, NULL) == WG_OK;
}

static bool read_range(const char *value, double range[2]) {
    return read_constant(&value, &range[0]) && read_constant(&value, &range[1]);
}

static bool read_param(const char *value, function *loaded) {
    const char *equals = strchr(value, '=');
    if (!equals || loaded->param_count == FUNCTION_MAX_PARAMS)
        return false;
    const size_t k = loaded->param_count++;
    c_snprintf(loaded->param_names[k], FUNCTION_NAME_SIZE, "%.*s", (int)strcspn(value, " ="), value);
    equals++;
    return read_constant(&equals, &loaded->param_values[k]);
}

// Keys about the look are the program's business, and are passed over.
static int read_key(void *user, const char *section, const char *key, const char *value) {
    (void)section;
    function *loaded = user;
    if (names_equal(key, "param"))
        return read_param(value, loaded);
    if (names_equal(key, "u-range") || names_equal(key, "v-range"))
        return read_range(value, loaded->range[key[0] == 'v']);
    if (names_equal(key, "formula"))
        text_printf(&loaded->formula, "%s\n", value);
    else if (names_equal(key, "up"))
        loaded->up = names_equal(value, "y") ? WG_UP_Y : WG_UP_Z;
    else if (names_equal(key, "aspect") && !names_equal(value, "auto"))
        loaded->aspect = names_equal(value, "fit") ? WG_ASPECT_FIT : WG_ASPECT_TRUE;
    else if (names_equal(key, "sampling"))
        loaded->sampling = names_equal(value, "ends")     ? WG_SAMPLING_ENDS
                           : names_equal(value, "center") ? WG_SAMPLING_CENTER
                                                          : WG_SAMPLING_START;
    return true;
}

wg_status function_load(size_t index, function *loaded, wg_error *error) {
    *loaded = (function){0};
    const int bad_line = ini_parse_string(function_scene(index), read_key, loaded);
    if (bad_line != 0)
        return fail_system(error, "cannot read line %d of the built-in scene %s", bad_line,
                           function_name(index));
    return text_check(&loaded->formula, error);
}
