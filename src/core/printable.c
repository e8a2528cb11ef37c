#include "core/printable.h"

#include "core/utf8.h"

// 0 if the byte here must be spelt out.
static size_t printable_length(const char *at) {
    return utf8_is_control(at) && *at != '\n' && *at != '\t' ? 0 : utf8_valid_length(at);
}

void text_add_printable(text *out, const char *string) {
    for (const char *at = string; *at;) {
        const size_t length = printable_length(at);
        if (length > 0)
            text_add_bytes(out, at, length);
        else
            text_printf(out, "\\x%02x", (unsigned char)*at);
        at += length > 0 ? length : 1;
    }
}

bool is_printable(const char *string) {
    const char *at = string;
    while (printable_length(at) > 0)
        at += printable_length(at);
    return *at == '\0';
}
