// Reads the encodings and line ends that editors and spreadsheets save.
#include "core/text.h"

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD };

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

typedef struct reader {
    const uint8_t *next, *end;
    encoding encoding;
} reader;

// Without a mark, UTF-16 shows by the zero byte of a first character in ASCII.
static encoding detect(const uint8_t *bytes, size_t count) {
    if (count < 2)
        return UTF8;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0 && count % 2 == 0))
        return UTF16_LITTLE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0 && count % 2 == 0))
        return UTF16_BIG;
    return UTF8;
}

static uint32_t read_unit(reader *in) {
    if (in->end - in->next < 2) {
        in->next = in->end;
        return REPLACEMENT;
    }
    const uint32_t first = *in->next++;
    const uint32_t second = *in->next++;
    return in->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t read_utf16(reader *in) {
    const uint32_t unit = read_unit(in);
    if (unit < 0xD800 || unit > 0xDFFF)
        return unit;
    reader ahead = *in;
    const uint32_t low = read_unit(&ahead);
    if (unit > 0xDBFF || low < 0xDC00 || low > 0xDFFF)
        return REPLACEMENT;
    *in = ahead;
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

// A byte that starts no valid sequence is taken as Latin-1.
static uint32_t read_utf8(reader *in) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = *in->next++;
    const int extra = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (extra == 0 || lead > 0xF4 || in->end - in->next < extra)
        return lead;
    uint32_t code_point = lead & (0x3FU >> extra);
    for (int k = 0; k < extra; k++) {
        if ((in->next[k] & 0xC0U) != 0x80U)
            return lead;
        code_point = code_point << 6 | (in->next[k] & 0x3FU);
    }
    if (code_point < least[extra] || code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF))
        return lead;
    in->next += extra;
    return code_point;
}

wg_status text_decode(text *out, const void *bytes, size_t count, wg_error *error) {
    text_add(out, "");
    if (count == 0)
        return text_check(out, error);
    reader in = {bytes, (const uint8_t *)bytes + count, detect(bytes, count)};
    for (uint32_t previous = 0; in.next < in.end;) {
        const uint32_t character = in.encoding == UTF8 ? read_utf8(&in) : read_utf16(&in);
        if (character == 0)
            return fail_input(error, "this is not a text file: it holds a NUL character");
        if (character != BYTE_ORDER_MARK && !(character == '\n' && previous == '\r'))
            text_add_utf8(out, character == '\r' ? '\n' : character);
        previous = character;
    }
    return text_check(out, error);
}
