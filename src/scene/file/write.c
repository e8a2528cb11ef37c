// Keys are written even at their defaults, so that the file means the same whatever a function's own scene
// says.
#include "scene/file/write.h"
#include "core/strings.h"
#include "os/path.h"
#include "scene/edit.h"
#include "scene/file/paths.h"
#include "scene/file/quote.h"
#include "scene/options/table.h"
#include "scene/preset.h"

#include <stdlib.h>
#include <string.h>

// The real path of the folder that holds `path`, with a final '/'. False if there is no such folder.
static bool add_real_folder(const char *path, text *out) {
    char *folder = path_beside(path, ".");
    char *real = folder ? path_resolve(folder) : NULL;
    if (real)
        text_printf(out, "%s%s", real, path_name(real)[0] ? "/" : "");
    free(folder);
    free(real);
    return out->length > 0;
}

// `file` as seen from the folder of `scene_path`, so that the two can be moved together.
static void add_relative_path(const char *file, const char *scene_path, text *out) {
    text from = {0};
    text to = {0};
    if (!path_is_absolute(file) && add_real_folder(scene_path, &from) && add_real_folder(file, &to)) {
        size_t shared = 0;
        for (size_t k = 0; from.data[k] && from.data[k] == to.data[k]; k++)
            shared = from.data[k] == '/' ? k + 1 : shared;
        // Folders on two drives share nothing, and then the path is absolute.
        for (const char *slash = strchr(from.data + shared, '/'); slash && shared > 0;
             slash = strchr(slash + 1, '/'))
            text_add(out, "../");
        text_add(out, to.data + shared);
        file = path_name(file);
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

static void add_lines(const option *option, char *value, text *out) {
    for (char *line = string_split(&value, '\n'); line; line = string_split(&value, '\n'))
        add_line(option, line, out);
}

static void add_option(const option *option, const void *holder, const char *path, text *out) {
    text value = {0};
    for (size_t index = 0; option_write(option, holder, index, &value) && !value.failed; index++) {
        const char *file = path_in_value(option, text_string(&value));
        if (file) {
            text relative = {0};
            text_add_bytes(&relative, value.data, (size_t)(file - value.data));
            add_relative_path(file, path, &relative);
            text_free(&value);
            value = relative;
        }
        if (option->traits & OPTION_LINES)
            add_lines(option, value.data, out);
        else
            add_line(option, text_string(&value), out);
        out->failed |= value.failed;
        text_free(&value);
    }
    out->failed |= value.failed;
    text_free(&value);
}

static bool is_default(const option *option, const void *holder) {
    text value = {0};
    const bool is_unset = !option_write(option, holder, 0, &value);
    const char *initial = option->group == GROUP_OBJECT ? option->initial : preset_initial(holder, option);
    const bool is_initial =
        option->type != &value_caption && strcmp(text_string(&value), initial ? initial : "auto") == 0;
    text_free(&value);
    return is_unset || is_initial;
}

// `holder` is an object for GROUP_OBJECT, and otherwise the scene.
static void add_group(option_group group, const void *holder, const char *path, text *out) {
    FOR_EACH_SCENE_OPTION (row) {
        const bool is_sparse = row->traits & (OPTION_SPARSE | OPTION_VERSION_2);
        if (row->group != group || (is_sparse && is_default(row, holder)))
            continue;
        if (!(row->traits & OPTION_OF_KERNEL) || ((const object *)holder)->kernel)
            add_option(row, holder, path, out);
    }
}

static bool has_new_keys(const scene *scene) {
    FOR_EACH_SCENE_OPTION (row)
        if ((row->traits & OPTION_VERSION_2) && !is_default(row, scene_holder(scene, 0, row)))
            return true;
    return false;
}

wg_status scene_format(const scene *scene, const char *path, text *out, wg_error *error) {
    const bool has_sections = scene->object_count > 1 || scene->objects[0].name;
    text_printf(out, "version = %d\n", has_sections || has_new_keys(scene) ? 2 : 1);
    for (option_group group = has_sections ? GROUP_SCENE : GROUP_OBJECT; group <= GROUP_PICTURE; group++) {
        text_printf(out, "\n# %s\n", option_group_titles[group]);
        add_group(group, group == GROUP_OBJECT ? (const void *)scene->objects : scene, path, out);
    }
    for (size_t k = 0; has_sections && k < scene->object_count; k++) {
        char spare[OBJECT_NAME_SIZE];
        text_printf(out, "\n[%s]\n", scene_object_name(scene, k, spare));
        add_group(GROUP_OBJECT, &scene->objects[k], path, out);
    }
    return text_check(out, error);
}
