// PNG files of one band and of many, read back by libpng, which checks every checksum.
#include "support/test.h"

#include "core/number.h"
#include "media/png_write.h"

#include <png.h>
#include <stdlib.h>
#include <unistd.h>

// Noise, which does not compress, and ramps across and down, which suit one filter each.
static uint8_t pattern(size_t x, size_t y, size_t channel) {
    const size_t kind = y / 5 % 3;
    return (uint8_t)(kind == 0 ? hash64(x << 32 | y << 2 | channel) : kind == 1 ? 37 * x + channel : 91 * y);
}

// Gives the file's size.
static size_t check_round_trip(const uint8_t *rgba, uint32_t width, uint32_t height, bool has_alpha) {
    char path[] = "/tmp/wavegrid-test-XXXXXX";
    close(mkstemp(path));
    assert_ok(png_save(path, rgba, width, height, &test_error));
    text file = {0};
    assert_ok(file_read(path, "picture", 1 << 30, &file, &test_error));
    unlink(path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file.data, file.length));
    assert_true(image.width == width && image.height == height);
    assert_int_equal(image.format, has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB);
    image.format = PNG_FORMAT_RGBA;
    uint8_t *read = malloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, read, 0, NULL));
    assert_int_equal(image.warning_or_error, 0);
    assert_memory_equal(read, rgba, PNG_IMAGE_SIZE(image));
    const size_t size = file.length;
    free(read);
    text_free(&file);
    return size;
}

static void every_pixel_comes_back(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{1, 1}, {1, 70000}, {5, 4}, {16384, 8}, {16384, 9}, {8200, 521}};
    for (size_t k = 0; k < 2 * COUNT_OF(sizes); k++) {
        const size_t width = sizes[k / 2][0];
        const size_t height = sizes[k / 2][1];
        const bool has_alpha = k % 2;
        uint8_t *rgba = malloc(4 * width * height);
        for (size_t at = 0; at < 4 * width * height; at++)
            rgba[at] = at % 4 == 3 && !has_alpha ? 255 : pattern(at / 4 % width, at / 4 / width, at % 4);
        rgba[3] = has_alpha ? 7 : 255;
        check_round_trip(rgba, (uint32_t)width, (uint32_t)height, has_alpha);
        free(rgba);
    }
}

// A row of noise is 48 KiB, which is too far back for zlib to find again. Only a filter can shrink it.
static void a_row_that_repeats_the_one_above_takes_no_room(void **state) {
    (void)state;
    enum { WIDTH = 16384, HEIGHT = 40, BYTES = 4 * WIDTH * HEIGHT };
    uint8_t *rgba = malloc(BYTES);
    for (size_t at = 0; at < BYTES; at++)
        rgba[at] = at % 4 == 3 ? 255 : pattern(at / 4 % WIDTH, 0, at % 4);
    assert_in_range(check_round_trip(rgba, WIDTH, HEIGHT, false), 3 * WIDTH, 2 * 3 * WIDTH);
    free(rgba);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_comes_back),
        cmocka_unit_test(a_row_that_repeats_the_one_above_takes_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
