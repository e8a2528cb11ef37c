// Large buffers that can go into a pipe without being copied. Copying in as well as out would halve the
// speed of a pipe, and a stream of raw frames needs gigabytes a second.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct pages {
    void *bytes;
    size_t size;
    bool lent; // a pipe may still refer to them
} pages;

// False if memory runs out.
bool pages_create(pages *buffer, size_t size);

// Safe on a zeroed buffer.
void pages_destroy(pages *buffer);

// Writes the first `count` bytes to a pipe or any other file. False, with errno set, on failure. Call
// pages_reclaim before changing the buffer again.
bool pages_send(pages *buffer, size_t count, FILE *stream);

// Makes the buffer safe to change. Its contents may be lost.
void pages_reclaim(pages *buffer);
