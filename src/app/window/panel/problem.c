// Showing an error in a narrow panel.
#include "app/window/panel/state.h"
#include "core/number.h"
#include "core/strings.h"

#include <string.h>

#ifdef WAVEGRID_HAS_PANEL

// Moves on by `count` characters of UTF-8, or to the end.
static char *skip_characters(char *text, size_t count) {
    for (; *text && count > 0; count--)
        do
            text++;
        while (((unsigned char)*text & 0xC0U) == 0x80U);
    return text;
}

static bool is_caret_line(const char *line) {
    const size_t length = strcspn(line, "\n");
    return strspn(line, " ^~") == length && memchr(line, '^', length);
}

// Both lines are cut to the same columns, chosen to keep the caret in sight.
static void show_with_caret(char *source, char *carets) {
    const size_t columns = ui_code_columns();
    const size_t caret = strcspn(carets, "^");
    const size_t first = caret > columns * 2 / 3 ? caret - columns * 2 / 3 : 0;
    source = skip_characters(source, first);
    carets = skip_characters(carets, first);
    *skip_characters(source, columns) = '\0';
    *skip_characters(carets, columns) = '\0';
    ui_code(UI_PLAIN, source);
    ui_code(UI_ERROR, carets);
}

void problem_show(const char *message) {
    char lines[sizeof((wg_error *)0)->message];
    c_snprintf(lines, sizeof lines, "%s", message);
    for (char *rest = lines; rest;) {
        char *line = string_split(&rest, '\n');
        if (rest && is_caret_line(rest))
            show_with_caret(line, string_split(&rest, '\n'));
        else
            ui_text(UI_ERROR, line);
    }
}

#endif
