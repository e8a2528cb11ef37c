#include "core/utf8.h"

#include <stdint.h>

size_t utf8_valid_length(const char *character) {
    const uint8_t *at = (const uint8_t *)character;
    const size_t length = at[0] < 0x80   ? 1
                          : at[0] < 0xC2 ? 0
                          : at[0] < 0xE0 ? 2
                          : at[0] < 0xF0 ? 3
                          : at[0] < 0xF5 ? 4
                                         : 0;
    for (size_t k = 1; k < length; k++)
        if (!utf8_continues(character[k]))
            return 0;
    const bool is_overlong = (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xF0 && at[1] < 0x90);
    const bool is_beyond_unicode = (at[0] == 0xED && at[1] >= 0xA0) || (at[0] == 0xF4 && at[1] >= 0x90);
    return is_overlong || is_beyond_unicode ? 0 : length;
}

bool utf8_is_control(const char *character) {
    const uint8_t *at = (const uint8_t *)character;
    return at[0] < ' ' || at[0] == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0);
}
