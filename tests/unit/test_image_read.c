// Every kind of PNG, every EXIF orientation, and damage. The files are written here by libpng and libjpeg.
#include "media/image_read.h"
#include "support/test.h"

#include <stdio.h> // jpeglib.h needs it first

#include <jpeglib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 17, HEIGHT = 33, BLOCK = 8 };

static char path[] = "/tmp/wavegrid-image-XXXXXX";

static int make_file(void **state) {
    (void)state;
    return close(mkstemp(path));
}

static int remove_file(void **state) {
    (void)state;
    return unlink(path);
}

// ---- PNG ----

typedef struct png_kind {
    int color, depth, channels;
    bool interlaced, has_transparency;
} png_kind;

// The first pixel is all zeros, which is the colour that a tRNS chunk makes transparent.
static unsigned sample_at(const png_kind *kind, unsigned pixel, int channel) {
    return pixel * (40503U + 2 * (unsigned)channel) % (1U << kind->depth);
}

static void describe_png(png_structp png, png_infop info, const png_kind *kind) {
    png_set_IHDR(png, info, WIDTH, HEIGHT, kind->depth, kind->color, kind->interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0); // which must not change the values
    png_color palette[256];
    for (int k = 0; k < 256; k++)
        palette[k] = (png_color){k, 255 - k, k / 2};
    if (kind->color == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << kind->depth);
    if (kind->has_transparency)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    png_write_info(png, info);
    png_set_packing(png);
}

static void write_png(const png_kind *kind) {
    static png_byte bytes[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    for (unsigned y = 0; y < HEIGHT; y++) {
        png_bytep at = rows[y] = bytes[y];
        for (int k = 0; k < WIDTH * kind->channels; k++) {
            const unsigned sample = sample_at(kind, y * WIDTH + k / kind->channels, k % kind->channels);
            if (kind->depth == 16)
                *at++ = sample >> 8;
            *at++ = sample & 255;
        }
    }
    FILE *stream = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    describe_png(png, info, kind);
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(stream), 0);
}

static double expected_channel(const png_kind *kind, unsigned pixel, int channel) {
    const double scale = 255.0 / ((1 << kind->depth) - 1);
    const unsigned first = sample_at(kind, pixel, 0), half = first / 2;
    const bool has_colors = kind->channels >= 3;
    if (channel == 3 && kind->channels % 2 == 0)
        return scale * sample_at(kind, pixel, kind->channels - 1);
    if (channel == 3)
        return kind->has_transparency && first == 0 ? 0 : 255;
    if (kind->color == PNG_COLOR_TYPE_PALETTE)
        return (double[]){first, 255 - first, half}[channel];
    return scale * sample_at(kind, pixel, has_colors ? channel : 0);
}

static void check_png(const png_kind *kind) {
    write_png(kind);
    image read;
    assert_ok(image_read(path, NULL, &read, &test_error));
    require(read.width == WIDTH && read.height == HEIGHT);
    for (unsigned k = 0; k < 4 * WIDTH * HEIGHT; k++)
        assert_near(read.pixels[k], expected_channel(kind, k / 4, (int)(k % 4)), 0.5);
    free(read.pixels);
}

static void every_kind_of_png(void **state) {
    (void)state;
    static const struct {
        int color, channels, least_depth, most_depth;
    } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 1, 8},
                 {PNG_COLOR_TYPE_GA, 2, 8, 16},
                 {PNG_COLOR_TYPE_RGB, 3, 8, 16},
                 {PNG_COLOR_TYPE_RGBA, 4, 8, 16}};
    for (size_t k = 0; k < COUNT_OF(types); k++)
        for (int depth = types[k].least_depth; depth <= types[k].most_depth; depth *= 2)
            for (int variant = 0; variant < (types[k].channels % 2 ? 4 : 2); variant++)
                check_png(&(png_kind){types[k].color, depth, types[k].channels, variant % 2, variant / 2});
}

// ---- JPEG ----

// Three blocks by two, of the greys 0, 40, 80 and 120, 160, 200.
static void write_jpeg(unsigned orientation, bool progressive) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    FILE *stream = fopen(path, "wb");
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, stream);
    jpeg.image_width = 3 * BLOCK;
    jpeg.image_height = 2 * BLOCK;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    JOCTET little[] = "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0?\0\0\0\0\0\0";
    JOCTET big[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0";
    little[24] = big[25] = orientation;
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, (const JOCTET *)"XMP comes first", 15);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, progressive ? big : little, sizeof big);
    for (int y = 0; y < 2 * BLOCK; y++) {
        JSAMPLE row[3 * BLOCK];
        for (int x = 0; x < 3 * BLOCK; x++)
            row[x] = 40 * (x / BLOCK + 3 * (y / BLOCK));
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_int_equal(fclose(stream), 0);
}

static void every_orientation(void **state) {
    (void)state;
    // The blocks in reading order once the picture is upright. 0 and 9 are not orientations.
    static const char *const upright[] = {"012345", "012345", "210543", "543210", "345012",
                                          "031425", "304152", "524130", "251403", "012345"};
    for (unsigned k = 0; k < 2 * COUNT_OF(upright); k++) {
        const unsigned orientation = k / 2;
        write_jpeg(orientation, k % 2);
        image read;
        assert_ok(image_read(path, NULL, &read, &test_error));
        const size_t across = orientation >= 5 && orientation <= 8 ? 2 : 3;
        require(read.width == across * BLOCK && read.height == 6 / across * BLOCK);
        for (size_t pixel = 0; pixel < (size_t)read.width * read.height; pixel++) {
            const size_t block = pixel / read.width / BLOCK * across + pixel % read.width / BLOCK;
            assert_near(read.pixels[4 * pixel], 40 * (upright[orientation][block] - '0'), 1);
        }
        free(read.pixels);
    }
}

// ---- Damage ----

static void check_refused(void) {
    image read;
    assert_fails(image_read(path, NULL, &read, &test_error), WG_BAD_INPUT, "damaged");
    free(read.pixels);
}

static void check_every_truncation(void) {
    FILE *stream = fopen(path, "rb");
    require(stream && fseek(stream, 0, SEEK_END) == 0);
    for (long size = ftell(stream) - 1; size > 0; size--) {
        assert_int_equal(truncate(path, size), 0);
        check_refused();
    }
    assert_int_equal(fclose(stream), 0);
}

static void damaged_files_are_refused(void **state) {
    (void)state;
    const png_kind kind = {PNG_COLOR_TYPE_GRAY, 8, 1, false, false};
    write_png(&kind);
    FILE *stream = fopen(path, "r+b");
    require(stream && fseek(stream, -30, SEEK_END) == 0 && fputs("oops", stream) >= 0 && fclose(stream) == 0);
    check_refused();
    write_png(&kind);
    check_every_truncation();
    for (int progressive = 0; progressive <= 1; progressive++) {
        write_jpeg(1, progressive);
        check_every_truncation();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png),
        cmocka_unit_test(every_orientation),
        cmocka_unit_test(damaged_files_are_refused),
    };
    return cmocka_run_group_tests(tests, make_file, remove_file);
}
