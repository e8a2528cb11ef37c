#include "media/float_text.h"
#include "support/test.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(float value, char out[FLOAT_TEXT_MAX + 1]) {
    *float_text(value, out) = '\0';
    return out;
}

// Some programs read a float directly, and others by way of a double.
static void check_round_trip(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    char text[2 * FLOAT_TEXT_MAX];
    if (!isfinite(value))
        return;
    require(strlen(text_of(value, text)) <= FLOAT_TEXT_MAX);
    if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value)
        test_fail("%a was written as %s", (double)value, text);
}

static void floats_of_every_size_read_back(void **state) {
    (void)state;
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 4099)
        check_round_trip((uint32_t)bits);
}

static void floats_around_powers_of_two_and_ten_read_back(void **state) {
    (void)state;
    for (int offset = -3; offset <= 3; offset++) {
        for (uint32_t exponent = 0; exponent <= 255; exponent++)
            check_round_trip((exponent << 23) + (uint32_t)offset);
        for (int exponent = -45; exponent <= 38; exponent++) {
            const float power = (float)pow(10, exponent);
            uint32_t bits = 0;
            memcpy(&bits, &power, sizeof bits);
            check_round_trip(bits + (uint32_t)offset);
        }
    }
}

static void familiar_numbers_look_familiar(void **state) {
    (void)state;
    static const struct {
        float value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0F, "-0"},
                 {1, "1"},
                 {-0.99F, "-0.99"},
                 {0.1F, "0.1"},
                 {1200, "1200"},
                 {1e-4F, "0.0001"},
                 {1e-5F, "1e-05"},
                 {2.5e20F, "2.5e+20"},
                 {1.0F / 3, "0.33333334"},
                 {NAN, "nan"},
                 {-NAN, "nan"},
                 {-INFINITY, "-inf"},
                 {FLT_MAX, "3.4028235e+38"}};
    char text[FLOAT_TEXT_MAX + 1];
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_string_equal(text_of(cases[k].value, text), cases[k].text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_of_every_size_read_back),
        cmocka_unit_test(floats_around_powers_of_two_and_ten_read_back),
        cmocka_unit_test(familiar_numbers_look_familiar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
