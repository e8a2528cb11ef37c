// A file that takes its name only once it is complete. Until then it has no name at all where the file system
// allows, so even a killed process leaves nothing behind. A function that fails sets errno.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct draft {
    FILE *stream;
    char *target;        // with links followed; NULL where the bytes go straight to their place
    char *temporary;     // the name it has meanwhile, if any
    const char *refusal; // why it could not be opened, where errno has no word for that
} draft;

// Pipes, devices and open descriptors, such as /dev/stdout or "-", are written to and never replaced.
// Discard it even after a failure.
bool draft_open(draft *file, const char *path);

// One in the system's temporary folder, never to be published. Discard it even after a failure.
bool draft_open_scratch(draft *file);

// Closes the stream, and replaces any older file. Discard it afterwards.
bool draft_publish(draft *file);

// Safe on a zeroed draft.
void draft_discard(draft *file);
