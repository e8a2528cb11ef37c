// Windows hands a program one line, which its C library takes apart again.
#pragma once

#include <stddef.h>

// The line that gives back exactly these arguments, the last of which is NULL. The caller frees it. NULL,
// with errno set, on failure.
wchar_t *command_line_join(char *const *arguments);
