// inih finds the comments, sections and keys. It would cut long lines and take a formula's " ;" for a
// comment, so it is given each line's start, and the value is taken from the whole line.
#include "app/scene_file.h"

#include "core/names.h"
#include "core/number.h"

#include <ini.h>
#include <math.h>
#include <string.h>

typedef struct scene_parser {
    const char *next; // the text not yet read
    const char *path;
    settings *owner;
    assignment_list *keys;

    text line; // without its indent
    unsigned line_number;
    size_t indent;
    bool line_pending; // inih has it, and has not yet found a key in it

    text formula;
    unsigned formula_line; // 0 until there is one
    size_t formula_indent; // SIZE_MAX unless the last key was a formula
    text formula_lines;    // as in the settings

    // The last key that was indented like a line of the formula above it, and so ended that formula.
    struct {
        const char *name;
        unsigned line;
        size_t formula_indent;
    } intruder;

    wg_status status;
    unsigned error_line;
    wg_error *error;
} scene_parser;

static const option *key_named(const char *name) {
    for (const option *option = options; option < options + option_count; option++)
        if (names_equal(option->name, name))
            return option;
    return NULL;
}

static wg_status fail_unknown_key(const char *name, const option *flag, wg_error *error) {
    if (flag)
        return fail_input(error, "'%s' is not part of a scene: give --%s on the command line", name,
                          flag->name);
    const char *names[SETTINGS_MAX_OPTIONS] = {"version"};
    size_t count = 1;
    for (const option *option = options; option < options + option_count; option++)
        if (option_in_scene(option))
            names[count++] = option->name;
    const char *nearest = names_nearest(name, names, count);
    if (strlen(name) == 1)
        return fail_input(error, "unknown key '%s'. A formula's lines start with 'formula ='.", name);
    if (nearest)
        return fail_input(error, "unknown key '%s'. Did you mean '%s'?", name, nearest);
    return fail_input(error, "unknown key '%s'. The keys are the long flags of the surface and picture.",
                      name);
}

static void add_formula_line(scene_parser *parser, const char *line) {
    if (parser->formula_line)
        text_add(&parser->formula, "\n");
    else
        parser->formula_line = parser->line_number;
    text_add(&parser->formula, line);
    text_printf(&parser->formula_lines, "%u ", parser->line_number);
    for (const char *end = strchr(line, '\n'); end; end = strchr(end + 1, '\n'))
        text_printf(&parser->formula_lines, "%u ", parser->line_number);
}

static wg_status add_key(scene_parser *parser, const option *option, const char *value, unsigned line) {
    text whole = {0};
    const char *slash = strrchr(parser->path, '/');
    if ((option->traits & OPTION_FILE) && slash && value[0] && value[0] != '/')
        text_add_bytes(&whole, parser->path, (size_t)(slash - parser->path) + 1);
    text_add(&whole, value);
    const char *kept = whole.failed ? NULL : settings_keep(parser->owner, whole.data);
    text_free(&whole);
    if (!kept)
        return fail_memory(parser->error);
    return assignment_add(parser->keys, (assignment){option, kept, line}, parser->error);
}

// A newer file may well have unknown keys too, so this error replaces any earlier one.
static void read_version(scene_parser *parser, const char *value) {
    double version = 0;
    if (!number_parse(value, &version) || version < 1 || version != floor(version))
        parser->status =
            fail_input(parser->error, "version: expected %d, not '%.200s'", SCENE_VERSION, value);
    else if (version > SCENE_VERSION)
        parser->status = fail_input(parser->error,
                                    "this scene is version %.200s, and Wavegrid " WG_VERSION
                                    " reads version %d: update Wavegrid",
                                    value, SCENE_VERSION);
    else
        return;
    parser->error_line = parser->line_number;
}

// Adds to the error of a line that would have gone on with the formula, but for a key in between.
static wg_status blame_intruder(const scene_parser *parser, wg_status status) {
    if (!parser->error || !parser->intruder.name || parser->indent <= parser->intruder.formula_indent)
        return status;
    return fail_input(
        parser->error,
        "%s\nThe formula ended at line %u, because '%s' is a key of the scene. If that line belongs "
        "to the formula, choose another name, or start it with 'formula ='.",
        parser->error->message, parser->intruder.line, parser->intruder.name);
}

static wg_status read_key(scene_parser *parser, const char *name, const option *option, const char *value) {
    if (!option || !option_in_scene(option))
        return blame_intruder(parser, fail_unknown_key(name, option, parser->error));
    if (option != option_named("formula"))
        return add_key(parser, option, value, parser->line_number);
    add_formula_line(parser, value);
    parser->formula_indent = parser->indent;
    return WG_OK;
}

