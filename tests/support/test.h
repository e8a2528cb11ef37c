// cmocka, and the checks that many tests share.
#pragma once

#include "gpu/gpu.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Fails the test. Unlike cmocka's own, it tells static analysis that it does not return.
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);
#define test_fail(...) test_fail_at(__FILE__, __LINE__, __VA_ARGS__)

#define require(condition) ((condition) ? (void)0 : test_fail("%s", #condition))

// For the calls inside assert_ok and assert_fails.
extern wg_error test_error;

#define assert_ok(call) ((call) == WG_OK ? (void)0 : test_fail("%s: %s", #call, test_error.message))

// The call gives `status`, and its message holds `words`.
#define assert_fails(call, status, words) test_check_failure(call, status, words, __FILE__, __LINE__)
void test_check_failure(wg_status actual, wg_status expected, const char *words, const char *file, int line);

#define assert_near(actual, expected, tolerance)                                                             \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)
void test_check_near(double actual, double expected, double tolerance, const char *file, int line);

// The device under test: lavapipe with validation, or the one named by WAVEGRID_TEST_DEVICE. Validation
// messages are printed, and fail the next wait.
wg_context_desc test_context_desc(void);

// A cmocka set-up and tear-down whose state is a gpu.
int test_gpu_open(void **state);
int test_gpu_close(void **state);
