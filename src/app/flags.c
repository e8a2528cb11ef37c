#include "app/flags.h"

#include <float.h>
#include <string.h>

const command_info command_table[COMMAND_COUNT] = {
    {"view", "[SCENE.ini]", "scene file", "Show the scene in a window (the default)",
     "wavegrid -e 'z = sin(3x - t) cos(2y)'"},
    {"plot", "FORMULA|FILE...", "scene file",
     "Graph formulas or data with axes, in a window or with -o to a file",
     "wavegrid plot 'z = x^2 - y^2' 'z = 2x - 1' -o saddle.png"},
    {"render", "[SCENE.ini] -o FILE", "scene file", "Write a picture, a frame sequence or a video",
     "wavegrid render -f torus --duration 4 -o torus.mp4"},
    {"export", "[SCENE.ini] -o FILE", "scene file", "Write the points, a mesh or an interactive page",
     "wavegrid export -f sphere -o sphere.ply"},
    {"validate", "[SCENE.ini]", "scene file", "Check the GPU's points against a double-precision reference",
     "wavegrid validate -e 'x^2 - y^2' -r 1000"},
    {"bench", "[SCENE.ini]", "scene file", "Measure frame times, without a display",
     "wavegrid bench -r 4096 --size 1920x1080 --json"},
    {"kernel", "FILE", "kernel file", "Run a compute kernel of your own: GLSL, Unity's HLSL or SPIR-V",
     "wavegrid kernel mine.comp --buffer result=64 --threads 64 --print result"},
    {"filter", "IMAGE", "image", "Run an image kernel on a PNG or JPEG",
     "wavegrid filter photo.jpg --kernel sobel -o edges.png"},
    {"devices", "", NULL, "List the Vulkan devices", "wavegrid devices --json"},
    {"list", "", NULL, "List built-in functions, colour maps, kernels and simulations", "wavegrid list"},
};

enum {
    VIEW = 1 << COMMAND_VIEW,
    RENDER = 1 << COMMAND_RENDER,
    EXPORT = 1 << COMMAND_EXPORT,
    VALIDATE = 1 << COMMAND_VALIDATE,
    BENCH = 1 << COMMAND_BENCH,
    KERNEL = 1 << COMMAND_KERNEL,
    FILTER = 1 << COMMAND_FILTER,
    SCENES = VIEW | RENDER | EXPORT | VALIDATE | BENCH,
    REPORTS = VALIDATE | BENCH | KERNEL | 1 << COMMAND_DEVICES | 1 << COMMAND_LIST,
    ALL = (1 << COMMAND_COUNT) - 1
};

#define FIELD(member, kind) OPTION_FIELD(settings, member, kind)
#define GENERAL(member, kind) .group = GROUP_GENERAL, .commands = ALL, FIELD(member, kind)

// clang-format off
static const option command_flags[] = {
    {.name = "add", .argument = "FORMULA|NAME|FILE", .commands = SCENES, FIELD(added, text),
     .suggest = wg_function_name,
     .help = "Add a formula, built-in function, data file or kernel as another object. An object's options "
             "follow it; those before the first object apply to all"},
    {.name = "object", .argument = "NAME|INDEX", .commands = SCENES, FIELD(object, text),
     .help = "Use only this object. The first has index 1"},
    {.name = "output", .letter = 'o', .argument = "FILE", .commands = RENDER | EXPORT | BENCH | FILTER,
     FIELD(output, text), .traits = OPTION_FILE,
     .help = "The file to write, or - for standard output. render: .png, name_%04d.png, .mp4, .webm, .gif. "
             "export: .csv, .npy, .ply, .obj, .stl, .glb, .html. plot: any of those. bench: JSON. filter: .png"},
    {.name = "frames", .argument = "N", .commands = VIEW | BENCH | FILTER, FIELD(frames, count),
     BETWEEN(1, UINT32_MAX), .help = "Stop after N frames"},
    {.name = "screenshot", .argument = "FILE", .commands = VIEW | FILTER, FIELD(screenshot, text),
     .traits = OPTION_FILE, .help = "Save the window's last frame as a PNG"},
    {.name = "panel", .argument = "on|off", .commands = VIEW, FIELD(panel, toggle), .traits = OPTION_AUTO,
     .help = "Start with the panel shown or hidden"},
    {.name = "frame-range", .argument = "A:B", .commands = RENDER, FIELD(frame_range, count_range),
     BETWEEN(0, UINT32_MAX), .help = "Make only frames A to B-1"},
    {.name = "skip-existing", .commands = RENDER, FIELD(skip_existing, switch),
     .help = "Draw only the frames whose files are missing"},
    {.name = "thickness", .argument = "T", .commands = EXPORT, FIELD(sizing.thickness, positive), BETWEEN(0, 1e30),
     .help = "Make each surface or curve of a mesh a closed solid this thick, in the file's units"},
    {.name = "base", .argument = "T", .commands = EXPORT, FIELD(sizing.base, positive), BETWEEN(0, 1e30),
     .help = "Fill each height field down to a flat floor, this far below its lowest point"},
    {.name = "scale", .argument = "S", .commands = EXPORT, FIELD(sizing.scale, positive), BETWEEN(0, DBL_MAX),
     .help = "Multiply a mesh's coordinates"},
    {.name = "fit", .argument = "L", .commands = EXPORT, FIELD(sizing.fit, positive), BETWEEN(0, 1e30),
     .help = "Scale a mesh so that its longest side is L"},
    {.name = "tolerance", .argument = "X", .commands = VALIDATE | KERNEL, FIELD(tolerance, number),
     BETWEEN(0, DBL_MAX), .help = "The largest error that passes (default: 1e-5)"},
    {.name = "sweep", .commands = BENCH, FIELD(sweep, switch),
     .help = "Time every renderer at resolutions from 64 to 1,048,576, or to --resolution"},
    {.name = "suite", .commands = BENCH, FIELD(suite, switch),
     .help = "Time the standard cases, and compare each with its target"},
    {.name = "cases", .argument = "NAME,...", .commands = BENCH, FIELD(cases, text),
     .help = "Run only these groups or cases of the suite"},
    {.name = "threads", .argument = "X[,Y[,Z]]", .commands = KERNEL, FIELD(threads, axes),
     BETWEEN(1, UINT32_MAX), .help = "The number of threads, which is rounded up to whole groups"},
    {.name = "groups", .argument = "X[,Y[,Z]]", .commands = KERNEL, FIELD(groups, axes),
     BETWEEN(1, UINT32_MAX), .help = "Groups to dispatch, in place of --threads"},
    {.name = "print", .argument = "NAME", .commands = KERNEL, FIELD(prints, name),
     .help = "Print a buffer or an image, with an element on each line; repeatable"},
    {.name = "save", .argument = "NAME=FILE", .commands = KERNEL, FIELD(saves, any_pair),
     .help = "Save a buffer or an image as .csv or .npy, or an image as .png; repeatable"},
    {.name = "expect", .argument = "NAME=FILE", .commands = KERNEL, FIELD(expects, any_pair),
     .help = "Compare a buffer with expected values; repeatable"},
    {.name = "vary", .argument = "NAME=A,B,...", .commands = KERNEL, FIELD(varied, pair),
     .help = "Time the kernel with each value of a macro, constant or uniform; repeatable"},
    {.name = "info", .commands = KERNEL, FIELD(info, switch),
     .help = "List the entry points, group sizes, uniforms and buffers"},
    {.name = "watch", .commands = KERNEL, FIELD(watch, switch), .help = "Run again whenever a file is saved"},
    {.name = "timeout", .argument = "SECONDS", .commands = SCENES | KERNEL | FILTER,
     FIELD(time_limit, positive), BETWEEN(0, 1e9),
     .help = "Give up on a kernel that runs this long (default: 10, and 1 for a loop that may never end). "
             "A sweep skips cases whose frames would take this long"},
    {.name = "explain", .commands = SCENES, FIELD(explain, switch),
     .help = "Print each formula fully bracketed, and its GLSL"},
    {.name = "save-scene", .argument = "FILE", .commands = SCENES, FIELD(save_scene, text),
     .traits = OPTION_FILE, .help = "Save the scene as a scene file, and then run the command"},
};

