#include "app/ignored_flags.h"

#include "app/flags.h"
#include "core/file.h"

#include <string.h>

enum {
    WINDOWLESS = ~(1 << COMMAND_VIEW),
    PICTURELESS = 1 << COMMAND_EXPORT | 1 << COMMAND_VALIDATE,
};

// Beside these, a command that draws nothing ignores all of the picture's options.
static const struct {
    const char *name;
    int commands;
} by_command[] = {
    {"renderer", PICTURELESS},
    {"source", PICTURELESS},
    {"style", PICTURELESS},
    {"aspect", PICTURELESS},
    {"speed", PICTURELESS},
    {"up", 1 << COMMAND_VALIDATE},
    {"color", 1 << COMMAND_VALIDATE},
    {"vsync", WINDOWLESS},
    {"duration", ~(1 << COMMAND_RENDER)},
    {"color-by", 1 << COMMAND_VALIDATE},
    {"color-range", 1 << COMMAND_VALIDATE},
    {"opacity", 1 << COMMAND_VALIDATE},
    {"contours", PICTURELESS},
    {"grid-lines", PICTURELESS},
};

static bool command_ignores(const settings *settings, const option *flag) {
    const command command = settings->command;
    if (strcmp(flag->name, "lighting") == 0 && settings->output &&
        path_has_extension(settings->output, ".glb"))
        return false;
    int commands = flag->group == GROUP_PICTURE ? PICTURELESS : 0;
    for (size_t k = 0; k < COUNT_OF(by_command); k++)
        commands |= strcmp(by_command[k].name, flag->name) == 0 ? by_command[k].commands : 0;
    return commands >> command & 1;
}

// A page draws in its own way, at the size of the browser's window.
static bool page_ignores(const option *flag) {
    static const char *const names[] = {"renderer", "source",    "size", "vsync", "duration",
                                        "fps",      "thickness", "base", "scale", "fit"};
    bool ignores = false;
    for (size_t k = 0; k < COUNT_OF(names); k++)
        ignores |= strcmp(names[k], flag->name) == 0;
    return ignores;
}

static void note_for_command(const settings *settings, const wg_notes *notes) {
    const bool is_page = settings_ask_for_page(settings);
    // What `plot` takes depends on what it writes.
    const char *extension = settings->is_plot && settings->output ? strrchr(settings->output, '.') : NULL;
    text names = {0};
    FOR_EACH_FLAG (flag)
        if (settings->given[flag_index(flag)] &&
            (is_page ? page_ignores(flag) : command_ignores(settings, flag)))
            text_printf(&names, "%s--%s", names.length ? ", " : "", flag->name);
    if (names.length && is_page)
        note(notes, "a page ignores %s", text_string(&names));
    else if (names.length && extension)
        note(notes, "a %s file ignores %s", extension, text_string(&names));
    else if (names.length)
        note(notes, "'%s' ignores %s",
             command_table[settings->is_plot ? COMMAND_PLOT : settings->command].name, text_string(&names));
    text_free(&names);
}

static void note_unless(bool is_used, const settings *settings, const char *name, const char *reason,
                        const wg_notes *notes) {
    if (!is_used && flag_was_given(settings, name))
        note(notes, "--%s is ignored: %s", name, reason);
}

// The window can turn an object into another, so there nothing is out of use for good.
static void note_for_objects(const settings *settings, const wg_notes *notes) {
    bool morphs = false;
    bool has_formula = false;
    bool has_typed_formula = false;
    bool has_kernel = false;
    bool uses_seed = settings->command == COMMAND_VALIDATE;
    for (const object *object = settings->scene.objects;
         object < settings->scene.objects + settings->scene.object_count; object++) {
        morphs |= object->morph != WG_MORPH_OFF;
        uses_seed |= object->morph == WG_MORPH_RANDOM || object->kernel;
        has_typed_formula |= object->formula || object->data || object->kernel;
        has_kernel |= object->kernel != NULL;
        has_formula |=
            object->kernel == NULL || object->color_by || strpbrk(object->color ? object->color : "", ",=");
    }
    note_unless(morphs, settings, "hold", "it times a --morph", notes);
    note_unless(morphs, settings, "transition", "it times a --morph", notes);
    note_unless(uses_seed, settings, "seed", "it is for --morph random, and for validate", notes);
    note_unless(has_kernel || settings->sweep, settings, "timeout", "it is for a kernel, or a sweep", notes);
    note_unless(has_typed_formula, settings, "kind", "it is for a typed formula", notes);
    note_unless(has_formula, settings, "u-range", "a kernel places its own points", notes);
    note_unless(has_formula, settings, "v-range", "a kernel places its own points", notes);
    note_unless(has_formula, settings, "sampling", "a kernel places its own points", notes);
}

void note_ignored_flags(const settings *settings, const wg_notes *notes) {
    if (settings->save_scene || settings->suite)
        return;
    note_for_command(settings, notes);
    if (settings->command != COMMAND_VIEW)
        note_for_objects(settings, notes);
}

void note_ignored_by_shapes(const settings *settings, const model *model, const wg_notes *notes) {
    if (settings->save_scene || settings->command == COMMAND_VIEW)
        return;
    bool has_marks = false;
    bool has_others = false;
    bool has_ranges = false;
    bool has_grid = false;
    bool uses_seed = false, has_plain_kernel = false, has_resolution = false;
    FOR_EACH_SHAPE (shape, model) {
        const dataset *data = shape->surface.data;
        has_marks |= shape_has_marks(shape);
        has_others |= !shape_has_marks(shape) || settings->command == COMMAND_EXPORT;
        has_ranges |= !data || !data->has_coordinates;
        uses_seed |= shape->sim || shape->object.morph == WG_MORPH_RANDOM;
        has_plain_kernel |= shape->kernel && !shape->sim;
        has_resolution |= !shape->sim || shape->shown.kind == FORMULA_AS_POINTS;
        has_grid |= !data && shape->marks.kind != MARKS_ARROWS;
    }
    const bool is_plain_kernel = has_plain_kernel && model->count == 1;
    note_unless(uses_seed || !has_plain_kernel || settings->command == COMMAND_VALIDATE, settings, "seed",
                "it is for --morph random, for validate, and for a simulation", notes);
    note_unless(!is_plain_kernel, settings, "kind", "it is for a typed formula, or a simulation", notes);
    note_unless(has_resolution, settings, "resolution", "a simulation's grid is that of what it shows",
                notes);
    note_unless(false, settings, "steps", "a picture or a file shows a simulation at its --time", notes);
    note_unless(has_marks, settings, "width", "it is for a curve's tube, a point's ball or arrows", notes);
    note_unless(has_others, settings, "renderer", "tubes, balls and arrows are always instanced", notes);
    note_unless(has_others, settings, "source", "tubes, balls and arrows are always stored", notes);
    note_unless(has_others, settings, "contours", "tubes, balls and arrows have no lines", notes);
    note_unless(has_others, settings, "grid-lines", "tubes, balls and arrows have no lines", notes);
    note_unless(has_ranges, settings, "u-range", "the data has coordinates of its own", notes);
    note_unless(has_ranges, settings, "v-range", "the data has coordinates of its own", notes);
    note_unless(has_grid, settings, "sampling", "arrows and data have places of their own", notes);
}
