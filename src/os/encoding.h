// Turning encoded text into code points.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct decoder decoder;

// `encoding` is "UTF-8", "UTF-16LE" or "UTF-16BE". NULL, with errno set, on failure.
decoder *decoder_open(const char *encoding);
void decoder_close(decoder *decoder);

// Advances `*next` toward `end`, and returns how many code points it wrote. It stops before bytes that are
// not valid, so a result of 0 means that they come first.
size_t decoder_read(decoder *decoder, const char **next, const char *end, uint32_t *out, size_t capacity);
