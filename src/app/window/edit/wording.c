#include "app/window/edit/wording.h"

#include "app/flags.h"
#include "core/number.h"

static const struct {
    const char *option, *name;
} controls[] = {
    {"aspect", "Aspect"},
    {"axes", "Axes"},
    {"background", "Background"},
    {"color", "Colour"},
    {"color-by", "Colour by"},
    {"contours", "Contours"},
    {"define", "Definitions"},
    {"evaluate", "Evaluate"},
    {"function", "Function"},
    {"grid-lines", "Grid lines"},
    {"kind", "Kind"},
    {"label", "Label"},
    {"lighting", "Lighting"},
    {"morph", "Morph"},
    {"name", "Name"},
    {"opacity", "Opacity"},
    {"projection", "Projection"},
    {"renderer", "Renderer"},
    {"resolution", "Resolution"},
    {"samples", "Samples"},
    {"shadows", "Shadows"},
    {"speed", "Speed"},
    {"style", "Style"},
    {"time", "Time"},
    {"title", "Title"},
    {"u-range", "u range"},
    {"up", "Up"},
    {"v-range", "v range"},
    {"x-range", "x range"},
    {"y-range", "y range"},
    {"z-range", "z range"},
};

const char *control_name(const char *option) {
    for (size_t k = 0; k < COUNT_OF(controls); k++)
        if (strcmp(controls[k].option, option) == 0)
            return controls[k].name;
    return NULL;
}

// "--param a=1" is "a slider for a". Returns what follows it.
static const char *add_slider(const char *after_flag, text *out) {
    const size_t name = *after_flag == ' ' ? strcspn(after_flag + 1, "= \n") : 0;
    text_add(out, "a slider");
    if (name == 0 || after_flag[1 + name] != '=')
        return after_flag;
    text_printf(out, " for %.*s", (int)name, after_flag + 1);
    return after_flag + 2 + name + strspn(after_flag + 2 + name, "0123456789");
}

// `at` is just past a "--". Returns what follows the flag, or NULL if it is none.
static const char *add_control(const char *at, text *out) {
    const size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz-");
    char name[32];
    c_snprintf(name, sizeof name, "%.*s", (int)length, at);
    const option *flag = flag_named(name);
    if (!flag)
        return NULL;
    if (strcmp(name, "param") == 0)
        return add_slider(at + length, out);
    if (strcmp(name, "add") == 0)
        text_add(out, "the box that adds an object");
    else if (strcmp(name, "object") == 0)
        text_add(out, "the objects' ticks");
    else if (control_name(name))
        text_printf(out, "%s%s", strstr(name, "-range") ? "the " : "", control_name(name));
    else if (flag_is_of_scene(flag))
        text_printf(out, "the scene file's key %s", name);
    else
        return NULL;
    return at + length;
}

static void add_line(const char *line, const char *end, text *out) {
    bool is_quoted = false;
    for (const char *at = line; at < end;) {
        const bool starts_word = at == line || at[-1] == ' ' || at[-1] == '(';
        is_quoted = *at == '\'' ? starts_word : is_quoted;
        const char *after =
            starts_word && !is_quoted && !strncmp(at, "--", 2) ? add_control(at + 2, out) : NULL;
        if (after)
            at = after;
        else
            text_add_bytes(out, at++, 1);
    }
}

bool is_caret_line(const char *line) {
    const size_t length = strcspn(line, "\n");
    return strspn(line, " ^~") == length && memchr(line, '^', length);
}

void message_name_controls(const char *message, text *out) {
    for (const char *line = message; *line;) {
        const char *end = line + strcspn(line, "\n");
        end += *end == '\n';
        if (is_caret_line(end))
            text_add_bytes(out, line, (size_t)(end - line));
        else
            add_line(line, end, out);
        line = end;
    }
}
