// Numbers that are joined by a separator, as in "0:2pi". Each may be a constant formula.
#pragma once

#include "scene/options/value.h"

size_t part_count(const char *value, char separator);

// `numbers` has room for every part.
wg_status parse_parts(const char *value, char separator, double *numbers, wg_error *error);

void add_parts(text *out, const double *numbers, size_t count, const char *separator);
