// Everything that the command line can say: the command, its own options, and a scene.
#pragma once

#include "core/file.h"
#include "mesh/solid/sizing.h"
#include "scene/options/table.h"

#include <string.h>

typedef enum command {
    COMMAND_VIEW,
    COMMAND_PLOT, // loading the settings turns it into view, render or export
    COMMAND_RENDER,
    COMMAND_EXPORT,
    COMMAND_VALIDATE,
    COMMAND_BENCH,
    COMMAND_KERNEL,
    COMMAND_FILTER,
    COMMAND_DEVICES,
    COMMAND_LIST,
    COMMAND_COUNT
} command;

enum { MAX_FLAGS = SCENE_MAX_OPTIONS + 64 };

typedef enum document { DOCUMENT_NONE, DOCUMENT_MAN, DOCUMENT_BASH } document;

typedef struct settings {
    command command;
    bool command_named; // false if it is `view` by default
    bool is_plot;       // `plot` was typed
    bool help, version;
    const char *input; // the scene file, kernel file or image
    scene scene;       // `kernel` and `filter` use just its defaults: the kernel, its entry and its settings
    const char *added, *object;

    const char *device;
    bool debug, quiet, json, explain;
    document generate;
    const char *save_scene;
    const char *output;

    const char *screenshot; // view and filter
    uint32_t frames;        // view, bench and filter
    toggle panel;

    uint32_t frame_range[2]; // both 0 if not given
    bool skip_existing;

    mesh_sizing sizing; // export

    bool sweep, suite;
    const char *cases;
    double tolerance; // negative if not given

    uint32_t threads[3], groups[3]; // all 0 if not given; otherwise a missing axis is 1
    pair_list prints, saves, expects, varied;
    bool info, watch;
    double time_limit; // --timeout

    wg_notes listener; // if set, it takes the notes in place of standard error

    bool given[MAX_FLAGS]; // by flag_index

    int argc; // the command line, kept so that a scene file can be read again beneath it
    char **argv;
    pool pool; // owns the text above
} settings;

static inline bool settings_output_is_stdout(const settings *settings) {
    return settings->output && strcmp(settings->output, "-") == 0;
}

static inline bool settings_ask_for_page(const settings *settings) {
    return settings->command == COMMAND_EXPORT && settings->output &&
           path_has_extension(settings->output, ".html");
}
