// What can name a kernel: a file, or a built-in simulation, which describes itself in pragmas.
#pragma once

#include "core/embedded.h"

#include <stdbool.h>

// Whether the name ends as that of a kernel's file does.
bool path_is_kernel(const char *path);

// NULL past the last.
const embedded_file *example_at(size_t index);

// NULL if there is none of this name. A file's name always has an extension, and an example's never has.
const embedded_file *example_find(const char *name);

// The name that `typed` was most likely meant to be, or NULL.
const char *example_nearest(const char *typed);
