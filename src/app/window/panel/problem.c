// Showing a message in a narrow panel.
#include "app/window/edit/wording.h"
#include "app/window/panel/state.h"
#include "core/number.h"
#include "core/strings.h"
#include "core/utf8.h"

#include <string.h>

#ifdef WAVEGRID_HAS_PANEL

// Moves on by `count` characters of UTF-8, or to the end.
static char *skip_characters(char *text, size_t count) {
    for (; *text && count > 0; count--)
        text += utf8_length(text);
    return text;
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

void message_show(ui_tone tone, const char *message) {
    text lines = {0};
    message_name_controls(message, &lines);
    for (char *rest = lines.data; rest;) {
        char *line = string_split(&rest, '\n');
        if (rest && is_caret_line(rest))
            show_with_caret(line, string_split(&rest, '\n'));
        else
            ui_text(tone, line);
    }
    text_free(&lines);
}

#endif
