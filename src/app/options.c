#include "app/options.h"

#include "app/commands.h"

#include <float.h>
#include <string.h>

const command_info command_table[COMMAND_COUNT] = {
    {"view", "[SCENE.ini]", "scene file", "Show the surface in a window (the default)",
     "wavegrid -e 'z = sin(3x - t) cos(2y)'"},
    {"render", "[SCENE.ini] -o FILE", "scene file", "Write a picture, a frame sequence or a video",
     "wavegrid render -f torus --duration 4 -o torus.mp4"},
    {"export", "[SCENE.ini] -o FILE", "scene file", "Write the points, or a mesh",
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
    {"list", "", NULL, "List the built-in functions, colour maps and kernels", "wavegrid list"},
};

const char *const option_group_titles[GROUP_COUNT] = {"Command options", "The surface", "The picture",
                                                      "General options"};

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

#define FIELD(member, kind)                                                                                  \
    .offset = offsetof(settings, member), .size = sizeof(((settings *)NULL)->member), .type = &value_##kind
#define SURFACE(member, kind) .group = GROUP_SURFACE, .commands = SCENES, FIELD(scene.member, kind)
#define PICTURE(member, kind) .group = GROUP_PICTURE, .commands = SCENES, FIELD(scene.member, kind)
#define GENERAL(member, kind) .group = GROUP_GENERAL, .commands = ALL, FIELD(member, kind)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define BETWEEN(low, high) .minimum = (low), .maximum = (high)
#define ANY_NUMBER BETWEEN(-DBL_MAX, DBL_MAX)

static const char *const method_names[] = {"auto", "instanced", "compute", "plain", NULL};
static const char *const source_names[] = {"auto", "stored", "fused", "descent", NULL};

static const char *color_name(size_t index) {
    return index == 0 ? "position" : wg_color_map_name(index - 1);
}

// clang-format off
const option options[] = {
    {.name = "output", .letter = 'o', .argument = "FILE", .commands = RENDER | EXPORT | BENCH | FILTER,
     FIELD(output, text), .traits = OPTION_FILE,
     .help = "The file to write, or - for standard output. render: .png, name_%04d.png, .mp4, .webm, .gif. "
             "export: .csv, .npy, .ply, .obj, .stl. bench: JSON. filter: .png"},
    {.name = "frames", .argument = "N", .commands = VIEW | BENCH | FILTER, FIELD(frames, count),
     BETWEEN(1, UINT32_MAX), .help = "Stop after N frames"},
    {.name = "screenshot", .argument = "FILE", .commands = VIEW | FILTER, FIELD(screenshot, text),
     .traits = OPTION_FILE, .help = "Save the window's last frame as a PNG"},
    {.name = "panel", .argument = "on|off", .commands = VIEW, FIELD(panel, toggle), .traits = OPTION_AUTO,
     .help = "Start with the panel shown or hidden"},
    {.name = "frame-range", .argument = "A:B", .commands = RENDER, FIELD(frame_range, frame_range),
     BETWEEN(0, UINT32_MAX), .help = "Make frames A to B-1 alone, exactly as in the whole run"},
    {.name = "skip-existing", .commands = RENDER, FIELD(skip_existing, switch),
     .help = "Resume a sequence: keep the frames that are there"},
    {.name = "tolerance", .argument = "X", .commands = VALIDATE | KERNEL, FIELD(tolerance, number),
     BETWEEN(0, DBL_MAX), .help = "The largest error that passes (default: 1e-5)"},
    {.name = "sweep", .commands = BENCH, FIELD(sweep, switch),
     .help = "Time every renderer at resolutions from 64 to 1,048,576, or to --resolution"},
    {.name = "threads", .argument = "X[,Y[,Z]]", .commands = KERNEL, FIELD(threads, axes),
     BETWEEN(1, UINT32_MAX), .help = "Threads wanted, rounded up to whole groups"},
    {.name = "groups", .argument = "X[,Y[,Z]]", .commands = KERNEL, FIELD(groups, axes),
     BETWEEN(1, UINT32_MAX), .help = "Groups to dispatch, in place of --threads"},
    {.name = "buffer", .argument = "NAME=COUNT|FILE", .commands = KERNEL, FIELD(buffers, pair),
     .help = "A buffer of COUNT elements, or one filled from .csv or .npy; repeatable"},
    {.name = "print", .argument = "NAME", .commands = KERNEL, FIELD(prints, name),
     .help = "Print a buffer, an element a line; repeatable"},
    {.name = "save", .argument = "NAME=FILE", .commands = KERNEL, FIELD(saves, pair),
     .help = "Save a buffer as .csv or .npy; repeatable"},
    {.name = "expect", .argument = "NAME=FILE", .commands = KERNEL, FIELD(expects, pair),
     .help = "Compare a buffer with expected values; repeatable"},
    {.name = "info", .commands = KERNEL, FIELD(info, switch),
     .help = "List the entries, group sizes, uniforms and buffers"},
    {.name = "watch", .commands = KERNEL, FIELD(watch, switch), .help = "Run again whenever a file is saved"},
    {.name = "timeout", .argument = "SECONDS", .commands = SCENES | KERNEL | FILTER,
     FIELD(time_limit, positive), BETWEEN(0, 1e9),
     .help = "Give up on a kernel that runs this long; in a sweep, leave out frames that would"},
    {.name = "explain", .commands = SCENES, FIELD(explain, switch),
     .help = "Print the formula fully bracketed, and its GLSL"},
    {.name = "save-scene", .argument = "FILE", .commands = SCENES, FIELD(save_scene, text),
     .traits = OPTION_FILE, .help = "Write the surface and picture options as a scene file"},

    {.name = "function", .letter = 'f', .argument = "NAME", SURFACE(function, text),
     .suggest = wg_function_name, .traits = OPTION_SOURCE | OPTION_OF_SURFACE,
     .help = "A built-in function; 'wavegrid list' names them (default: wave)"},
    {.name = "formula", .letter = 'e', .argument = "TEXT", SURFACE(formula, text),
     .traits = OPTION_SOURCE | OPTION_OF_SURFACE | OPTION_FORMULA,
     .help = "A height such as 'z = sin(3x - t)', or x, y and z in u, v and t"},
    {.name = "kernel", .argument = "FILE", .group = GROUP_SURFACE, .commands = SCENES | FILTER,
     FIELD(scene.kernel, text), .traits = OPTION_SOURCE | OPTION_OF_SURFACE | OPTION_FILE,
     .help = "A compute kernel that fills the points. filter: gray (the default), sobel or an image kernel"},
    {.name = "entry", .argument = "NAME", .group = GROUP_SURFACE, .commands = SCENES | KERNEL | FILTER,
     FIELD(scene.entry, text), .traits = OPTION_OF_SURFACE | OPTION_OF_KERNEL,
     .help = "Which kernel of the file to run (default: the only one)"},
    {.name = "set", .argument = "NAME=VALUE", .group = GROUP_SURFACE, .commands = SCENES | KERNEL | FILTER,
     FIELD(scene.sets, pair), .traits = OPTION_OF_SURFACE | OPTION_OF_KERNEL,
     .help = "A kernel's uniform, push constant or specialisation constant; repeatable"},
    {.name = "points-buffer", .argument = "NAME", SURFACE(points_buffer, text),
     .traits = OPTION_OF_SURFACE | OPTION_OF_KERNEL,
     .help = "The kernel's buffer to draw (default: the only one of 3-vectors)"},
    {.name = "param", .argument = "NAME=VALUE[:MIN:MAX]", SURFACE(params, param), .traits = OPTION_OF_SURFACE,
     .help = "A named number in the formula, and its slider's ends; repeatable"},
    {.name = "resolution", .letter = 'r', .argument = "N", .initial = "200", SURFACE(resolution, count),
     BETWEEN(1, WG_MAX_RESOLUTION), .help = "N x N points, up to 1,048,576"},
    {.name = "u-range", .argument = "A:B", SURFACE(u_range, range), .traits = OPTION_OF_SURFACE | OPTION_AUTO,
     .help = "The range of the first variable, such as 0:2pi (default: -1:1)"},
    {.name = "v-range", .argument = "A:B", SURFACE(v_range, range), .traits = OPTION_OF_SURFACE | OPTION_AUTO,
     .help = "The range of the second variable (default: -1:1)"},
    {.name = "sampling", SURFACE(sampling, choice), CHOICES("auto", "start", "center", "ends"),
     .traits = OPTION_OF_SURFACE,
     .help = "Points at the start or centre of each step, or from end to end (default: start)"},
    {.name = "time", .letter = 't', .argument = "T", .initial = "0", SURFACE(time, number), ANY_NUMBER,
     .help = "The time of the first frame, in seconds"},
    {.name = "speed", .argument = "X", .initial = "1", SURFACE(speed, number), ANY_NUMBER,
     .help = "How fast time runs"},
    {.name = "morph", .initial = "off", SURFACE(morph, choice), CHOICES("off", "cycle", "random"),
     .help = "Blend from function to function"},
    {.name = "hold", .argument = "SECONDS", .initial = "1", SURFACE(hold, number), BETWEEN(0, DBL_MAX),
     .help = "How long a morph rests on each function"},
    {.name = "transition", .argument = "SECONDS", .initial = "1", SURFACE(transition, number),
     BETWEEN(0, DBL_MAX), .help = "How long each blend takes"},
    {.name = "seed", .argument = "N", .initial = "0", SURFACE(seed, seed),
     .help = "Picks the random morph's order, and the tiles that validate checks"},
    {.name = "evaluate", .initial = "gpu", SURFACE(evaluation, choice), CHOICES("gpu", "readback", "cpu"),
     .help = "On the GPU; there, with a trip to the host and back; or on the CPU in doubles"},
    {.name = "up", SURFACE(up, choice), CHOICES("auto", "y", "z"), .traits = OPTION_OF_SURFACE,
     .help = "The axis that points up in the view"},
    {.name = "aspect", .initial = "auto", SURFACE(aspect, choice), CHOICES("auto", "true", "fit"),
     .help = "Keep true proportions, or stretch the height to fit"},

    {.name = "size", .argument = "WxH", .initial = "1280x720", PICTURE(width, size),
     BETWEEN(1, WG_MAX_PICTURE_SIDE), .help = "The picture's size in pixels"},
    {.name = "eye", .argument = "X,Y,Z", PICTURE(eye, point), .traits = OPTION_OF_SURFACE | OPTION_AUTO,
     .help = "Where the camera is (default: it frames the surface)"},
    {.name = "target", .argument = "X,Y,Z", PICTURE(target, point), .traits = OPTION_OF_SURFACE | OPTION_AUTO,
     .help = "What the camera looks at (default: the surface's middle)"},
    {.name = "fov", .argument = "DEGREES", .initial = "40", PICTURE(fov, positive), BETWEEN(0, 179),
     .help = "The camera's vertical angle"},
    {.name = "orbit", .argument = "SECONDS", PICTURE(orbit, number), ANY_NUMBER,
     .help = "Turn the camera about the target once in this time"},
    {.name = "renderer", .initial = "auto", PICTURE(method, choice), .choices = method_names,
     .help = "How cubes are drawn; auto is instanced up to resolution 256, and compute above"},
    {.name = "source", .initial = "auto", PICTURE(source, choice), .choices = source_names,
     .help = "Where the compute renderer gets its points"},
    {.name = "style", .initial = "cubes", PICTURE(style, choice), CHOICES("cubes", "surface"),
     .help = "Cubes, or a smooth sheet through the points"},
    {.name = "color", .argument = "position|MAP|FORMULA", .initial = "position", PICTURE(color, text),
     .suggest = color_name, .traits = OPTION_FORMULA,
     .help = "By position, by height through a colour map, or by an (r, g, b) formula"},
    {.name = "samples", .argument = "N", PICTURE(samples, count), BETWEEN(1, WG_MAX_SAMPLES),
     .traits = OPTION_AUTO, .help = "Samples a pixel, up to 1,024 (default: enough to hide moire)"},
    {.name = "shadows", .argument = "on|off", PICTURE(shadows, toggle), .traits = OPTION_AUTO,
     .help = "Soft shadows (default: on, except in a window on a software device)"},
    {.name = "axes", .argument = "on|off", .initial = "off", PICTURE(axes, on_off),
     .help = "A box with ticks and labels"},
    {.name = "background", .argument = "RRGGBB|transparent|dark", .initial = "dark",
     PICTURE(background, background), .help = "What lies behind the surface"},
    {.name = "vsync", .argument = "on|off", .initial = "on", PICTURE(vsync, on_off),
     .help = "Pace the window by the display"},
    {.name = "duration", .argument = "SECONDS", PICTURE(duration, positive), BETWEEN(0, DBL_MAX),
     .traits = OPTION_AUTO, .help = "The length of a sequence or video"},
    {.name = "fps", .argument = "N", .initial = "60", PICTURE(fps, positive), BETWEEN(0, DBL_MAX),
     .help = "Frames a second in a sequence or video"},

    {.name = "device", .argument = "INDEX|NAME", GENERAL(device, text),
     .help = "The Vulkan device, by index or part of its name (default: the best)"},
    {.name = "json", .group = GROUP_GENERAL, .commands = REPORTS, FIELD(json, switch),
     .help = "Report as JSON"},
    {.name = "quiet", .letter = 'q', GENERAL(quiet, switch), .help = "No notes and no progress bar"},
    {.name = "debug", GENERAL(debug, switch), .help = "Run under the Vulkan validation layer"},
    {.name = "generate", .argument = "man|bash", GENERAL(generate, choice), CHOICES("", "man", "bash"),
     .help = "Print the manual page or the completion script"},
    {.name = "help", .letter = 'h', GENERAL(help, switch), .help = "Print help, for a command if one is named"},
    {.name = "version", GENERAL(version, switch), .help = "Print the version"},
};
// clang-format on

const size_t option_count = COUNT_OF(options);
_Static_assert(COUNT_OF(options) <= SETTINGS_MAX_OPTIONS, "settings.given is too short");

const option *option_named(const char *name) {
    for (const option *option = options; option < options + option_count; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

const char *app_method_name(wg_method method) {
    return method_names[method];
}

const char *app_source_name(wg_source source) {
    return source_names[source];
}
