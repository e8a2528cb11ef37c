// The files that a run reads. None of its outputs may replace one, under any name.
#pragma once

#include "app/settings.h"
#include "core/list.h"
#include "os/files.h"

typedef struct input_file {
    file_info identity;
    char *path;
} input_file;

// `collector` points to the struct, so do not copy it.
typedef struct input_list {
    LIST(input_file) files;
    wg_notes collector; // takes the path of each file that is read
    wg_notes watcher;   // is told them too
} input_list;

// Starts with the file that the command names, and the scene's kernels. `watcher` may be NULL.
void inputs_open(input_list *inputs, const settings *settings, const wg_notes *watcher);
void inputs_close(input_list *inputs);

// WG_BAD_INPUT if writing to `path` would change one of them.
wg_status inputs_check_path(const input_list *inputs, const char *path, wg_error *error);

// The same for every output that the command line names, and none of those may replace another. A scene may
// be saved over its own file.
wg_status inputs_check_outputs(const input_list *inputs, const settings *settings, wg_error *error);
