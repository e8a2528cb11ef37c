// Everything that flags and scene files can say.
#pragma once

#include "core/text.h"

typedef enum command {
    COMMAND_VIEW,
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

enum { SETTINGS_MAX_PARAMS = 256, SETTINGS_MAX_PAIRS = 256, SETTINGS_MAX_OPTIONS = 96 };

typedef struct param_setting {
    const char *name;
    double value;
    bool has_limits;
    double minimum, maximum; // of its slider
} param_setting;

// A repeatable NAME=VALUE flag. `value` is NULL where the flag takes a name alone.
typedef struct pair_list {
    size_t count;
    wg_setting items[SETTINGS_MAX_PAIRS];
} pair_list;

typedef struct optional_point {
    bool given;
    double at[3];
} optional_point;

typedef enum toggle { TOGGLE_DEFAULT, TOGGLE_ON, TOGGLE_OFF } toggle;

typedef enum document { DOCUMENT_NONE, DOCUMENT_MAN, DOCUMENT_BASH } document;

// What a scene file stores. Unless a field says otherwise, zero or NULL means "not given".
typedef struct scene {
    const char *function;
    const char *formula;
    const char *kernel; // a path; for `filter` also a built-in's name
    const char *entry;
    const char *points_buffer;
    pair_list sets;
    size_t param_count;
    param_setting params[SETTINGS_MAX_PARAMS];
    uint32_t resolution; // always set
    double u_range[2], v_range[2];
    wg_sampling sampling;
    double time, speed; // always set
    wg_morph morph;
    double hold, transition; // always set; 0 means none
    uint64_t seed;
    wg_evaluation evaluation;
    wg_up up;
    wg_aspect aspect;

    uint32_t width, height; // always set
    optional_point eye, target;
    double fov;   // always set
    double orbit; // seconds for one turn of the camera
    wg_method method;
    wg_source source;
    wg_style style;
    const char *color;
    uint32_t samples;
    toggle shadows;
    bool axes;
    wg_background background;
    uint32_t background_color;
    bool vsync; // always set
    double duration;
    double fps; // always set
} scene;

typedef struct settings {
    command command;
    bool command_named; // false if it is `view` by default
    bool help, version;
    const char *input; // the scene file, kernel file or image
    scene scene;

    const char *device;
    bool debug, quiet, json, explain;
    document generate;
    const char *save_scene;
    const char *output;

    const char *screenshot; // view and filter
    uint32_t frames;        // view, bench and filter
    toggle panel;

    uint32_t frame_range[2];
    bool has_frame_range;
    bool skip_existing;

    bool sweep;
    double tolerance; // negative if not given

    uint32_t threads[3], groups[3]; // all 0 if not given; otherwise a missing axis is 1
    pair_list buffers, prints, saves, expects;
    bool info, watch;
    double time_limit;     // --timeout
    wg_notes kernel_files; // for a window to learn which files a surface kernel reads

    // For each option, its last value from a flag or the scene file, and that file's line (0 for a flag).
    struct {
        const char *value;
        unsigned line;
    } given[SETTINGS_MAX_OPTIONS];
    const char *formula_lines; // the scene file's line for each line of its formula, as in "2 3 5 "

    int argc; // the command line, kept so that a scene file can be read again beneath it
    char **argv;
    struct kept_string *strings; // owns the text above
} settings;

// Reads the command line and the scene file that it names. A failure leaves NULL.
wg_status settings_load(int argc, char **argv, settings **loaded, wg_error *error);
void settings_destroy(settings *settings);

// The same for a scene file's text alone, as if it were stored at `path`, which must outlast the settings.
wg_status settings_from_scene(const char *source, const char *path, settings **loaded, wg_error *error);

// A copy of `string` that lasts as long as the settings; NULL if memory runs out.
const char *settings_keep(settings *settings, const char *string);

// Switches to a built-in function, with the ranges, parameters and look that its scene asks for.
wg_status settings_select_function(settings *settings, const char *name, wg_error *error);

// The scene as the text of a scene file that will be stored at `path`.
wg_status scene_format(const scene *scene, const char *path, text *out, wg_error *error);

// Puts the scene file's name and line in front of the error, if `value` is the text that it gave for `key`.
void settings_cite(const settings *settings, const char *key, const char *value, wg_error *error);