static const option general_flags[] = {
    {.name = "device", .argument = "INDEX|NAME", GENERAL(device, text),
     .help = "The Vulkan device, by index or part of its name (default: the best)"},
    {.name = "json", .group = GROUP_GENERAL, .commands = REPORTS, FIELD(json, switch),
     .help = "Report as JSON"},
    {.name = "quiet", .letter = 'q', GENERAL(quiet, switch), .help = "Hide notes and the progress bar"},
    {.name = "debug", GENERAL(debug, switch), .help = "Run under the Vulkan validation layer"},
    {.name = "generate", .argument = "man|bash", GENERAL(generate, choice), CHOICES("", "man", "bash"),
     .help = "Print the manual page or the completion script"},
    {.name = "help", .letter = 'h', GENERAL(help, switch), .help = "Print help, for a command if one is named"},
    {.name = "version", GENERAL(version, switch), .help = "Print the version"},
};
// clang-format on

_Static_assert(COUNT_OF(command_flags) + COUNT_OF(general_flags) + SCENE_MAX_OPTIONS <= MAX_FLAGS,
               "settings.given is too short");

const option *flag_at(size_t index) {
    if (index < COUNT_OF(command_flags))
        return &command_flags[index];
    index -= COUNT_OF(command_flags);
    if (index < scene_option_count)
        return &scene_options[index];
    index -= scene_option_count;
    return index < COUNT_OF(general_flags) ? &general_flags[index] : NULL;
}

size_t flag_index(const option *flag) {
    if (flag->group == GROUP_COMMAND)
        return (size_t)(flag - command_flags);
    if (flag->group == GROUP_GENERAL)
        return COUNT_OF(command_flags) + scene_option_count + (size_t)(flag - general_flags);
    return COUNT_OF(command_flags) + (size_t)(flag - scene_options);
}

const option *flag_named(const char *name) {
    FOR_EACH_FLAG (flag)
        if (strcmp(flag->name, name) == 0)
            return flag;
    return NULL;
}

static bool flag_is_of_simulation(const option *flag) {
    return flag->group == GROUP_OBJECT && flag->offset - offsetof(object, sim) < sizeof(sim_options);
}

static unsigned commands_taking(const option *flag) {
    if (!flag_is_of_scene(flag))
        return flag->commands;
    if (strcmp(flag->name, "entry") == 0 || strcmp(flag->name, "set") == 0 || flag->type == &value_macro ||
        strcmp(flag->name, "buffer") == 0)
        return SCENES | KERNEL | FILTER;
    if (strcmp(flag->name, "seed") == 0 || (flag_is_of_simulation(flag) && strcmp(flag->name, "show") != 0))
        return SCENES | KERNEL;
    return strcmp(flag->name, "kernel") == 0 ? SCENES | FILTER : SCENES;
}

bool flag_applies(const option *flag, command command) {
    return commands_taking(flag) & (command == COMMAND_PLOT ? VIEW | RENDER | EXPORT : 1U << command);
}

bool flag_was_given(const settings *settings, const char *name) {
    return settings->given[flag_index(flag_named(name))];
}
