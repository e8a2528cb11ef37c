#include "core/number.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The program that links the library may have chosen a locale with a decimal comma.
static locale_t enter_c_locale(void) {
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return c_locale ? uselocale(c_locale) : (locale_t)0;
}

static void leave_c_locale(locale_t previous) {
    if (previous)
        freelocale(uselocale(previous));
}

int c_vsnprintf(char *out, size_t size, const char *format, va_list arguments) {
    const locale_t previous = enter_c_locale();
    const int length = vsnprintf(out, size, format, arguments);
    leave_c_locale(previous);
    return length;
}

int c_snprintf(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = c_vsnprintf(out, size, format, arguments);
    va_end(arguments);
    return length;
}

double c_strtod(const char *text, const char **end) {
    const locale_t previous = enter_c_locale();
    char *stop = NULL;
    const double value = strtod(text, &stop);
    leave_c_locale(previous);
    if (end)
        *end = stop;
    return value;
}

bool number_parse(const char *text, double *value) {
    const char *end = NULL;
    *value = c_strtod(text, &end);
    const bool is_hexadecimal = strpbrk(text, "xX") != NULL;
    return end != text && end[strspn(end, " \t")] == '\0' && isfinite(*value) && !is_hexadecimal;
}

const char *number_format(double value, char out[NUMBER_TEXT_SIZE]) {
    for (int digits = 15; digits <= 17; digits++) {
        c_snprintf(out, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (c_strtod(out, NULL) == value)
            break;
    }
    return out;
}

const char *count_format(uint64_t count, char out[NUMBER_TEXT_SIZE]) {
    char digits[NUMBER_TEXT_SIZE];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    char *next = out;
    for (int k = 0; k < length; k++) {
        if (k > 0 && (length - k) % 3 == 0)
            *next++ = ',';
        *next++ = digits[k];
    }
    *next = '\0';
    return out;
}
