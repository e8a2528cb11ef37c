// The kinds of value that are words or free text.
#include "core/names.h"
#include "core/printable.h"
#include "scene/color/names.h"
#include "scene/options/value.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(sizeof(wg_method) == sizeof(unsigned), "enum fields are stored as unsigned");

READER(on_off) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes"};
    size_t index = strcmp(value, "1") == 0;
    if (!index && strcmp(value, "0") != 0)
        TRY(names_find("value", value, words, COUNT_OF(words), &index, error));
    *(bool *)field = index % 2 == 1;
    return WG_OK;
}

WRITER(on_off) {
    text_add(out, *(const bool *)field ? "on" : "off");
    return true;
}

READER(toggle) {
    bool on = false;
    TRY(read_on_off(option, value, &on, pool, error));
    *(toggle *)field = on ? TOGGLE_ON : TOGGLE_OFF;
    return WG_OK;
}

WRITER(toggle) {
    return write_on_off(option, &(bool){*(const toggle *)field == TOGGLE_ON}, index, out);
}

// A shader has no one-byte booleans.
READER(shader_on_off) {
    bool on = false;
    TRY(read_on_off(option, value, &on, pool, error));
    *(uint32_t *)field = on;
    return WG_OK;
}

WRITER(shader_on_off) {
    return write_on_off(option, &(bool){*(const uint32_t *)field != 0}, index, out);
}

READER(choice) {
    const size_t first = option->choices[0][0] == '\0';
    size_t count = 0;
    while (option->choices[first + count])
        count++;
    size_t index = 0;
    TRY(names_find("value", value, option->choices + first, count, &index, error));
    *(unsigned *)field = (unsigned)(first + index);
    return WG_OK;
}

WRITER(choice) {
    text_add(out, option->choices[*(const unsigned *)field]);
    return true;
}

// Setting the same text over and over takes no more memory.
READER(text) {
    const char *held = *(const char **)field;
    const char *kept = held && strcmp(held, value) == 0 ? held : pool_keep(pool, value);
    if (!kept)
        return fail_memory(error);
    *(const char **)field = kept;
    return WG_OK;
}

// Each value adds lines to those before it.
READER(statements) {
    const char *earlier = *(const char **)field;
    text all = {0};
    text_printf(&all, "%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", value);
    const wg_status status =
        all.failed ? fail_memory(error) : read_text(option, all.data, field, pool, error);
    text_free(&all);
    return status;
}

// It must come back unchanged from between the brackets of a scene file's heading.
READER(object_name) {
    const size_t length = strlen(value);
    bool is_plain = value[0] != ' ' && value[length - 1] != ' ' && !strstr(value, "\u00A0");
    for (size_t k = 0; k < length; k++)
        is_plain &= (unsigned char)value[k] >= ' ' && value[k] != ']' && value[k] != 0x7F;
    if (!is_plain || length > 200)
        return fail_input(error,
                          "a name has at most 200 bytes, with no ']' or control character in it, and no "
                          "space at its ends");
    return read_text(option, value, field, pool, error);
}

// Text that is set in a picture.
READER(caption) {
    if (strlen(value) > 500)
        return fail_input(error, "text in a picture has at most 500 bytes");
    if (!is_printable(value))
        return fail_input(error, "the text must be UTF-8, without control characters");
    return read_text(option, value, field, pool, error);
}

WRITER(text) {
    const char *value = *(const char *const *)field;
    if (!value)
        value = option->initial;
    text_add(out, value ? value : "");
    return value != NULL;
}

READER(background) {
    static const char *const words[] = {"dark", "transparent", "RRGGBB"};
    background *chosen = field;
    *chosen = (background){.kind = WG_BACKGROUND_COLOR};
    if (color_from_text(value, &chosen->color))
        return WG_OK;
    size_t index = 0;
    TRY(names_find("background", value, words, COUNT_OF(words), &index, error));
    chosen->kind = index == 0 ? WG_BACKGROUND_DARK : WG_BACKGROUND_TRANSPARENT;
    return index < 2 ? WG_OK : fail_input(error, "RRGGBB stands for six hexadecimal digits, such as ffffff");
}

WRITER(background) {
    const background *chosen = field;
    if (chosen->kind == WG_BACKGROUND_COLOR)
        text_printf(out, "%06" PRIx32, chosen->color);
    else
        text_add(out, chosen->kind == WG_BACKGROUND_DARK ? "dark" : "transparent");
    return true;
}

const value_type value_on_off = {read_on_off, write_on_off, false};
const value_type value_toggle = {read_toggle, write_toggle, false};
const value_type value_shader_on_off = {read_shader_on_off, write_shader_on_off, false};
const value_type value_choice = {read_choice, write_choice, false};
const value_type value_text = {read_text, write_text, false};
const value_type value_caption = {read_caption, write_text, false};
const value_type value_statements = {read_statements, write_text, false};
const value_type value_object_name = {read_object_name, NULL, false};
const value_type value_background = {read_background, write_background, false};
