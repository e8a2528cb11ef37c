#include "os/windows/command_line.h"

#include "os/windows/system.h"

#include <stdlib.h>
#include <string.h>

// Backslashes are special only before a quote, where each is doubled.
static char *put_quoted(char *out, const char *argument) {
    *out++ = '"';
    for (const char *at = argument; *at; at++) {
        const char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            *out++ = '\\';
        *out++ = *at;
    }
    *out++ = '"';
    return out;
}

wchar_t *command_line_join(char *const *arguments) {
    size_t size = 1;
    for (char *const *argument = arguments; *argument; argument++)
        size += 2 * strlen(*argument) + 3;
    char *line = calloc(size, 1);
    if (!line)
        return NULL;
    char *end = line;
    for (char *const *argument = arguments; *argument; argument++) {
        if (end > line)
            *end++ = ' ';
        end = put_quoted(end, *argument);
    }
    wchar_t *wide = wide_from_utf8(line);
    free(line);
    return wide;
}
