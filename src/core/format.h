// printf into a string, with a decimal point whatever the locale.
#pragma once

#include <stdarg.h>
#include <stddef.h>

// To GCC, plain `printf` means the system's dialect, which may be older than C99.
#ifdef __clang__
#define PRINTF_DIALECT printf
#else
#define PRINTF_DIALECT gnu_printf
#endif
#define PRINTF_LIKE(format_index) __attribute__((format(PRINTF_DIALECT, format_index, (format_index) + 1)))

int c_vsnprintf(char *out, size_t size, const char *format, va_list arguments)
    __attribute__((format(PRINTF_DIALECT, 3, 0)));
int c_snprintf(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
