// The kinds of value that are numbers, alone and in lists.
#include "scene/options/numbers.h"

#include "core/number.h"
#include "core/strings.h"
#include "formula/formula.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define DIGITS "0123456789"

static wg_status parse_number(const char *value, double *number, wg_error *error) {
    if (value[strspn(value, " \t")] == '\0')
        return fail_input(error, "a number is missing");
    if (number_parse(value, number))
        return WG_OK;
    const wg_status status = formula_constant(value, number, error);
    if (status == WG_BAD_INPUT)
        error_prefix(error, "'%.200s' is not a number: ", value);
    return status;
}

// The length up to the first separator outside brackets, so that "max(1, 2)" stays whole.
static size_t part_length(const char *value, char separator) {
    size_t length = 0;
    for (long depth = 0; value[length] && (value[length] != separator || depth > 0); length++)
        depth += (strchr("([{", value[length]) != NULL) - (strchr(")]}", value[length]) != NULL);
    return length;
}

size_t part_count(const char *value, char separator) {
    size_t count = 1;
    for (value += part_length(value, separator); *value; value += 1 + part_length(value + 1, separator))
        count++;
    return count;
}

wg_status parse_parts(const char *value, char separator, double *numbers, wg_error *error) {
    for (;; value++) {
        const size_t length = part_length(value, separator);
        char *part = string_copy_start(value, length);
        if (!part)
            return fail_memory(error);
        const wg_status status = parse_number(part, numbers++, error);
        free(part);
        value += length;
        if (status != WG_OK || *value == '\0')
            return status;
    }
}

void add_parts(text *out, const double *numbers, size_t count, const char *separator) {
    char digits[NUMBER_TEXT_SIZE];
    for (size_t k = 0; k < count; k++)
        text_printf(out, "%s%s", k ? separator : "", number_format(numbers[k], digits));
}

static wg_status check_bounds(const option *option, double number, wg_error *error) {
    char digits[NUMBER_TEXT_SIZE];
    char limit[NUMBER_TEXT_SIZE];
    if (number < option->minimum)
        return fail_input(error, "%s is below the limit of %g", number_format(number, digits),
                          option->minimum);
    if (number > option->maximum)
        return fail_input(error, "%s is above the limit of %s", number_format(number, digits),
                          count_format((uint64_t)option->maximum, limit));
    return WG_OK;
}

static wg_status store_counts(const option *option, const double *numbers, size_t count, uint32_t *counts,
                              wg_error *error) {
    for (size_t k = 0; k < count; k++) {
        TRY(check_bounds(option, numbers[k], error));
        if (numbers[k] != floor(numbers[k]))
            return fail_input(error, "%.15g is not a whole number", numbers[k]);
        counts[k] = (uint32_t)numbers[k];
    }
    return WG_OK;
}

READER(number) {
    TRY(parse_number(value, field, error));
    return check_bounds(option, *(double *)field, error);
}

READER(positive) {
    TRY(parse_number(value, field, error));
    if (*(double *)field <= 0)
        return fail_input(error, "it must be above 0%s, not %.200s",
                          option->traits & OPTION_AUTO ? " or 'auto'" : "", value);
    return check_bounds(option, *(double *)field, error);
}

WRITER(number) {
    add_parts(out, field, 1, "");
    return true;
}

// "1.000" is a thousand to some, and "1,000" is one.
static bool has_digit_groups(const char *value) {
    const size_t lead = strspn(value, DIGITS);
    return lead > 0 && value[lead] && strchr(",.' ", value[lead]) && strspn(value + lead + 1, DIGITS) == 3 &&
           value[strspn(value, DIGITS ",.' ")] == '\0';
}

READER(count) {
    if (has_digit_groups(value))
        return fail_input(error, "write '%.200s' without separators", value);
    double number = 0;
    TRY(parse_number(value, &number, error));
    return store_counts(option, &number, 1, field, error);
}

WRITER(count) {
    text_printf(out, "%" PRIu32, *(const uint32_t *)field);
    return true;
}

READER(optional_count) {
    optional_count *count = field;
    count->given = true;
    return read_count(option, value, &count->value, pool, error);
}

WRITER(optional_count) {
    return write_count(option, &((const optional_count *)field)->value, index, out);
}

READER(seed) {
    errno = 0;
    *(uint64_t *)field = strtoull(value, NULL, 10);
    if (errno != 0 || value[strspn(value, DIGITS)] != '\0')
        return fail_input(error, "expected a whole number from 0 to 2^64 - 1, not '%.200s'", value);
    return WG_OK;
}

WRITER(seed) {
    text_printf(out, "%" PRIu64, *(const uint64_t *)field);
    return true;
}

READER(range) {
    optional_range *range = field;
    if (part_count(value, ':') != 2)
        return fail_form(option, value, error);
    range->given = true;
    return parse_parts(value, ':', range->ends, error);
}

WRITER(range) {
    add_parts(out, ((const optional_range *)field)->ends, 2, ":");
    return true;
}

READER(point) {
    optional_point *point = field;
    if (part_count(value, ',') != 3)
        return fail_form(option, value, error);
    point->given = true;
    return parse_parts(value, ',', point->at, error);
}

WRITER(point) {
    add_parts(out, ((const optional_point *)field)->at, 3, ",");
    return true;
}

READER(size) {
    const size_t digits = strspn(value, DIGITS);
    const char *rest = value + digits + strspn(value + digits, " ");
    const size_t times = strncmp(rest, "×", strlen("×")) == 0 ? strlen("×") : (*rest == 'x' || *rest == 'X');
    double sides[2] = {(double)strtoull(value, NULL, 10), 0};
    if (digits == 0 || times == 0 || has_digit_groups(rest + times) || !number_parse(rest + times, &sides[1]))
        return fail_form(option, value, error);
    picture_size *size = field;
    TRY(store_counts(option, &sides[0], 1, &size->width, error));
    return store_counts(option, &sides[1], 1, &size->height, error);
}

WRITER(size) {
    const picture_size *size = field;
    text_printf(out, "%" PRIu32 "x%" PRIu32, size->width, size->height);
    return true;
}

READER(axes) {
    double numbers[3] = {1, 1, 1};
    if (part_count(value, ',') > 3)
        return fail_form(option, value, error);
    TRY(parse_parts(value, ',', numbers, error));
    return store_counts(option, numbers, 3, field, error);
}

READER(count_range) {
    double ends[2] = {0};
    if (part_count(value, ':') != 2)
        return fail_form(option, value, error);
    TRY(parse_parts(value, ':', ends, error));
    TRY(store_counts(option, ends, 2, field, error));
    return ends[0] < ends[1] ? WG_OK : fail_input(error, "'%.200s' holds no frame: A:B is A to B-1", value);
}

const value_type value_number = {read_number, write_number, false};
const value_type value_positive = {read_positive, write_number, false};
const value_type value_count = {read_count, write_count, false};
const value_type value_optional_count = {read_optional_count, write_optional_count, false};
const value_type value_seed = {read_seed, write_seed, false};
const value_type value_range = {read_range, write_range, false};
const value_type value_point = {read_point, write_point, false};
const value_type value_size = {read_size, write_size, false};
const value_type value_axes = {read_axes, NULL, false};
const value_type value_count_range = {read_count_range, NULL, false};
