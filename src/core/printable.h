// Showing text that may have come from a file.
#pragma once

#include "core/text.h"

// Adds the string with nothing in it that a terminal or a window's title would act on. Control characters
// other than tabs and line ends, and bytes that are not UTF-8, are spelt out as in "\x1b".
void text_add_printable(text *out, const char *string);

// Whether that would leave it as it is.
bool is_printable(const char *string);
