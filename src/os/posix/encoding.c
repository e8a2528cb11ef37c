#include "os/encoding.h"

#include <iconv.h>

decoder *decoder_open(const char *encoding) {
    iconv_t opened =
        iconv_open(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "UTF-32LE" : "UTF-32BE", encoding);
    return (intptr_t)opened == -1 ? NULL : opened;
}

void decoder_close(decoder *decoder) {
    iconv_close(decoder);
}

size_t decoder_read(decoder *decoder, const char **next, const char *end, uint32_t *out, size_t capacity) {
    // iconv decodes far ahead of a full output, and then does that work again.
    size_t unread = (size_t)(end - *next) < capacity ? (size_t)(end - *next) : capacity;
    size_t room = capacity * sizeof *out;
    char *to = (char *)out;
    (void)iconv(decoder, (char **)next, &unread, &to, &room);
    return capacity - room / sizeof *out;
}
