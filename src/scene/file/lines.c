#include "scene/file/lines.h"

#include "core/names.h"
#include "core/number.h"
#include "scene/file/quote.h"
#include "scene/options/table.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t\f\v\r"

typedef struct line_reader {
    const scene_text *file;
    const char *next; // the text not yet read
    pool *pool;
    assignment_list *lines;
    unsigned version;

    text line; // without its indent
    unsigned line_number;
    size_t indent;

    // The last key, if lines that are indented further go on with its value.
    const option *open_key;
    size_t open_indent;

    // The last key that was indented like a line of the formula above it, and so ended that formula.
    struct {
        const char *name;
        unsigned line;
        size_t formula_indent;
    } indented_key;

    wg_status status;
    unsigned error_line;
    wg_error *error;
} line_reader;

static void set_status(line_reader *reader, wg_status status) {
    reader->status = status;
    reader->error_line = reader->line_number;
}

static wg_status add_line(line_reader *reader, const option *key, const char *value, size_t length) {
    const assignment added = {key, pool_keep_start(reader->pool, value, length), reader->line_number,
                              reader->lines->sections};
    return added.value ? assignment_add(reader->lines, added, reader->error) : fail_memory(reader->error);
}

// A newer file may well have unknown keys too, so this error replaces any earlier one.
static void read_version(line_reader *reader, const char *value) {
    double version = 0;
    if (!number_parse(value, &version) || version < 1 || version != floor(version))
        set_status(reader, fail_input(reader->error, "version: expected 1 or 2, not '%.200s'", value));
    else if (version > SCENE_VERSION)
        set_status(reader, fail_input(reader->error,
                                      "this scene is version %.200s, and Wavegrid " WG_VERSION
                                      " reads up to version %d: update Wavegrid",
                                      value, SCENE_VERSION));
    else
        reader->version = (unsigned)version;
}

// Adds to the error of a line that would have gone on with the formula, but for a key in between.
static wg_status explain_indented_key(const line_reader *reader, wg_status status) {
    if (!reader->error || !reader->indented_key.name || reader->indent <= reader->indented_key.formula_indent)
        return status;
    return fail_input(
        reader->error,
        "%s\nThe formula ended at line %u, because '%s' is a key of the scene. If that line belongs "
        "to the formula, choose another name, or start it with 'formula ='.",
        reader->error->message, reader->indented_key.line, reader->indented_key.name);
}

static wg_status read_key(line_reader *reader, const char *name, const option *key, const text *value) {
    if (!key && reader->file->is_command_option && reader->file->is_command_option(name))
        return fail_input(reader->error, "'%s' is not part of a scene: give it on the command line", name);
    if (!key)
        return explain_indented_key(reader, fail_unknown_option(name, reader->error));
    reader->open_key = key->traits & OPTION_LINES ? key : NULL;
    reader->open_indent = reader->indent;
    return add_line(reader, key, text_string(value), value->length);
}

static bool continues_value(const line_reader *reader) {
    return reader->open_key && reader->indent > reader->open_indent;
}

static void track_indented_key(line_reader *reader, const option *key) {
    if (continues_value(reader) && key != reader->open_key) {
        reader->indented_key.name = key ? key->name : "version";
        reader->indented_key.line = reader->line_number;
        reader->indented_key.formula_indent = reader->open_indent;
    } else if (reader->indent <= reader->indented_key.formula_indent) {
        reader->indented_key.name = NULL;
    }
}

// False if the line only looks like a key, and goes on with a formula.
static bool take_key(line_reader *reader, const char *name) {
    const option *key = scene_option(name);
    const bool is_version = names_equal(name, "version");
    // Only the keys of version 1 interrupt a formula, or each new key would take a name from older files.
    const bool may_interrupt =
        is_version || (key && (key == reader->open_key || !(key->traits & OPTION_VERSION_2)));
    if (continues_value(reader) && !may_interrupt)
        return false;
    track_indented_key(reader, key);
    reader->open_key = NULL;

    const char *line = text_string(&reader->line);
    const size_t separator = strcspn(line, "=:");
    text value = {0};
    scene_unquote(key, line + separator + (line[separator] != '\0'), &value);
    if (value.failed)
        set_status(reader, fail_memory(reader->error));
    else if (is_version)
        read_version(reader, text_string(&value));
    else if (reader->status == WG_OK)
        set_status(reader, read_key(reader, name, key, &value));
    text_free(&value);
    return true;
}

static wg_status start_section(line_reader *reader, const char *name, const char *end) {
    name += strspn(name, " \t");
    while (end > name && strchr(" \t", end[-1]))
        end--;
    reader->lines->sections++;
    return add_line(reader, scene_option("name"), name, (size_t)(end - name));
}

static wg_status read_line_without_key(line_reader *reader, const char *line) {
    if (continues_value(reader))
        return add_line(reader, reader->open_key, line, strlen(line));
    const char *bracket = line[0] == '[' ? strchr(line, ']') : NULL;
    if (bracket && strchr(";#", bracket[1 + strspn(bracket + 1, " \t")]))
        return start_section(reader, line + 1, bracket);
    return explain_indented_key(reader,
                                fail_input(reader->error, "expected 'key = value', not '%.200s'", line));
}

// Text copied from a web page has no-break spaces where it shows spaces.
static void take_line(line_reader *reader) {
    const char *next = reader->next;
    reader->line_number++;
    reader->indent = 0;
    reader->line.length = 0;
    text_add(&reader->line, "");
    for (; *next && *next != '\n'; next++) {
        const bool is_no_break = strncmp(next, SCENE_NO_BREAK_SPACE, 2) == 0;
        next += is_no_break;
        if (reader->line.length == 0 && (is_no_break || strchr(" \t\f\v", *next)))
            reader->indent++;
        else
            text_add_bytes(&reader->line, is_no_break ? " " : next, 1);
    }
    reader->next = next + (*next == '\n');
}

// The length of the name before a line's first '=' or ':'. False if it has none, or a comment starts sooner.
static bool find_key(const char *line, size_t *length) {
    const size_t separator = strcspn(line, "=:");
    for (size_t k = 1; k < separator; k++)
        if (line[k] == ';' && strchr(BLANKS, line[k - 1]))
            return false;
    *length = separator;
    while (*length > 0 && strchr(BLANKS, line[*length - 1]))
        --*length;
    return line[0] != '[' && line[separator] != '\0';
}

static void read_line(line_reader *reader) {
    const char *line = text_string(&reader->line);
    if (strchr(";#", line[0]))
        return;
    char name[200] = "";
    size_t length = 0;
    const bool has_key = find_key(line, &length) && length < sizeof name;
    memcpy(name, line, has_key ? length : 0);
    if (!(has_key && take_key(reader, name)) && reader->status == WG_OK)
        set_status(reader, read_line_without_key(reader, line));
}

wg_status scene_read_lines(const scene_text *file, pool *pool, assignment_list *lines, unsigned *version,
                           wg_error *error) {
    line_reader reader = {
        .file = file, .next = file->source, .pool = pool, .lines = lines, .version = 1, .error = error};
    while (*reader.next && !reader.line.failed) {
        take_line(&reader);
        read_line(&reader);
    }
    if (reader.line.failed)
        reader.status = fail_memory(error);
    else if (reader.status != WG_OK)
        error_prefix(error, "%s:%u: ", file->path, reader.error_line);
    text_free(&reader.line);
    *version = reader.version;
    return reader.status;
}
