// What this folder's files share: Windows's own API, which takes UTF-16 and has its own error codes.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdbool.h>
#include <stdio.h>

enum { LONGEST_PATH = 32768 };

// Sets errno from Windows's last error, and returns false.
bool fail_with_last_error(void);

// The caller frees what these five return, which is NULL, with errno set, on failure.
wchar_t *wide_from_utf8(const char *string);
char *utf8_from_wide(const wchar_t *string);

// Absolute, and in the form that lifts the limit of 260 characters. That of a pipe or a device, such as NUL,
// starts with DEVICE_PREFIX.
wchar_t *wide_path(const char *path);
#define DEVICE_PREFIX L"\\\\.\\"

// `name` in the folder of the running program.
char *path_beside_program(const char *name);
char *path_in_temporary_folder(const char *name);

// Others may go on reading, writing and renaming the file, as on other systems. Opens folders too.
// INVALID_HANDLE_VALUE, with errno set, on failure.
HANDLE handle_open(const char *path, DWORD access, DWORD creation);

// `mode` is "rb" or "wb". The stream owns the handle, which is closed on failure too. An invalid handle gives
// NULL.
FILE *stream_from_handle(HANDLE handle, const char *mode);

HANDLE stream_handle(FILE *stream);

// Where an open file is, with links followed. The caller frees it.
wchar_t *handle_path(HANDLE handle);

// MoveFileEx. False, with errno set, on failure.
bool file_move(const char *from, const char *to, DWORD flags);
