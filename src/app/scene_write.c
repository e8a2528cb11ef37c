// Writes every key, so that the file means the same whatever the function's own scene says.
#include "app/scene_file.h"
#include "core/strings.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

// The real path of the folder that holds `path`, with a final '/'. False if there is no such folder.
static bool add_real_folder(const char *path, text *out) {
    char *folder = path_beside(path, ".");
    char *real = folder ? path_resolve(folder) : NULL;
    if (real)
        text_printf(out, "%s/", strcmp(real, "/") == 0 ? "" : real);
    free(folder);
    free(real);
    return out->length > 0;
}

// `file` as seen from the folder of `scene_path`, so that the two can be moved together.
static void add_relative_path(const char *file, const char *scene_path, text *out) {
    text from = {0};
    text to = {0};
    if (file[0] != '/' && add_real_folder(scene_path, &from) && add_real_folder(file, &to)) {
        size_t shared = 0;
        for (size_t k = 0; from.data[k] && from.data[k] == to.data[k]; k++)
            shared = from.data[k] == '/' ? k + 1 : shared;
        for (const char *slash = strchr(from.data + shared, '/'); slash; slash = strchr(slash + 1, '/'))
            text_add(out, "../");
        text_add(out, to.data + shared);
        const char *slash = strrchr(file, '/');
        file = slash ? slash + 1 : file;
    }
    text_add(out, file);
    text_free(&from);
    text_free(&to);
}

static void add_line(const option *option, const char *value, text *out) {
    text_printf(out, "%s =%s", option->name, value[0] ? " " : "");
    scene_quote(option, value, out);
    text_add(out, "\n");
}

static void add_formula(const option *option, char *formula, text *out) {
    for (char *line = string_split(&formula, '\n'); line; line = string_split(&formula, '\n'))
        add_line(option, line, out);
}

static void add_option(const option *option, const scene *scene, const char *path, text *out) {
    text value = {0};
    for (size_t index = 0; option_write(option, scene, index, &value) && !value.failed; index++) {
        if (option->traits & OPTION_FILE) {
            text relative = {0};
            add_relative_path(text_string(&value), path, &relative);
            text_free(&value);
            value = relative;
        }
        if (option == option_named("formula"))
            add_formula(option, value.data, out);
        else
            add_line(option, text_string(&value), out);
        out->failed |= value.failed;
        text_free(&value);
    }
    out->failed |= value.failed;
    text_free(&value);
}

wg_status scene_format(const scene *scene, const char *path, text *out, wg_error *error) {
    text_printf(out, "version = %d\n", SCENE_VERSION);
    for (option_group group = GROUP_SURFACE; group <= GROUP_PICTURE; group++) {
        text_printf(out, "\n# %s\n", option_group_titles[group]);
        for (const option *option = options; option < options + option_count; option++)
            if (option->group == group && (scene->kernel || !(option->traits & OPTION_OF_KERNEL)))
                add_option(option, scene, path ? path : "-", out);
    }
    return text_check(out, error);
}
