#include "media/exif.h"

#include <stdbool.h>
#include <string.h>

enum { ORIENTATION_TAG = 0x0112, TYPE_SHORT = 3, TYPE_LONG = 4, ENTRY_SIZE = 12, UPRIGHT = 1 };

typedef struct exif_reader {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
} exif_reader;

// 0 for what lies outside the data.
static uint32_t read_number(const exif_reader *in, uint64_t offset, size_t width) {
    if (offset + width > in->size)
        return 0;
    uint32_t value = 0;
    for (size_t k = 0; k < width; k++)
        value = value << 8 | in->bytes[offset + (in->big_endian ? k : width - 1 - k)];
    return value;
}

// The first directory is a count and then entries: a tag, a type, a count, and four bytes for the value.
unsigned exif_orientation(const uint8_t *tiff, size_t size) {
    if (size < 8 || (memcmp(tiff, "II*\0", 4) != 0 && memcmp(tiff, "MM\0*", 4) != 0))
        return UPRIGHT;
    const exif_reader in = {tiff, size, tiff[0] == 'M'};
    const uint64_t directory = read_number(&in, 4, 4);
    const uint32_t count = read_number(&in, directory, 2);
    for (uint64_t k = 0, entry = directory + 2; k < count && entry < size; k++, entry += ENTRY_SIZE) {
        const uint32_t type = read_number(&in, entry + 2, 2);
        if (read_number(&in, entry, 2) != ORIENTATION_TAG || (type != TYPE_SHORT && type != TYPE_LONG))
            continue;
        const uint32_t value = read_number(&in, entry + 8, type == TYPE_SHORT ? 2 : 4);
        return value >= 1 && value <= 8 ? value : UPRIGHT;
    }
    return UPRIGHT;
}
