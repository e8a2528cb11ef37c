#include "core/number.h"

#include "os/locale.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double c_strtod(const char *text, const char **end) {
    void *previous = locale_enter_c();
    char *stop = NULL;
    const double value = strtod(text, &stop);
    locale_restore(previous);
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
