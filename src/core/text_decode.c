// Reads the encodings and line ends that editors and spreadsheets save.
#include "core/text.h"

#include "core/number.h"
#include "os/encoding.h"

#include <errno.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, CHUNK = 1024 };

// NULL for UTF-8. Without a mark, UTF-16 shows by the zero byte of a first character in ASCII.
static const char *find_utf16(const uint8_t *bytes, size_t count) {
    if (count < 2)
        return NULL;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0 && count % 2 == 0))
        return "UTF-16LE";
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0 && count % 2 == 0))
        return "UTF-16BE";
    return NULL;
}

static wg_status add_decoded(text *out, decoder *in, bool is_utf16, const char *next, const char *end,
                             wg_error *error) {
    for (uint32_t previous = 0; next < end;) {
        uint32_t chunk[CHUNK];
        size_t count = decoder_read(in, &next, end, chunk, CHUNK);
        // In UTF-8, a byte that starts no valid sequence is taken as Latin-1.
        if (count == 0) {
            chunk[count++] = is_utf16 ? REPLACEMENT : (uint8_t)*next;
            next += is_utf16 ? MIN(2, end - next) : 1;
        }
        for (size_t k = 0; k < count; previous = chunk[k++]) {
            if (chunk[k] == 0)
                return fail_input(error, "this is not a text file: it holds a NUL character");
            if (chunk[k] != BYTE_ORDER_MARK && !(chunk[k] == '\n' && previous == '\r'))
                text_add_utf8(out, chunk[k] == '\r' ? '\n' : chunk[k]);
        }
    }
    return text_check(out, error);
}

wg_status text_decode(text *out, const void *bytes, size_t count, wg_error *error) {
    text_add(out, "");
    if (count == 0)
        return text_check(out, error);
    const char *utf16 = find_utf16(bytes, count);
    decoder *in = decoder_open(utf16 ? utf16 : "UTF-8");
    if (!in)
        return fail_system(error, "the system cannot convert text: %s", strerror(errno));
    const wg_status status = add_decoded(out, in, utf16 != NULL, bytes, (const char *)bytes + count, error);
    decoder_close(in);
    return status;
}
