#include "os/encoding.h"

#include "os/windows/system.h"

#include <stdlib.h>
#include <string.h>

struct decoder {
    bool is_utf8, is_big_endian;
};

decoder *decoder_open(const char *encoding) {
    decoder *opened = malloc(sizeof *opened);
    if (opened)
        *opened = (decoder){strcmp(encoding, "UTF-8") == 0, strcmp(encoding, "UTF-16BE") == 0};
    return opened;
}

void decoder_close(decoder *decoder) {
    free(decoder);
}

// These two put one character into `units` as UTF-16, and return the bytes that it took; 0 if it is not
// valid.
static size_t read_utf8(const uint8_t *bytes, size_t left, wchar_t units[2]) {
    units[0] = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    const bool is_valid = length <= left && MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS,
                                                                (const char *)bytes, (int)length, units, 2);
    return is_valid ? length : 0;
}

static size_t read_utf16(const uint8_t *bytes, size_t left, bool is_big_endian, wchar_t units[2]) {
    for (size_t k = 0; k < 2 && 2 * k + 1 < left; k++)
        units[k] = (wchar_t)(bytes[2 * k + is_big_endian] | bytes[2 * k + !is_big_endian] << 8);
    if (IS_SURROGATE_PAIR(units[0], units[1]))
        return 4;
    return left < 2 || IS_HIGH_SURROGATE(units[0]) || IS_LOW_SURROGATE(units[0]) ? 0 : 2;
}

size_t decoder_read(decoder *decoder, const char **next, const char *end, uint32_t *out, size_t capacity) {
    size_t count = 0;
    while (count < capacity && *next < end) {
        const uint8_t *bytes = (const uint8_t *)*next;
        const size_t left = (size_t)(end - *next);
        wchar_t units[2] = {0};
        const size_t taken = decoder->is_utf8 ? read_utf8(bytes, left, units)
                                              : read_utf16(bytes, left, decoder->is_big_endian, units);
        if (taken == 0)
            break;
        *next += taken;
        out[count++] = taken == 4 ? 0x10000 + ((units[0] & 0x3FFU) << 10 | (units[1] & 0x3FFU)) : units[0];
    }
    return count;
}
