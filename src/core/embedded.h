// Files that the build puts into the program, by their paths in the source tree: everything under
// shaders/, the text files under assets/, and "shaders/NAME.spv" for each shader that the build compiles.
#pragma once

#include <stddef.h>

typedef struct embedded_file {
    const char *path;
    const char *stem; // the file's name without its folder or extension
    const char *data; // aligned for SPIR-V, and followed by a NUL
    size_t size;
} embedded_file;

// Sorted by path, and ended by an entry whose path is NULL.
extern const embedded_file embedded_files[];

// NULL if there is no such file.
const embedded_file *embedded_find(const char *path);

// The bytes of a TrueType file.
extern const char embedded_font[];
