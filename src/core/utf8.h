// Walking through UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether the byte belongs to the character before it.
static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

// Where the character that holds the byte at `place` starts.
static inline size_t utf8_start(const char *string, size_t place) {
    while (place > 0 && utf8_continues(string[place]))
        place--;
    return place;
}

// The bytes of the character that starts here, valid or not. It must not be the final NUL.
static inline size_t utf8_length(const char *at) {
    size_t length = 1;
    while (utf8_continues(at[length]))
        length++;
    return length;
}

// The same, but 0 unless the character is valid.
size_t utf8_valid_length(const char *character);

// Those of ASCII, with tabs and line ends, and U+0080 to U+009F.
bool utf8_is_control(const char *at);
