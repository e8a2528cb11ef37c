// What surrounds the process: its variables, its own file, and the folders that it may fill. A function that
// fails sets errno. The caller frees the strings, which are NULL on failure.
#pragma once

#include <stdbool.h>

// NULL if it is not set.
char *environment_get(const char *name);

// For this process, and those that it starts from now on. A NULL value removes the variable.
bool environment_set(const char *name, const char *value);

// The absolute path of the running program.
char *path_own_program(void);

// Where a DejaVu font's file is installed.
char *path_find_font(const char *name);

// Where programs keep this user's caches. It need not exist yet.
char *path_cache_folder(void);

// Makes the folder and any that are missing above it, for this user alone. True if it was there.
bool folder_make(const char *path);

// Makes a new folder among the system's temporary files, for this user alone, and gives its path.
char *folder_make_temporary(void);

// It must be empty.
void folder_remove(const char *path);
