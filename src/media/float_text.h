// Floats as text, many times faster than printf, whatever the locale.
#pragma once

#include <stddef.h>

enum { FLOAT_TEXT_MAX = 15 }; // as in -1.23456789e-30

// Writes a short decimal, of at most nine digits, that reads back as exactly `value`. Adds no NUL, and
// returns the end.
char *float_text(float value, char *out);

// Three of them, each followed by `separator` but the last, which ends the line.
char *float_text_triple(const float values[3], char separator, char *out);
