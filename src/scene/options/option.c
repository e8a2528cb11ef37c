#include "scene/options/option.h"

#include "core/names.h"

#include <string.h>

static wg_status read_switch(const option *option, const char *value, void *field, pool *pool,
                             wg_error *error) {
    (void)option, (void)value, (void)pool, (void)error;
    *(bool *)field = true;
    return WG_OK;
}

const value_type value_switch = {read_switch, NULL, false};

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
