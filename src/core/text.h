// A string that grows. Start from {0}. Running out of memory is remembered, so check once at the end.
#pragma once

#include "core/error.h"

#include <stdarg.h>

typedef struct text {
    char *data; // ends in a NUL, once anything was added
    size_t length;
    size_t capacity;
    bool failed;
} text;

void text_add_bytes(text *out, const void *bytes, size_t count);
void text_add(text *out, const char *string);
void text_printf(text *out, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(text *out, const char *format, va_list arguments)
    __attribute__((format(PRINTF_DIALECT, 2, 0)));
void text_add_utf8(text *out, uint32_t code_point);

// Never NULL.
const char *text_string(const text *source);

// An error if any addition failed.
wg_status text_check(const text *source, wg_error *error);

// Leaves the text empty and usable.
void text_free(text *source);

// Adds a text file's bytes as UTF-8 with "\n" line ends, from UTF-8 or UTF-16 (with or without a
// byte-order mark) or Latin-1. WG_BAD_INPUT if they hold a NUL character, as no text file does.
wg_status text_decode(text *out, const void *bytes, size_t count, wg_error *error);