static bool continues_formula(const scene_parser *parser) {
    return parser->formula_indent != SIZE_MAX && parser->indent > parser->formula_indent;
}

static int on_key(void *user, const char *section, const char *name, const char *cut_value) {
    (void)section;
    (void)cut_value;
    scene_parser *parser = user;
    const option *option = key_named(name);
    const bool is_version = names_equal(name, "version");
    if (!option && !is_version && continues_formula(parser))
        return 1;
    if (continues_formula(parser) && option != option_named("formula")) {
        parser->intruder.name = option ? option->name : "version";
        parser->intruder.line = parser->line_number;
        parser->intruder.formula_indent = parser->formula_indent;
    } else if (parser->indent <= parser->intruder.formula_indent) {
        parser->intruder.name = NULL;
    }
    parser->line_pending = false;
    parser->formula_indent = SIZE_MAX;

    const char *line = text_string(&parser->line);
    const size_t separator = strcspn(line, "=:");
    text value = {0};
    scene_unquote(is_version ? NULL : option, line + separator + (line[separator] != '\0'), &value);
    if (value.failed) {
        parser->status = fail_memory(parser->error);
    } else if (is_version) {
        read_version(parser, text_string(&value));
    } else if (parser->status == WG_OK) {
        parser->status = read_key(parser, name, option, text_string(&value));
        parser->error_line = parser->line_number;
    }
    text_free(&value);
    return 1;
}

// A line without a key goes on with the formula above it, if it is indented further.
static void finish_line(scene_parser *parser) {
    const char *line = text_string(&parser->line);
    if (!parser->line_pending || parser->status != WG_OK || strchr(";#", line[0]))
        return;
    const char *bracket = line[0] == '[' ? strchr(line, ']') : NULL;
    if (continues_formula(parser)) {
        add_formula_line(parser, line);
    } else if (!bracket || !strchr(";#", bracket[1 + strspn(bracket + 1, " \t")])) {
        parser->status =
            blame_intruder(parser, fail_input(parser->error, "expected 'key = value', not '%.200s'", line));
        parser->error_line = parser->line_number;
    }
}

// Text copied from a web page has no-break spaces where it shows spaces.
static void take_line(scene_parser *parser) {
    const char *next = parser->next;
    parser->indent = 0;
    parser->line.length = 0;
    text_add(&parser->line, "");
    for (; *next && *next != '\n'; next++) {
        const bool is_no_break = strncmp(next, SCENE_NO_BREAK_SPACE, 2) == 0;
        next += is_no_break;
        if (parser->line.length == 0 && (is_no_break || strchr(" \t\f\v", *next)))
            parser->indent++;
        else
            text_add_bytes(&parser->line, is_no_break ? " " : next, 1);
    }
    parser->next = next + (*next == '\n');
}

static char *next_line(char *buffer, int size, void *user) {
    scene_parser *parser = user;
    finish_line(parser);
    if (*parser->next == '\0' || parser->line.failed)
        return NULL;
    take_line(parser);
    parser->line_number++;
    parser->line_pending = true;
    c_snprintf(buffer, (size_t)size, "%.*s\n", size / 2, text_string(&parser->line));
    return buffer;
}

static wg_status add_formula(scene_parser *parser) {
    // A built-in function's scene is read into the same settings, but errors never cite it.
    if (parser->path == parser->owner->input) {
        parser->owner->formula_lines = settings_keep(parser->owner, text_string(&parser->formula_lines));
        if (!parser->owner->formula_lines)
            return fail_memory(parser->error);
    }
    return add_key(parser, option_named("formula"), parser->formula.data, parser->formula_line);
}

wg_status scene_parse(const char *source, const char *path, settings *owner, assignment_list *keys,
                      wg_error *error) {
    scene_parser parser = {.next = source,
                           .path = path,
                           .owner = owner,
                           .keys = keys,
                           .formula_indent = SIZE_MAX,
                           .error = error};
    const bool out_of_memory = ini_parse_stream(next_line, &parser, on_key, &parser) < 0;
    if (out_of_memory || parser.line.failed || parser.formula.failed || parser.formula_lines.failed)
        parser.status = fail_memory(error);
    else if (parser.status != WG_OK)
        error_prefix(error, "%s:%u: ", path, parser.error_line);
    else if (parser.formula_line)
        parser.status = add_formula(&parser);
    text_free(&parser.line);
    text_free(&parser.formula);
    text_free(&parser.formula_lines);
    return parser.status;
}
