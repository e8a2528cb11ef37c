// Values in scene files: bare, in quotes (which have no escapes, so LaTeX survives), or as $'...' with \xNN.
#include "scene/file/quote.h"

#include "core/printable.h"
#include "core/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

static bool is_end_or_comment(const char *rest) {
    rest += strspn(rest, BLANKS);
    return *rest == '\0' || *rest == ';' || *rest == '#';
}

static void add_unescaped(const char *next, const char *end, text *value) {
    while (next < end) {
        char byte = *next++;
        if (byte == '\\' && end - next >= 3 && next[0] == 'x' && isxdigit((unsigned char)next[1]) &&
            isxdigit((unsigned char)next[2]) && !starts_with(next, "x00")) {
            byte = (char)strtoul((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 3;
        } else if (byte == '\\' && next < end && *next == 'n') {
            byte = '\n';
            next++;
        }
        text_add_bytes(value, &byte, 1);
    }
}

static bool add_quoted(const char *written, text *value) {
    static const char *const quotes[][2] = {{"$'", "'"}, {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t k = 0; k < COUNT_OF(quotes); k++) {
        if (!starts_with(written, quotes[k][0]))
            continue;
        const char *inside = written + strlen(quotes[k][0]);
        const char *end = strstr(inside, quotes[k][1]);
        while (end && !is_end_or_comment(end + strlen(quotes[k][1])))
            end = strstr(end + 1, quotes[k][1]);
        if (end && k == 0)
            add_unescaped(inside, end, value);
        else if (end)
            text_add_bytes(value, inside, (size_t)(end - inside));
        return end != NULL;
    }
    return false;
}

// The length of a word such as "viridis", "multi-wave" or "#ff8000" at the start.
static size_t word_length(const char *written) {
    size_t length = written[0] == '#' || isalnum((unsigned char)written[0]);
    while (length > 0 && written[length] &&
           (isalnum((unsigned char)written[length]) || strchr("-_", written[length])))
        length++;
    return length;
}

// A comment starts at a ';' or '#' after a blank. A formula has its own uses for both, so it has no such
// comment, unless the option also takes names and the value starts with one alone.
static size_t bare_length(const option *option, const char *written) {
    const size_t word = word_length(written);
    const bool is_name = option && option->suggest && word > 0 && is_end_or_comment(written + word);
    if (option && (option->traits & OPTION_FORMULA) && !is_name)
        return strlen(written);
    size_t length = 0;
    while (written[length] &&
           !(strchr(";#", written[length]) && length > 0 && strchr(BLANKS, written[length - 1])))
        length++;
    return length;
}

void scene_unquote(const option *option, const char *written, text *value) {
    written += strspn(written, BLANKS);
    text_add(value, "");
    if (add_quoted(written, value))
        return;
    size_t length = bare_length(option, written);
    while (length > 0 && strchr(BLANKS, written[length - 1]))
        length--;
    text_add_bytes(value, written, length);
}

static bool survives_bare(const option *option, const char *value) {
    text decoded = {0};
    text read = {0};
    (void)text_decode(&decoded, value, strlen(value), NULL);
    scene_unquote(option, text_string(&decoded), &read);
    const bool survives = is_printable(value) && !strchr(value, '\n') &&
                          !strstr(value, SCENE_NO_BREAK_SPACE) && strcmp(text_string(&read), value) == 0;
    text_free(&decoded);
    text_free(&read);
    return survives;
}

void scene_quote(const option *option, const char *value, text *written) {
    if (survives_bare(option, value)) {
        text_add(written, value);
        return;
    }
    text_add(written, "$'");
    for (const unsigned char *next = (const unsigned char *)value; *next; next++) {
        if (*next == '\n')
            text_add(written, "\\n");
        else if (*next < ' ' || *next > '~' || *next == '\'' || *next == '\\')
            text_printf(written, "\\x%02x", *next);
        else
            text_add_bytes(written, next, 1);
    }
    text_add(written, "'");
}
