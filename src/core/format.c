#include "core/format.h"

#include "os/locale.h"

#include <stdio.h>

int c_vsnprintf(char *out, size_t size, const char *format, va_list arguments) {
    void *previous = locale_enter_c();
    const int length = vsnprintf(out, size, format, arguments);
    locale_restore(previous);
    return length;
}

int c_snprintf(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = c_vsnprintf(out, size, format, arguments);
    va_end(arguments);
    return length;
}
