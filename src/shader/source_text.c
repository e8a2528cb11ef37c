// Reading source text. Comments go before the compiler sees them: in Shift JIS, GBK and Big5 a character can
// end in the byte of a backslash, which would make a comment swallow the next line.
#include "shader/source.h"

#include "core/file.h"

#include <ctype.h>
#include <string.h>

static char *end_of_line_comment(char *at) {
    for (;; at++) {
        at += strcspn(at, "\n");
        if (*at == '\0' || at[-1] != '\\' || (unsigned char)at[-2] >= 0x80)
            return at;
    }
}

// No-break, zero-width and ideographic spaces come along with code that is copied from a web page.
static size_t unusual_space_length(const char *at) {
    static const char *const spaces[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xE3\x80\x80"};
    for (size_t k = 0; k < COUNT_OF(spaces); k++)
        if (strncmp(at, spaces[k], strlen(spaces[k])) == 0)
            return strlen(spaces[k]);
    return 0;
}

// glslang's preprocessor writes strings out with their escapes resolved, after which they cannot be read
// again. So an escape travels as a stand-in for its backslash and a letter, up to source_restore_escapes.
enum { ESCAPE = '\x01' };
static const char typed_escapes[] = "nrt\"\\", escape_letters[] = "nrtqb", escaped[] = "\n\r\t\"\\";

static char *end_of_string(char *at, bool has_escapes) {
    for (at++; *at && !strchr("\"\n", *at); at++) {
        const char *known = has_escapes && *at == '\\' && at[1] ? strchr(typed_escapes, at[1]) : NULL;
        if (known) {
            *at++ = ESCAPE;
            *at = escape_letters[known - typed_escapes];
        }
    }
    return at;
}

void source_restore_escapes(const char *string, text *out) {
    for (; *string; string++) {
        const char *letter = *string == ESCAPE && string[1] ? strchr(escape_letters, *++string) : NULL;
        text_add_bytes(out, letter ? &escaped[letter - escape_letters] : string, 1);
    }
}

static bool is_include(const char *line) {
    line += strspn(line, " \t");
    return *line == '#' && strncmp(line + 1 + strspn(line + 1, " \t"), "include", strlen("include")) == 0;
}

// A comment that is never closed stays, for the compiler to report.
static void blank_comments(char *at) {
    const char *line = at;
    while (*at) {
        char *end = at + unusual_space_length(at);
        if (at[0] == '/' && at[1] == '/') {
            end = end_of_line_comment(at);
        } else if (at[0] == '/' && at[1] == '*') {
            end = strstr(at + 2, "*/");
            if (!end)
                return;
            end += 2;
        }
        if (end == at) {
            at = *at == '"' ? end_of_string(at, !is_include(line)) : at;
            line = *at == '\n' ? at + 1 : line;
            at += *at != '\0';
            continue;
        }
        for (; at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
}

wg_status source_read_with_pragmas(const wg_kernel_desc *desc, text *source, wg_error *error) {
    if (!desc->source) {
        note(&desc->files, "%s", desc->path);
        TRY(file_refuse_stream(desc->path, "kernel file", error));
        TRY(file_read_text(desc->path, "kernel file", WG_MAX_KERNEL_BYTES, source, error));
    } else if (strlen(desc->source) > WG_MAX_KERNEL_BYTES) {
        return fail_input(error, "the kernel's source is larger than the limit of 1 MiB");
    } else {
        TRY(text_decode(source, desc->source, strlen(desc->source), error));
    }
    text_add(source, "\n");
    TRY(text_check(source, error));
    blank_comments(source->data);
    return WG_OK;
}

wg_status source_read(const wg_kernel_desc *desc, text *source, wg_error *error) {
    TRY(source_read_with_pragmas(desc, source, error));
    for (const char *line = source->data; line; line = source_next_line(line))
        if (source_directive(line, "pragma wavegrid"))
            memset(source->data + (line - source->data), ' ', strcspn(line, "\n"));
    return WG_OK;
}

const char *source_directive(const char *line, const char *words) {
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    while (*words) {
        const size_t length = strcspn(words, " ");
        line += strspn(line, " \t");
        if (strncmp(line, words, length) != 0 || !isspace((unsigned char)line[length]))
            return NULL;
        line += length;
        words += length + (words[length] == ' ');
    }
    return line + strspn(line, " \t");
}

const char *source_next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}
