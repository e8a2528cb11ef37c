// The little markup of titles and labels: x^2, e^{-t}, v_0, T_{max} and \theta.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PHRASE = 640 };

typedef struct letter_style {
    unsigned char size; // in hundredths of an em
    signed char rise;   // of the base line, likewise
} letter_style;

// UTF-8 with a style for each byte.
typedef struct phrase {
    size_t length;
    char bytes[MAX_PHRASE];
    letter_style styles[MAX_PHRASE];
} phrase;

// Text that is no markup stays as it is, as in my_data or a lone ^. What does not fit is left off.
void phrase_read(phrase *phrase, const char *markup);

// The end of the run of one style that starts at `from`.
size_t phrase_run_end(const phrase *phrase, size_t from);

void phrase_drop_start(phrase *phrase, size_t count);

// Keeps the first `count` bytes, less those of a character that this would cut, and adds an ellipsis.
void phrase_shorten(phrase *phrase, size_t count);
