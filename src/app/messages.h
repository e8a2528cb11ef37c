// The library's errors and notes, as the program shows them. The library names a setting in words, since its
// callers have no command line; here each such phrase gains the flag to type.
#pragma once

#include "core/text.h"

#include <stdio.h>

// Adds the message to `out`: "raise the time limit" becomes "raise the time limit (--timeout SECONDS)".
void message_add_flags(const char *message, text *out);

// Prints that to standard error, after the program's name.
void message_print(const char *message);

// Like fprintf, for text that a file may have given: its control characters are spelt out.
void print_harmlessly(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
