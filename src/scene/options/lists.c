// The kinds of value that can be repeated, as NAME=VALUE. A later value of a name replaces the earlier.
#include "scene/options/lists.h"

#include "core/number.h"
#include "scene/options/numbers.h"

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
    if (list->items)
        memcpy(items, list->items, list->count * sizeof *items);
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

static wg_status replace_pair(pair_list *list, wg_setting pair, pool *pool, wg_error *error) {
    size_t index = 0;
    while (index < list->count && strcmp(list->items[index].name, pair.name) != 0)
        index++;
    return put_pair(list, index, pair, pool, error);
}

READER(pair) {
    wg_setting pair = {0};
    TRY(split_pair(option, value, pool, &pair, error));
    return replace_pair(field, pair, pool, error);
}

// A name alone stands for NAME=1.
READER(macro) {
    if (strchr(value, '=') || !*value)
        return read_pair(option, value, field, pool, error);
    const wg_setting pair = {pool_keep(pool, value), "1"};
    return pair.name ? replace_pair(field, pair, pool, error) : fail_memory(error);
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

const value_type value_param = {read_param, write_param, true};
const value_type value_pair = {read_pair, write_pair, true};
const value_type value_macro = {read_macro, write_pair, true};
const value_type value_any_pair = {read_any_pair, NULL, true};
const value_type value_name = {read_name, NULL, true};
