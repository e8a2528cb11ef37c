// For writing the kinds of value. Each is read from text and written back exactly, but for those that are in
// no scene file, which have no writer.
#pragma once

#include "scene/options/option.h"

#define READER(kind)                                                                                         \
    static wg_status read_##kind(UNUSED const option *option, UNUSED const char *value, void *field,         \
                                 UNUSED pool *pool, UNUSED wg_error *error)
#define WRITER(kind)                                                                                         \
    static bool write_##kind(UNUSED const option *option, const void *field, UNUSED size_t index, text *out)
#define UNUSED __attribute__((unused))

static inline wg_status fail_form(const option *option, const char *value, wg_error *error) {
    return fail_input(error, "expected %s, not '%.200s'", option->argument, value);
}
