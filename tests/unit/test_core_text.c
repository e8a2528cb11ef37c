// Errors, names, numbers and strings.
#include "support/test.h"

#include "core/embedded.h"
#include "core/names.h"
#include "core/number.h"
#include "core/text.h"
#include "core/vec3.h"

#include <string.h>

static void a_long_message_ends_on_a_whole_character(void **state) {
    (void)state;
    text long_text = {0};
    for (int k = 0; k < 2000; k++)
        text_add(&long_text, "√");
    error_set(&test_error, WG_BAD_INPUT, "%s", long_text.data);
    const size_t length = strlen(test_error.message);
    assert_string_equal(test_error.message + length - 6, "√...");
    assert_int_equal(length % 3, 0);
    text_free(&long_text);
}

static void a_prefix_keeps_the_message_and_status(void **state) {
    (void)state;
    error_set(&test_error, WG_SYSTEM_ERROR, "100%% %s", "full");
    error_prefix(&test_error, "line %d: ", 3);
    assert_string_equal(test_error.message, "line 3: 100% full");
    assert_int_equal(test_error.status, WG_SYSTEM_ERROR);
}

static bool goes_halfway(void *user, double fraction) {
    (void)user;
    return fraction < 0.5;
}

static void a_callback_can_cancel(void **state) {
    (void)state;
    const wg_progress progress = {goes_halfway, NULL};
    assert_ok(progress_report(NULL, 0.7, &test_error));
    assert_ok(progress_report(&progress, 0.2, &test_error));
    assert_fails(progress_report(&progress, 0.7, &test_error), WG_CANCELLED, "cancelled");
}

static void names_match_loosely_and_mistakes_get_the_nearest(void **state) {
    (void)state;
    static const char *const names[] = {"wave", "multi-wave", "ripple", "resolution"};
    require(names_equal("MultiWave", "multi-wave") && names_equal("u_range", "U-RANGE"));
    require(!names_equal("wave", "waves") && !names_equal("", "wave"));
    assert_string_equal(names_nearest("wvae", names, 4), "wave");
    assert_string_equal(names_nearest("res", names, 4), "resolution");
    assert_null(names_nearest("cylinder", names, 4));
    size_t index = 0;
    assert_ok(names_find("shape", "RIPPLE", names, 4, &index, &test_error));
    assert_int_equal(index, 2);
    assert_fails(names_find("shape", "riple", names, 3, &index, &test_error), WG_BAD_INPUT,
                 "unknown shape 'riple'. Did you mean 'ripple'? The choices are: wave, multi-wave, ripple.");
}

static void only_whole_finite_decimals_are_numbers(void **state) {
    (void)state;
    double value = 0;
    require(number_parse(" -1.5e3 ", &value) && value == -1500);
    require(number_parse(".5", &value) && value == 0.5);
    static const char *const refused[] = {"", " ", "1,5", "1x", "0x10", "nan", "inf", "1e999", "1 2"};
    for (size_t k = 0; k < COUNT_OF(refused); k++)
        if (number_parse(refused[k], &value))
            test_fail("'%s' was read as a number", refused[k]);
}

static void numbers_print_briefly_and_exactly(void **state) {
    (void)state;
    char out[NUMBER_TEXT_SIZE];
    assert_string_equal(number_format(0.1, out), "0.1");
    assert_string_equal(number_format(0.1 + 0.2, out), "0.30000000000000004");
    assert_string_equal(number_format(-1.7976931348623157e308, out), "-1.7976931348623157e+308");
    assert_string_equal(count_format(0, out), "0");
    assert_string_equal(count_format(999, out), "999");
    assert_string_equal(count_format(UINT64_MAX, out), "18,446,744,073,709,551,615");
}

static void arithmetic_on_sizes_does_not_wrap(void **state) {
    (void)state;
    size_t product = 0;
    require(size_multiply(6, 7, &product) && product == 42);
    require(!size_multiply(SIZE_MAX / 2 + 1, 2, &product));
    require(divide_up(0, 8) == 0 && divide_up(8, 8) == 1 && divide_up(9, 8) == 2);
    require(divide_up(UINT32_MAX, 8) == 1U << 29);
    require(hash64(0) == 0xE220A8397B1DCDAFU); // SplitMix64's first output
}

static void a_text_remembers_a_failure(void **state) {
    (void)state;
    text out = {0};
    assert_string_equal(text_string(&out), "");
    text_printf(&out, "%300d", 7);
    text_add_utf8(&out, 0x1F30A);
    assert_string_equal(out.data + 298, " 7\xF0\x9F\x8C\x8A");
    text_add_bytes(&out, "", SIZE_MAX);
    text_add(&out, "more");
    assert_int_equal(out.length, 304);
    assert_fails(text_check(&out, &test_error), WG_SYSTEM_ERROR, "out of memory");
    text_free(&out);
    assert_ok(text_check(&out, &test_error));
}

#define assert_decodes(bytes, expected) check_decoding(bytes, sizeof(bytes) - 1, expected)

static void check_decoding(const char *bytes, size_t count, const char *expected) {
    text out = {0};
    assert_ok(text_decode(&out, bytes, count, &test_error));
    assert_string_equal(out.data, expected);
    text_free(&out);
}

static void every_encoding_becomes_utf8(void **state) {
    (void)state;
    assert_decodes("", "");
    assert_decodes("\xEF\xBB\xBFπ\r\nx\ry\n", "π\nx\ny\n");
    assert_decodes("\xFF\xFE\xC0\x03\r\0\n\0", "π\n");
    assert_decodes("\xFE\xFF\xD8\x3C\xDF\x0A", "\xF0\x9F\x8C\x8A");
    assert_decodes("x\0y\0", "xy");
    assert_decodes("\0x\0y", "xy");
    assert_decodes("\xFF\xFE\x3C\xD8x\0", "\uFFFDx");
    assert_decodes("x\xB2 \xD7 \xC0\xAF", "x² × À¯");
    text out = {0};
    assert_fails(text_decode(&out, "xy\0z", 4, &test_error), WG_BAD_INPUT, "not a text file");
    text_free(&out);
}

static void embedded_files_are_found_by_path(void **state) {
    (void)state;
    const embedded_file *wave = embedded_find("assets/functions/wave.ini");
    require(wave && strlen(wave->data) == wave->size && strstr(wave->data, "formula"));
    assert_null(embedded_find("wave.ini"));
}

static void turns_are_right_handed(void **state) {
    (void)state;
    const vec3 z = vec3_cross(vec3_of(1, 0, 0), vec3_of(0, 1, 0));
    const vec3 turned = vec3_rotate(vec3_of(2, 0, 5), z, acos(0));
    assert_near(vec3_length(vec3_sub(turned, vec3_of(0, 2, 5))), 0, 1e-15);
    assert_near(vec3_unit(vec3_of(3, 0, 4)).z, 0.8, 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_message_ends_on_a_whole_character),
        cmocka_unit_test(a_prefix_keeps_the_message_and_status),
        cmocka_unit_test(a_callback_can_cancel),
        cmocka_unit_test(names_match_loosely_and_mistakes_get_the_nearest),
        cmocka_unit_test(only_whole_finite_decimals_are_numbers),
        cmocka_unit_test(numbers_print_briefly_and_exactly),
        cmocka_unit_test(arithmetic_on_sizes_does_not_wrap),
        cmocka_unit_test(a_text_remembers_a_failure),
        cmocka_unit_test(every_encoding_becomes_utf8),
        cmocka_unit_test(embedded_files_are_found_by_path),
        cmocka_unit_test(turns_are_right_handed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
