// Each kind of value that an option can have, read from text and written back exactly.
#include "scene/options/option.h"

#include "core/names.h"
#include "core/number.h"
#include "core/strings.h"
#include "formula/formula.h"
#include "scene/color/names.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(wg_method) == sizeof(unsigned), "enum fields are stored as unsigned");

#define READER(kind)                                                                                         \
    static wg_status read_##kind(UNUSED const option *option, UNUSED const char *value, void *field,         \
                                 UNUSED pool *pool, UNUSED wg_error *error)
#define WRITER(kind)                                                                                         \
    static bool write_##kind(UNUSED const option *option, const void *field, UNUSED size_t index, text *out)
#define UNUSED __attribute__((unused))
#define DIGITS "0123456789"

static wg_status fail_form(const option *option, const char *value, wg_error *error) {
    return fail_input(error, "expected %s, not '%.200s'", option->argument, value);
}

// ---- Numbers, alone and in lists ----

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

static size_t part_count(const char *value, char separator) {
    size_t count = 1;
    for (value += part_length(value, separator); *value; value += 1 + part_length(value + 1, separator))
        count++;
    return count;
}

// `numbers` has room for every part.
static wg_status parse_parts(const char *value, char separator, double *numbers, wg_error *error) {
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

static void add_parts(text *out, const double *numbers, size_t count, const char *separator) {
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

// ---- Words ----

READER(switch) {
    *(bool *)field = true;
    return WG_OK;
}

READER(on_off) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes"};
    size_t index = strcmp(value, "1") == 0;
    if (!index && strcmp(value, "0") != 0)
        TRY(names_find("value", value, words, COUNT_OF(words), &index, error));
    *(bool *)field = index % 2 == 1;
    return WG_OK;
}

WRITER(on_off) {
    text_add(out, *(const bool *)field ? "on" : "off");
    return true;
}

READER(toggle) {
    bool on = false;
    TRY(read_on_off(option, value, &on, pool, error));
    *(toggle *)field = on ? TOGGLE_ON : TOGGLE_OFF;
    return WG_OK;
}

WRITER(toggle) {
    return write_on_off(option, &(bool){*(const toggle *)field == TOGGLE_ON}, index, out);
}

// A shader has no one-byte booleans.
READER(shader_on_off) {
    bool on = false;
    TRY(read_on_off(option, value, &on, pool, error));
    *(uint32_t *)field = on;
    return WG_OK;
}

WRITER(shader_on_off) {
    return write_on_off(option, &(bool){*(const uint32_t *)field != 0}, index, out);
}

READER(choice) {
    const size_t first = option->choices[0][0] == '\0';
    size_t count = 0;
    while (option->choices[first + count])
        count++;
    size_t index = 0;
    TRY(names_find("value", value, option->choices + first, count, &index, error));
    *(unsigned *)field = (unsigned)(first + index);
    return WG_OK;
}

WRITER(choice) {
    text_add(out, option->choices[*(const unsigned *)field]);
    return true;
}

// Setting the same text over and over takes no more memory.
READER(text) {
    const char *held = *(const char **)field;
    const char *kept = held && strcmp(held, value) == 0 ? held : pool_keep(pool, value);
    if (!kept)
        return fail_memory(error);
    *(const char **)field = kept;
    return WG_OK;
}

// Each value adds lines to those before it.
READER(statements) {
    const char *earlier = *(const char **)field;
    text all = {0};
    text_printf(&all, "%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", value);
    const wg_status status =
        all.failed ? fail_memory(error) : read_text(option, all.data, field, pool, error);
    text_free(&all);
    return status;
}

// It must come back unchanged from between the brackets of a scene file's heading.
READER(label) {
    const size_t length = strlen(value);
    bool is_plain = value[0] != ' ' && value[length - 1] != ' ' && !strstr(value, "\u00A0");
    for (size_t k = 0; k < length; k++)
        is_plain &= (unsigned char)value[k] >= ' ' && value[k] != ']' && value[k] != 0x7F;
    if (!is_plain || length > 200)
        return fail_input(error,
                          "a name has at most 200 bytes, with no ']' or control character in it, and no "
                          "space at its ends");
    return read_text(option, value, field, pool, error);
}

WRITER(text) {
    const char *value = *(const char *const *)field;
    if (!value)
        value = option->initial;
    text_add(out, value ? value : "");
    return value != NULL;
}

READER(background) {
    static const char *const words[] = {"dark", "transparent", "RRGGBB"};
    background *chosen = field;
    *chosen = (background){.kind = WG_BACKGROUND_COLOR};
    if (color_from_text(value, &chosen->color))
        return WG_OK;
    size_t index = 0;
    TRY(names_find("background", value, words, COUNT_OF(words), &index, error));
    chosen->kind = index == 0 ? WG_BACKGROUND_DARK : WG_BACKGROUND_TRANSPARENT;
    return index < 2 ? WG_OK : fail_input(error, "RRGGBB stands for six hexadecimal digits, such as ffffff");
}

WRITER(background) {
    const background *chosen = field;
    if (chosen->kind == WG_BACKGROUND_COLOR)
        text_printf(out, "%06" PRIx32, chosen->color);
    else
        text_add(out, chosen->kind == WG_BACKGROUND_DARK ? "dark" : "transparent");
    return true;
}

// ---- NAME=VALUE, repeatable. A later value of a name replaces the earlier. ----

// `pair->value` points into `value`.
static wg_status split_pair(const option *option, const char *value, pool *pool, wg_setting *pair,
                            wg_error *error) {
    const char *start = value + strspn(value, " \t");
    const char *equals = strchr(start, '=');
    if (!equals || equals == start)
        return fail_form(option, value, error);
    size_t length = (size_t)(equals - start);
    while (start[length - 1] == ' ' || start[length - 1] == '\t')
        length--;
    *pair = (wg_setting){pool_keep_start(pool, start, length), equals + 1 + strspn(equals + 1, " \t")};
    if (!pair->name)
        return fail_memory(error);
    return pair->value[0] ? WG_OK : fail_form(option, value, error);
}

// Makes room for the item at `index`, if that is the end of the list.
static wg_status claim(size_t index, size_t *count, size_t limit, wg_error *error) {
    if (index == limit)
        return fail_input(error, "there are more than the limit of %zu", limit);
    *count = MAX(*count, index + 1);
    return WG_OK;
}

// Whether the text has an = that is no part of a comparison.
static bool has_assignment(const char *value) {
    for (const char *sign = strchr(value, '='); sign; sign = strchr(sign + 1, '='))
        if (sign > value && !strchr("<>!=", sign[-1]) && sign[1] != '=')
            return true;
    return false;
}

param *param_find(param_list *params, const char *name) {
    for (param *found = params->items; found < params->items + params->count; found++)
        if (strcmp(found->name, name) == 0)
            return found;
    return NULL;
}

double param_snap(const param *param, double value) {
    if (param->step == 0)
        return value;
    double snapped = param->minimum + param->step * round((value - param->minimum) / param->step);
    if (value <= param->maximum && snapped > param->maximum + 1e-9 * param->step)
        snapped -= param->step;
    // Three steps of 0.1 are 0.3, and ten are a whole number.
    char digits[NUMBER_TEXT_SIZE];
    c_snprintf(digits, sizeof digits, "%.14g", fabs(snapped) < 1e-9 * param->step ? 0 : snapped);
    return isfinite(snapped) ? c_strtod(digits, NULL) : value;
}

READER(param) {
    wg_setting pair = {0};
    TRY(split_pair(option, value, pool, &pair, error));
    if (has_assignment(pair.value))
        return fail_input(
            error, "'%.200s' holds several parameters: give one parameter a line, or one at a time", value);
    double numbers[4] = {0};
    const size_t count = part_count(pair.value, ':');
    if (count != 1 && count != 3 && count != 4)
        return fail_form(option, value, error);
    TRY(parse_parts(pair.value, ':', numbers, error));
    if (count > 1 && numbers[1] >= numbers[2])
        return fail_input(error, "in '%.200s', MIN must be below MAX", value);
    if (count == 4 && !(numbers[3] > 0 && numbers[3] <= (numbers[2] - numbers[1]) * (1 + 1e-9)))
        return fail_input(error, "in '%.200s', STEP must be above 0, and at most MAX - MIN", value);

    param_list *params = field;
    const param *earlier = param_find(params, pair.name);
    const size_t index = earlier ? (size_t)(earlier - params->items) : params->count;
    TRY(claim(index, &params->count, MAX_PARAMS, error));
    if (!earlier || count > 1)
        params->items[index] = (param){pair.name, 0, count > 1, numbers[1], numbers[2], numbers[3]};
    params->items[index].value = numbers[0];
    return WG_OK;
}

WRITER(param) {
    const param_list *params = field;
    if (index >= params->count)
        return false;
    const param *item = &params->items[index];
    text_printf(out, "%s=", item->name);
    add_parts(out, (double[]){item->value, item->minimum, item->maximum, item->step},
              item->step > 0     ? 4
              : item->has_limits ? 3
                                 : 1,
              ":");
    return true;
}

wg_status pair_list_detach(pair_list *list, pool *pool, wg_error *error) {
    wg_setting *items = pool_allocate(pool, MAX_PAIRS * sizeof *items);
    if (!items)
        return fail_memory(error);
    for (size_t k = 0; k < list->count; k++)
        items[k] = list->items[k];
    list->items = items;
    return WG_OK;
}

static wg_status put_pair(pair_list *list, size_t index, wg_setting pair, pool *pool, wg_error *error) {
    const char *value = pair.value ? pool_keep(pool, pair.value) : NULL;
    if (!pair.name || (pair.value && !value))
        return fail_memory(error);
    if (!list->items)
        TRY(pair_list_detach(list, pool, error));
    TRY(claim(index, &list->count, MAX_PAIRS, error));
    list->items[index] = (wg_setting){pair.name, value};
    return WG_OK;
}

READER(pair) {
    pair_list *list = field;
    wg_setting pair = {0};
    TRY(split_pair(option, value, pool, &pair, error));
    size_t index = 0;
    while (index < list->count && strcmp(list->items[index].name, pair.name) != 0)
        index++;
    return put_pair(list, index, pair, pool, error);
}

// Here a name may come several times.
READER(any_pair) {
    pair_list *list = field;
    wg_setting pair = {0};
    TRY(split_pair(option, value, pool, &pair, error));
    return put_pair(list, list->count, pair, pool, error);
}

WRITER(pair) {
    const pair_list *list = field;
    if (index < list->count)
        text_printf(out, "%s=%s", list->items[index].name, list->items[index].value);
    return index < list->count;
}

READER(name) {
    pair_list *list = field;
    return put_pair(list, list->count, (wg_setting){pool_keep(pool, value), NULL}, pool, error);
}

// Those without a writer are in no scene file.
const value_type value_switch = {read_switch, NULL, false};
const value_type value_on_off = {read_on_off, write_on_off, false};
const value_type value_toggle = {read_toggle, write_toggle, false};
const value_type value_shader_on_off = {read_shader_on_off, write_shader_on_off, false};
const value_type value_choice = {read_choice, write_choice, false};
const value_type value_text = {read_text, write_text, false};
const value_type value_statements = {read_statements, write_text, false};
const value_type value_label = {read_label, NULL, false};
const value_type value_number = {read_number, write_number, false};
const value_type value_positive = {read_positive, write_number, false};
const value_type value_count = {read_count, write_count, false};
const value_type value_seed = {read_seed, write_seed, false};
const value_type value_range = {read_range, write_range, false};
const value_type value_point = {read_point, write_point, false};
const value_type value_size = {read_size, write_size, false};
const value_type value_axes = {read_axes, NULL, false};
const value_type value_count_range = {read_count_range, NULL, false};
const value_type value_background = {read_background, write_background, false};
const value_type value_param = {read_param, write_param, true};
const value_type value_pair = {read_pair, write_pair, true};
const value_type value_any_pair = {read_any_pair, NULL, true};
const value_type value_name = {read_name, NULL, true};

// ---- Any option ----

wg_status option_read(const option *option, const char *value, void *holder, pool *pool, wg_error *error) {
    void *field = (char *)holder + option->offset;
    if (option->type != &value_switch && value[0] == '\0')
        return fail_input(error, "the value is empty");
    if ((option->traits & OPTION_AUTO) && names_equal(value, "auto")) {
        memset(field, 0, option->size);
        return WG_OK;
    }
    return option->type->read(option, value, field, pool, error);
}

static bool is_zeroed(const char *field, size_t size) {
    return field[0] == 0 && memcmp(field, field + 1, size - 1) == 0;
}

bool option_write(const option *option, const void *holder, size_t index, text *out) {
    const char *field = (const char *)holder + option->offset;
    if (!option->type->write || (index > 0 && !option->type->is_list))
        return false;
    if ((option->traits & OPTION_AUTO) && is_zeroed(field, option->size)) {
        text_add(out, "auto");
        return true;
    }
    return option->type->write(option, field, index, out);
}

wg_status option_reset(const option *option, void *holder, pool *pool, wg_error *error) {
    memset((char *)holder + option->offset, 0, option->size);
    return option->initial ? option_read(option, option->initial, holder, pool, error) : WG_OK;
}

void option_add_argument(const option *option, text *out) {
    if (option->argument)
        text_add(out, option->argument);
    for (size_t k = 0; !option->argument && option->choices && option->choices[k]; k++)
        text_printf(out, "%s%s", k ? "|" : "", option->choices[k]);
}
