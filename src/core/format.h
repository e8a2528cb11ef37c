// printf into a string, with a decimal point whatever the locale.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

int c_vsnprintf(char *out, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
int c_snprintf(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
