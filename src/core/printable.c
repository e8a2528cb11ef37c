#include "core/printable.h"

// Of a valid UTF-8 character; else 0.
static size_t character_length(const uint8_t *at) {
    const size_t length = at[0] < 0x80   ? 1
                          : at[0] < 0xC2 ? 0
                          : at[0] < 0xE0 ? 2
                          : at[0] < 0xF0 ? 3
                          : at[0] < 0xF5 ? 4
                                         : 0;
    for (size_t k = 1; k < length; k++)
        if ((at[k] & 0xC0U) != 0x80U)
            return 0;
    const bool is_overlong = (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xF0 && at[1] < 0x90);
    const bool is_beyond_unicode = (at[0] == 0xED && at[1] >= 0xA0) || (at[0] == 0xF4 && at[1] >= 0x90);
    return is_overlong || is_beyond_unicode ? 0 : length;
}

// Those of ASCII, and U+0080 to U+009F.
static bool is_control(const uint8_t *at) {
    return (at[0] < ' ' && at[0] != '\n' && at[0] != '\t') || at[0] == 0x7F ||
           (at[0] == 0xC2 && at[1] < 0xA0);
}

// 0 if the byte here must be spelt out.
static size_t printable_length(const uint8_t *at) {
    return is_control(at) ? 0 : character_length(at);
}

void text_add_printable(text *out, const char *string) {
    for (const uint8_t *at = (const uint8_t *)string; *at;) {
        const size_t length = printable_length(at);
        if (length > 0)
            text_add_bytes(out, at, length);
        else
            text_printf(out, "\\x%02x", *at);
        at += length > 0 ? length : 1;
    }
}

bool is_printable(const char *string) {
    const uint8_t *at = (const uint8_t *)string;
    while (printable_length(at) > 0)
        at += printable_length(at);
    return *at == '\0';
}
