#include "media/png_bands.h"

#include "core/number.h"
#include "core/parallel.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    LEVEL = 3, // zlib's default, 6, takes twice as long on our pictures for files that are barely smaller
    BAND_BYTES = 256 << 10,
    BANDS_AT_ONCE = 64,
    FLUSH_BYTES = 16,
    SUB = 1, // PNG's filters: a byte less the one to its left, or the one above
    UP = 2
};

typedef struct band {
    uint8_t *packed; // NULL if memory ran out
    size_t packed_size, plain_size;
    uLong checksum;
} band;

typedef struct batch {
    const png_pixels *pixels;
    uint32_t first_row, band_rows;
    band bands[BANDS_AT_ONCE];
} batch;

// ---- Filtering ----

static size_t row_bytes(const png_pixels *pixels) {
    return 1 + (size_t)pixels->width * pixels->channels;
}

static uint64_t distance(const uint8_t *a, const uint8_t *b, size_t count) {
    uint64_t sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += (unsigned)abs((int8_t)(a[k] - b[k]));
    return sum;
}

// Takes the filter that leaves the smaller numbers.
static void filter_row(const png_pixels *pixels, uint32_t y, uint8_t *out) {
    const size_t stride = (size_t)pixels->width * 4;
    const size_t channels = pixels->channels;
    const uint8_t *row = pixels->rgba + y * stride;
    const bool looks_up = y > 0 && distance(row, row - stride, stride) < distance(row + 4, row, stride - 4);
    *out++ = looks_up ? UP : SUB;
    static const uint8_t zeros[4];
    const uint8_t *before = looks_up ? row - stride : zeros;
    for (const uint8_t *pixel = row; pixel < row + stride; pixel += 4, out += channels) {
        for (size_t k = 0; k < channels; k++)
            out[k] = (uint8_t)(pixel[k] - before[k]);
        before = looks_up ? before + 4 : pixel;
    }
}

// ---- Compressing ----

// A flush ends a band on a whole byte, so that the next can follow it.
static void pack(band *made, uint8_t *plain, bool is_last) {
    z_stream stream = {.next_in = plain, .avail_in = (uInt)made->plain_size};
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, -MAX_WBITS, 8, Z_FILTERED) != Z_OK)
        return;
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in) + FLUSH_BYTES;
    stream.next_out = made->packed = malloc(stream.avail_out);
    if (made->packed)
        (void)deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH); // it has all the room that it can need
    made->packed_size = stream.total_out;
    made->checksum = adler32(1, plain, (uInt)made->plain_size);
    (void)deflateEnd(&stream);
}

static bool make_band(void *user, uint32_t worker, size_t index) {
    (void)worker;
    batch *all = user;
    const png_pixels *pixels = all->pixels;
    const uint32_t top = all->first_row + (uint32_t)index * all->band_rows;
    const uint32_t rows = MIN(all->band_rows, pixels->height - top);
    band *made = &all->bands[index];
    made->plain_size = rows * row_bytes(pixels);
    uint8_t *plain = malloc(made->plain_size);
    for (uint32_t k = 0; plain && k < rows; k++)
        filter_row(pixels, top + k, plain + k * row_bytes(pixels));
    if (plain)
        pack(made, plain, top + rows == pixels->height);
    free(plain);
    return made->packed != NULL;
}

bool png_compress(const png_pixels *pixels, png_piece_writer *write, void *user) {
    static const uint8_t zlib_header[] = {0x78, 0x5e};
    const uint32_t band_rows = (uint32_t)MAX(BAND_BYTES / row_bytes(pixels), 8);
    bool is_whole = write(user, zlib_header, sizeof zlib_header);
    uLong sum = 1;
    for (uint32_t top = 0; is_whole && top < pixels->height; top += BANDS_AT_ONCE * band_rows) {
        batch all = {.pixels = pixels, .first_row = top, .band_rows = band_rows};
        const size_t count = MIN(divide_up(pixels->height - top, band_rows), BANDS_AT_ONCE);
        (void)parallel_for(count, parallel_workers(), make_band, &all);
        for (const band *each = all.bands; each < all.bands + count; each++) {
            is_whole = is_whole && each->packed && write(user, each->packed, each->packed_size);
            sum = adler32_combine(sum, each->checksum, (z_off_t)each->plain_size);
            free(each->packed);
        }
    }
    const uint8_t trailer[] = {(uint8_t)(sum >> 24), (uint8_t)(sum >> 16), (uint8_t)(sum >> 8), (uint8_t)sum};
    return is_whole && write(user, trailer, sizeof trailer);
}
