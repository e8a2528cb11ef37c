// Whether a person is reading a stream, and in how wide a window.
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool stream_is_terminal(FILE *stream);

// 0 if that is not known.
int terminal_columns(FILE *stream);
