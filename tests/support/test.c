#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wg_error test_error;

void test_fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_check_failure(wg_status actual, wg_status expected, const char *words, const char *file, int line) {
    if (actual != expected)
        test_fail_at(file, line, "status %d, not %d (%s)", actual, expected,
                     actual ? test_error.message : "");
    if (!strstr(test_error.message, words))
        test_fail_at(file, line, "'%s' is not in: %s", words, test_error.message);
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance))
        test_fail_at(file, line, "%.12g is not within %g of %.12g", actual, tolerance, expected);
}

static void print_note(void *user, const char *text) {
    (void)user;
    (void)fprintf(stderr, "note: %s\n", text);
}

wg_context_desc test_context_desc(void) {
    const char *device = getenv("WAVEGRID_TEST_DEVICE");
    return (wg_context_desc){.struct_size = sizeof(wg_context_desc),
                             .device = device ? device : "llvmpipe",
                             .debug = true,
                             .notes = {print_note, NULL}};
}

int test_gpu_open(void **state) {
    const wg_context_desc desc = test_context_desc();
    gpu *opened = NULL;
    assert_ok(gpu_create(&(gpu_desc){.device = desc.device, .debug = desc.debug, .notes = desc.notes},
                         &opened, &test_error));
    *state = opened;
    return 0;
}

int test_gpu_close(void **state) {
    assert_ok(gpu_check_validation(*state, &test_error));
    gpu_destroy(*state);
    return 0;
}
