#include "app/output/frame_name.h"

#include "os/path.h"

#include <ctype.h>
#include <string.h>

// The length of the place that starts here, or 0. The one in "50%done.png" is surely not meant as one.
static size_t read_place(const char *at, int *width) {
    *width = 0;
    if (at[0] != '%')
        return 0;
    size_t end = 1;
    if (at[end] == '0')
        for (end++; end < 4 && isdigit((unsigned char)at[end]); end++)
            *width = 10 * *width + (at[end] - '0');
    const bool starts_a_word = end == 1 && at[end] == 'd' && isalpha((unsigned char)at[end + 1]);
    return at[end] == 'd' && !starts_a_word ? end + 1 : 0;
}

static size_t literal_length(const char *at) {
    return at[0] == '%' && at[1] == '%' ? 2 : 1;
}

size_t frame_name_places(const char *path) {
    size_t count = 0;
    int width = 0;
    for (const char *at = path_name(path); *at; at += literal_length(at))
        count += read_place(at, &width) > 0;
    return count;
}

void frame_name_format(const char *pattern, uint32_t frame, text *out) {
    const char *at = path_name(pattern);
    text_add_bytes(out, pattern, (size_t)(at - pattern));
    while (*at) {
        int width = 0;
        const size_t length = read_place(at, &width);
        if (length > 0)
            text_printf(out, "%0*u", width, frame);
        else
            text_add_bytes(out, at, 1);
        at += length > 0 ? length : literal_length(at);
    }
}
