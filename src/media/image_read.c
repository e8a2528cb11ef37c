#include "media/image_read.h"

#include "media/jpeg_read.h"
#include "media/png_read.h"
#include "os/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Orientations 5 to 8 swap the axes. Each may also run backwards along the stored rows or columns.
static wg_status turn_upright(image *picture, unsigned orientation, wg_error *error) {
    static const struct {
        bool x, y;
    } backwards[] = {[2] = {1, 0}, [3] = {1, 1}, [4] = {0, 1}, [6] = {0, 1}, [7] = {1, 1}, [8] = {1, 0}};
    const image stored = *picture;
    const bool swaps = orientation >= 5;
    image upright = {0};
    TRY(image_allocate(&upright, swaps ? stored.height : stored.width, swaps ? stored.width : stored.height,
                       stored.is_wide, error));
    const size_t bytes = image_pixel_bytes(&stored);
    for (size_t y = 0; y < stored.height; y++) {
        const size_t down = backwards[orientation].y ? stored.height - 1 - y : y;
        for (size_t x = 0; x < stored.width; x++) {
            const size_t across = backwards[orientation].x ? stored.width - 1 - x : x;
            const size_t to = swaps ? across * upright.width + down : down * upright.width + across;
            memcpy(upright.pixels + bytes * to, stored.pixels + bytes * (y * stored.width + x), bytes);
        }
    }
    free(stored.pixels);
    *picture = upright;
    return WG_OK;
}

// One byte tells the two apart, and can be put back even into a pipe. The decoders check the rest.
static wg_status decode(FILE *stream, bool may_be_wide, const wg_notes *notes, image *out, wg_error *error) {
    const int first = ungetc(getc(stream), stream);
    unsigned orientation = 1;
    if (first == 0x89)
        TRY(image_decode_png(stream, may_be_wide, out, &orientation, error));
    else if (first == 0xFF)
        TRY(image_decode_jpeg(stream, notes, out, &orientation, error));
    else if (first == EOF)
        return fail_input(error, "%s", ferror(stream) ? strerror(errno) : "the file is empty");
    else
        return fail_input(error, "it is neither a PNG nor a JPEG, whatever its name; convert it to one");
    return orientation == 1 ? WG_OK : turn_upright(out, orientation, error);
}

static wg_status read_file(const char *path, bool may_be_wide, const wg_notes *notes, image *out,
                           wg_error *error) {
    *out = (image){0};
    FILE *stream = file_open_to_read(path);
    if (!stream)
        return fail_input(error, "cannot read image '%s': %s", path, strerror(errno));
    const wg_status status = decode(stream, may_be_wide, notes, out, error);
    (void)fclose(stream);
    if (status != WG_OK)
        error_prefix(error, "cannot read image '%s': ", path);
    return status;
}

wg_status image_read(const char *path, const wg_notes *notes, image *out, wg_error *error) {
    return read_file(path, false, notes, out, error);
}

wg_status image_read_wide(const char *path, const wg_notes *notes, image *out, wg_error *error) {
    return read_file(path, true, notes, out, error);
}
