#include "media/exif.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const unsigned orientation = exif_orientation(data, size);
    assert(orientation >= 1 && orientation <= 8);
    return 0;
}
