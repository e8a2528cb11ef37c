#include "app/inputs.h"

#include "core/strings.h"
#include "os/path.h"

static void add_input(void *user, const char *path) {
    input_list *inputs = user;
    if (!LIST_RESERVE(inputs->files, 1))
        return;
    const input_file added = {file_inspect(path), string_copy(path)};
    inputs->files.items[inputs->files.count++] = added;
    inputs->files.failed |= !added.path;
}

static void collect(void *user, const char *path) {
    const input_list *inputs = user;
    add_input(user, path);
    note(&inputs->watcher, "%s", path);
}

void inputs_open(input_list *inputs, const settings *settings, const wg_notes *watcher) {
    *inputs = (input_list){.collector = {collect, inputs}, .watcher = watcher ? *watcher : (wg_notes){0}};
    if (settings->input)
        add_input(inputs, settings->input);
    // Those of objects that --object leaves out are not read, but are just as dear.
    for (size_t k = 0; k < settings->scene.object_count; k++)
        if (settings->scene.objects[k].kernel)
            add_input(inputs, settings->scene.objects[k].kernel);
}

void inputs_close(input_list *inputs) {
    for (size_t k = 0; k < inputs->files.count; k++)
        free(inputs->files.items[k].path);
    free(inputs->files.items);
}

static file_info inspect_output(const char *path) {
    return strcmp(path, "-") == 0 ? stream_inspect(stdout) : file_inspect(path);
}

// Nothing is lost by reading from a terminal or a pipe and writing to it too.
static wg_status check_from(const input_list *inputs, size_t first, const char *path, wg_error *error) {
    if (inputs->files.failed)
        return fail_memory(error);
    const file_info output = inspect_output(path);
    for (size_t k = first; k < inputs->files.count && output.kind == FILE_REGULAR; k++)
        if (file_is_same(output, inputs->files.items[k].identity))
            return fail_input(
                error, "writing to '%s' would overwrite '%s', which this run reads: choose another name",
                path, inputs->files.items[k].path);
    return WG_OK;
}

wg_status inputs_check_path(const input_list *inputs, const char *path, wg_error *error) {
    return check_from(inputs, 0, path, error);
}

static file_info inspect_folder(const char *path) {
    char *folder = path_beside(path, ".");
    const file_info found = folder ? file_inspect(folder) : (file_info){0};
    free(folder);
    return found;
}

// Standard output takes one thing after another.
static bool would_collide(const char *a, const char *b) {
    const file_info found = inspect_output(a);
    if (found.kind == FILE_MISSING)
        return path_names_match(path_name(a), path_name(b)) &&
               file_is_same(inspect_folder(a), inspect_folder(b));
    return found.kind == FILE_REGULAR && file_is_same(found, inspect_output(b)) &&
           !file_is_same(found, stream_inspect(stdout));
}

wg_status inputs_check_outputs(const input_list *inputs, const settings *settings, wg_error *error) {
    const char *paths[3 + MAX_PAIRS] = {settings->save_scene, settings->output, settings->screenshot};
    size_t count = 3;
    for (size_t k = 0; k < settings->saves.count; k++)
        paths[count++] = settings->saves.items[k].value;
    for (size_t k = 0; k < count; k++) {
        if (!paths[k])
            continue;
        const bool may_be_scene = k == 0 && settings->input;
        TRY(check_from(inputs, may_be_scene, paths[k], error));
        for (size_t other = 0; other < k; other++)
            if (paths[other] && would_collide(paths[other], paths[k]))
                return fail_input(error, "'%s' and '%s' are one file, and cannot hold both results",
                                  paths[other], paths[k]);
    }
    return WG_OK;
}
