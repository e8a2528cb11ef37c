// Reading a file whole, and writing one whole or not at all.
#pragma once

#include "core/text.h"
#include "os/draft.h"

// Adds the file's bytes to `out`. WG_BAD_INPUT if it cannot be read, or is longer than `limit`. Messages
// call it a `kind`, such as "scene file".
wg_status file_read(const char *path, const char *kind, size_t limit, text *out, wg_error *error);

// The same, through text_decode.
wg_status file_read_text(const char *path, const char *kind, size_t limit, text *out, wg_error *error);

// WG_BAD_INPUT for a pipe or a device, which could keep a reader waiting for ever. Call it for a path that
// may have come from another file.
wg_status file_refuse_stream(const char *path, const char *kind, wg_error *error);

// True if the path ends in `extension` (".png"), in any letter case.
bool path_has_extension(const char *path, const char *extension);

// A file that takes its name only once it is complete.
typedef struct output_file {
    draft draft;
    char *path; // as the user gave it
} output_file;

// "-" is standard output. On failure there is nothing to discard.
wg_status output_open(output_file *file, const char *path, wg_error *error);
wg_status output_write(output_file *file, const void *bytes, size_t count, wg_error *error);

// Closes the file and, if all went well, replaces any older one of that name.
wg_status output_commit(output_file *file, wg_error *error);

// Safe on a zeroed or committed file.
void output_discard(output_file *file);

// Commits if `status` is WG_OK and discards if not. Returns the first failure.
wg_status output_finish(output_file *file, wg_status status, wg_error *error);

// Writes a whole file in one call.
wg_status file_write(const char *path, const void *bytes, size_t count, wg_error *error);
