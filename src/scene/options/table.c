#include "scene/options/table.h"

#include "core/names.h"
#include "scene/color/coloring.h"
#include "scene/functions.h"

#include <float.h>
#include <string.h>

#define OBJECT(member, kind) .group = GROUP_OBJECT, OPTION_FIELD(object, member, kind)
#define SCENE(member, kind) .group = GROUP_SCENE, OPTION_FIELD(scene, member, kind)
#define PICTURE(member, kind) .group = GROUP_PICTURE, OPTION_FIELD(scene, member, kind)
#define WALL_TRAITS (OPTION_OF_SOURCE | OPTION_AUTO | OPTION_VERSION_2 | OPTION_IN_SECTIONS)
#define SIM_TRAITS (OPTION_OF_SOURCE | OPTION_OF_KERNEL | OPTION_VERSION_2)
#define ANY_NUMBER BETWEEN(-DBL_MAX, DBL_MAX)

const char *const option_group_titles[GROUP_COUNT] = {"Command options", "An object", "The scene",
                                                      "The picture", "General options"};

static const char *const method_names[] = {"auto", "instanced", "compute", "plain", NULL};
static const char *const source_names[] = {"auto", "stored", "fused", "descent", NULL};

// clang-format off
const option scene_options[] = {
    {.name = "function", .letter = 'f', .argument = "NAME", OBJECT(function, text), .suggest = function_name,
     .traits = OPTION_SOURCE | OPTION_OF_SOURCE,
     .help = "A built-in function; 'wavegrid list' names them (default: wave)"},
    {.name = "formula", .letter = 'e', .argument = "TEXT", OBJECT(formula, text),
     .traits = OPTION_SOURCE | OPTION_OF_SOURCE | OPTION_FORMULA | OPTION_LINES,
     .help = "A formula, such as 'z = sin(3x - t)', '(u cos v, u sin v, v)' or 'x^2 + y^2 + z^2 = 1'"},
    {.name = "kernel", .argument = "FILE", OBJECT(kernel, text),
     .traits = OPTION_SOURCE | OPTION_OF_SOURCE | OPTION_FILE,
     .help = "A compute shader or a simulation to draw. For filter: gray (the default), sobel or a file"},
    {.name = "data", .argument = "FILE", OBJECT(data, text),
     .traits = OPTION_SOURCE | OPTION_OF_SOURCE | OPTION_FILE | OPTION_VERSION_2,
     .help = "A matrix of heights, or columns x, y and z, as CSV or .npy; or a PNG or JPEG as heights"},
    {.name = "entry", .argument = "NAME", OBJECT(entry, text), .traits = OPTION_OF_SOURCE | OPTION_OF_KERNEL,
     .help = "The kernel's entry point (default: the only one)"},
    {.name = "set", .argument = "NAME=VALUE", OBJECT(sets, pair), .traits = OPTION_OF_SOURCE | OPTION_OF_KERNEL,
     .help = "A kernel's uniform, push constant or specialisation constant; repeatable"},
    {.name = "macro", .letter = 'D', .argument = "NAME[=VALUE]", OBJECT(macros, macro),
     .traits = OPTION_OF_SOURCE | OPTION_OF_KERNEL | OPTION_VERSION_2,
     .help = "Define a macro for the kernel's compiler (default value: 1); repeatable"},
    {.name = "points-buffer", .argument = "NAME", OBJECT(points_buffer, text),
     .traits = OPTION_OF_SOURCE | OPTION_OF_KERNEL,
     .help = "The kernel's buffer to draw (default: the only one of 3-vectors)"},
    {.name = "init", .argument = "PASSES", OBJECT(sim.init, text), .traits = SIM_TRAITS | OPTION_FORMULA | OPTION_LINES,
     .help = "The passes that start a simulation, such as 'Seed over now'; repeatable"},
    {.name = "step", .argument = "PASSES", OBJECT(sim.step, text), .traits = SIM_TRAITS | OPTION_FORMULA | OPTION_LINES,
     .help = "The passes of each step, such as 'repeat 8 { Diffuse over next; swap now next }'; repeatable"},
    {.name = "buffer", .argument = "NAME=COUNT|FILE", OBJECT(sim.buffers, pair), .traits = SIM_TRAITS,
     .help = "A buffer of COUNT elements, or one filled from .csv or .npy; in a simulation also WxH; repeatable"},
    {.name = "image", .argument = "NAME=WxH[xD][:FORMAT]|FILE", OBJECT(sim.images, pair), .traits = SIM_TRAITS,
     .help = "A simulation's image, empty or from a PNG, JPEG or .npy file; repeatable"},
    {.name = "fill", .argument = "NAME[.MEMBER]=FORMULA", OBJECT(sim.fills, pair), .traits = SIM_TRAITS | OPTION_FORMULA,
     .help = "Start values, in n (the index), x, y, z (the pixel) and random(); repeatable"},
    {.name = "alias", .argument = "NAME=OTHER", OBJECT(sim.aliases, pair), .traits = SIM_TRAITS,
     .help = "Make two names mean one buffer or image; repeatable"},
    {.name = "dt", .argument = "SECONDS", OBJECT(sim.dt, positive), BETWEEN(0, DBL_MAX), .traits = SIM_TRAITS | OPTION_AUTO,
     .help = "The length of a simulation's step (default: 1/60)"},
    {.name = "steps", .argument = "K", OBJECT(sim.steps, optional_count), BETWEEN(0, UINT32_MAX), .traits = SIM_TRAITS | OPTION_AUTO,
     .help = "How many steps 'kernel' runs (default: 1)"},
    {.name = "show", .argument = "NAME[.MEMBER]", OBJECT(sim.show, text), .traits = SIM_TRAITS,
     .help = "The buffer or image to draw. Vectors become cubes, and a grid of numbers becomes heights"},
    {.name = "name", .argument = "TEXT", OBJECT(name, object_name), .traits = OPTION_VERSION_2,
     .help = "The object's name in messages, legends and files"},
    {.name = "hidden", .argument = "on|off", .initial = "off", OBJECT(is_hidden, on_off), .traits = OPTION_VERSION_2,
     .help = "Leave the object out of pictures and exports"},
    {.name = "kind", .argument = "KIND", OBJECT(kind, choice),
     CHOICES("auto", "height", "parametric", "implicit", "solid", "complex", "curve", "point", "arrow", "field",
             "points", "heights", "image"),
     .traits = OPTION_OF_SOURCE | OPTION_VERSION_2,
     .help = "How to read a formula: height, parametric, curve, point, arrow, field, implicit, solid or complex. "
             "For data: heights, points, curve or image"},
    {.name = "resolution", .letter = 'r', .argument = "N", .initial = "200", OBJECT(resolution, count),
     BETWEEN(1, WG_MAX_RESOLUTION), .help = "N x N points, or N x N x N cells or arrows; up to 1,048,576"},
    {.name = "u-range", .argument = "A:B", OBJECT(ranges[0], range),
     .traits = OPTION_OF_SOURCE | OPTION_AUTO | OPTION_OWN_IF_AUTO,
     .help = "The range of the first variable, such as 0:2pi (default: -1:1)"},
    {.name = "v-range", .argument = "A:B", OBJECT(ranges[1], range),
     .traits = OPTION_OF_SOURCE | OPTION_AUTO | OPTION_OWN_IF_AUTO,
     .help = "The range of the second variable (default: -1:1)"},
    {.name = "sampling", OBJECT(sampling, choice), CHOICES("auto", "start", "center", "ends"),
     .traits = OPTION_OF_SOURCE | OPTION_OWN_IF_AUTO,
     .help = "Sample the start or the centre of each of N steps, or from end to end (default: start)"},
    {.name = "morph", .initial = "off", OBJECT(morph, choice), CHOICES("off", "cycle", "random"),
     .traits = OPTION_OF_FUNCTION, .help = "Blend from function to function"},
    {.name = "hold", .argument = "SECONDS", .initial = "1", OBJECT(hold, number), BETWEEN(0, DBL_MAX),
     .help = "How long a morph rests on each function"},
    {.name = "transition", .argument = "SECONDS", .initial = "1", OBJECT(transition, number),
     BETWEEN(0, DBL_MAX), .help = "How long each blend takes"},
    {.name = "evaluate", .initial = "auto", OBJECT(evaluation, choice), CHOICES("gpu", "readback", "cpu", "auto"),
     .traits = OPTION_SPARSE,
     .help = "gpu computes in floats, and cpu in doubles. readback is gpu with a copy to the CPU and back. "
             "auto uses doubles only where floats would show errors"},
    {.name = "renderer", .initial = "auto", OBJECT(method, choice), .choices = method_names,
     .help = "How cubes are drawn; auto is instanced up to resolution 256, and compute above"},
    {.name = "source", .initial = "auto", OBJECT(source, choice), .choices = source_names,
     .help = "Where the compute renderer gets its points"},
    {.name = "style", .initial = "cubes", OBJECT(style, choice), CHOICES("cubes", "surface"),
     .help = "Cubes, or a smooth surface, which is the default for plots, equations and data"},
    {.name = "width", .argument = "PIXELS", OBJECT(width, positive), BETWEEN(0, 1000),
     .traits = OPTION_AUTO | OPTION_VERSION_2, .help = "How wide a curve's tube, an arrow's shaft or a point's ball is"},
    {.name = "label", .argument = "TEXT", OBJECT(label, caption), .traits = OPTION_VERSION_2,
     .help = "Text beside a point, an arrow's tip or a curve's end"},
    {.name = "color", .argument = "position|MAP|COLOR|FORMULA", .initial = "position", OBJECT(color, text),
     .suggest = coloring_name, .traits = OPTION_FORMULA,
     .help = "position, a colour map such as viridis, one colour such as orange or #ff8000, or a formula "
             "(r, g, b) or hsv(h, s, v). A complex function is coloured by its phase"},
    {.name = "color-by", .argument = "FORMULA", OBJECT(color_by, text),
     .traits = OPTION_FORMULA | OPTION_AUTO | OPTION_VERSION_2,
     .help = "The value that a colour map and contour lines show (default: the height)"},
    {.name = "color-range", .argument = "A:B", OBJECT(color_range, range), .traits = OPTION_AUTO | OPTION_VERSION_2,
     .help = "The values at the two ends of the colour map (default: automatic)"},
    {.name = "opacity", .argument = "X", .initial = "1", OBJECT(opacity, number), BETWEEN(0, 1),
     .traits = OPTION_VERSION_2, .help = "From 0, invisible, to 1, opaque"},
    {.name = "contours", .argument = "N|A,B,...", .initial = "0", OBJECT(contours, contours),
     .traits = OPTION_VERSION_2, .help = "N evenly spaced contour lines, or lines at these values"},
    {.name = "grid-lines", .argument = "N", .initial = "0", OBJECT(grid_lines, count), BETWEEN(0, 1000),
     .traits = OPTION_VERSION_2, .help = "Lines of constant u and v, which divide each range into N parts"},

    {.name = "defaults", .initial = "classic", SCENE(preset, choice), CHOICES("classic", "plot"),
     .traits = OPTION_VERSION_2, .help = "'plot' gives any command the defaults of the plot command"},
    {.name = "define", .argument = "TEXT", SCENE(definitions, statements),
     .traits = OPTION_FORMULA | OPTION_LINES | OPTION_VERSION_2 | OPTION_IN_SECTIONS,
     .help = "Definitions such as 'f(x, y) = x^2 - y^2', which every formula can use; repeatable"},
    {.name = "param", .argument = "NAME=VALUE[:MIN:MAX[:STEP]]", SCENE(params, param),
     .traits = OPTION_OF_SOURCE | OPTION_IN_SECTIONS,
     .help = "A named number in the formulas, with the range and step of its slider; repeatable"},
    {.name = "time", .letter = 't', .argument = "T", .initial = "0", SCENE(time, number), ANY_NUMBER,
     .help = "The time of the first frame, in seconds"},
    {.name = "speed", .argument = "X", .initial = "1", SCENE(speed, number), ANY_NUMBER,
     .help = "How fast time runs"},
    {.name = "seed", .argument = "N", .initial = "0", SCENE(seed, seed),
     .help = "The seed for a random morph, a simulation's random(), and the points that validate picks"},
    {.name = "x-range", .argument = "A:B", SCENE(walls[0], range), .traits = WALL_TRAITS,
     .help = "Clip all objects to this range of x, which is also a height field's domain (default: automatic)"},
    {.name = "y-range", .argument = "A:B", SCENE(walls[1], range), .traits = WALL_TRAITS, .help = "The same for y"},
    {.name = "z-range", .argument = "A:B", SCENE(walls[2], range), .traits = WALL_TRAITS, .help = "The same for z"},
    {.name = "up", SCENE(up, choice), CHOICES("auto", "y", "z"), .traits = OPTION_OF_SOURCE | OPTION_OWN_IF_AUTO,
     .help = "The axis that points up in the view"},
    {.name = "aspect", .initial = "auto", SCENE(aspect, choice), CHOICES("auto", "true", "fit", "graph"),
     .traits = OPTION_OWN_IF_AUTO,
     .help = "true keeps proportions, and fit stretches the axes to similar lengths. auto stretches only "
             "very tall or flat surfaces, and graph also less extreme ones"},

    {.name = "size", .argument = "WxH", .initial = "1280x720", PICTURE(look.size, size),
     BETWEEN(1, WG_MAX_PICTURE_SIDE), .help = "The picture's size in pixels"},
    {.name = "view", .argument = "top|front|side|AZIMUTH,ELEVATION", PICTURE(camera.view, view),
     .traits = OPTION_AUTO | OPTION_VERSION_2,
     .help = "The direction from which the camera looks. The angles are degrees from the x axis and the floor"},
    {.name = "projection", .initial = "perspective", PICTURE(camera.projection, choice),
     CHOICES("perspective", "orthographic"), .traits = OPTION_VERSION_2,
     .help = "Orthographic keeps parallel lines parallel, and sizes the same at every distance"},
    {.name = "eye", .argument = "X,Y,Z", PICTURE(camera.eye, point), .traits = OPTION_OF_SOURCE | OPTION_AUTO,
     .help = "Where the camera is (default: it frames the objects)"},
    {.name = "target", .argument = "X,Y,Z", PICTURE(camera.target, point),
     .traits = OPTION_OF_SOURCE | OPTION_AUTO, .help = "What the camera looks at (default: the objects' middle)"},
    {.name = "fov", .argument = "DEGREES", .initial = "40", PICTURE(camera.fov, positive), BETWEEN(0, 179),
     .help = "The camera's vertical field of view"},
    {.name = "orbit", .argument = "SECONDS", PICTURE(camera.orbit, number), ANY_NUMBER,
     .help = "Turn the camera about the target once in this time"},
    {.name = "samples", .argument = "N", PICTURE(look.samples, count), BETWEEN(1, WG_MAX_SAMPLES),
     .traits = OPTION_AUTO, .help = "Samples per pixel for antialiasing, up to 1,024 (default: enough to hide moire)"},
    {.name = "lighting", .argument = "on|off", .initial = "on", PICTURE(look.shading.is_lit, shader_on_off),
     .traits = OPTION_VERSION_2, .help = "Off shows exactly the colours that were asked for"},
    {.name = "shadows", .argument = "on|off", PICTURE(look.shadows, toggle), .traits = OPTION_AUTO,
     .help = "Soft shadows (default: on, except in a window on a software device)"},
    {.name = "exact", .argument = "on|off", .initial = "off", PICTURE(look.shading.is_exact, shader_on_off),
     .traits = OPTION_VERSION_2, .help = "On draws a very fine surface and its shadow cell by cell, which is slower"},
    {.name = "axes", .argument = "on|off", .initial = "off", PICTURE(look.axes, on_off),
     .help = "A box with ticks and labels"},
    {.name = "title", .argument = "TEXT", PICTURE(look.captions.title, caption), .traits = OPTION_VERSION_2,
     .help = "The picture's title. In titles and labels, x^2 makes a superscript and T_{max} a subscript"},
    {.name = "x-label", .argument = "TEXT", PICTURE(look.captions.axis_names[0], caption),
     .traits = OPTION_VERSION_2, .help = "The name of the x axis"},
    {.name = "y-label", .argument = "TEXT", PICTURE(look.captions.axis_names[1], caption),
     .traits = OPTION_VERSION_2, .help = "The name of the y axis"},
    {.name = "z-label", .argument = "TEXT", PICTURE(look.captions.axis_names[2], caption),
     .traits = OPTION_VERSION_2, .help = "The name of the z axis, also on the colour bar of a height"},
    {.name = "legend", .argument = "on|off", PICTURE(look.captions.legend, toggle),
     .traits = OPTION_AUTO | OPTION_VERSION_2,
     .help = "A bar for each colour map, and the objects' names and colours (default: with the axes)"},
    {.name = "background", .argument = "COLOR|transparent|dark", .initial = "dark",
     PICTURE(look.background, background), .help = "What lies behind the objects, such as white or 203040"},
    {.name = "vsync", .argument = "on|off", .initial = "on", PICTURE(vsync, on_off),
     .help = "Limit the window to the display's refresh rate"},
    {.name = "duration", .argument = "SECONDS", PICTURE(duration, positive), BETWEEN(0, DBL_MAX),
     .traits = OPTION_AUTO, .help = "The length of a sequence or video"},
    {.name = "fps", .argument = "N", .initial = "60", PICTURE(fps, positive), BETWEEN(0, DBL_MAX),
     .help = "Frames per second in a sequence or video"},
};
// clang-format on

const size_t scene_option_count = COUNT_OF(scene_options);
_Static_assert(COUNT_OF(scene_options) < SCENE_MAX_OPTIONS, "the lists of authors are too short");

const option *scene_option(const char *name) {
    FOR_EACH_SCENE_OPTION (row)
        if (names_equal(row->name, name) || (row->type == &value_macro && strcmp(name, "D") == 0))
            return row;
    return NULL;
}

wg_status fail_unknown_option(const char *name, wg_error *error) {
    const char *names[SCENE_MAX_OPTIONS] = {"version"};
    for (size_t k = 0; k < scene_option_count; k++)
        names[k + 1] = scene_options[k].name;
    const char *nearest = names_nearest(name, names, scene_option_count + 1);
    if (strlen(name) == 1)
        return fail_input(error, "unknown key '%s'. A formula's lines start with 'formula ='.", name);
    if (nearest)
        return fail_input(error, "unknown key '%s'. Did you mean '%s'?", name, nearest);
    return fail_input(error, "unknown key '%s'. The keys are the long flags of objects, scenes and pictures.",
                      name);
}

const char *method_name(wg_method method) {
    return method_names[method];
}

const char *source_name(wg_source source) {
    return source_names[source];
}
