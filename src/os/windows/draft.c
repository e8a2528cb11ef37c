// Windows has no nameless files that another program could open, so a draft always has a temporary name.
#include "os/draft.h"

#include "os/draft_name.h"
#include "os/draft_system.h"
#include "os/files.h"
#include "os/path.h"
#include "os/windows/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static HANDLE copy_standard_output(void) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = INVALID_HANDLE_VALUE;
    if (fflush(stdout) != 0)
        return INVALID_HANDLE_VALUE;
    if (DuplicateHandle(self, stream_handle(stdout), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return copy;
    fail_with_last_error();
    return INVALID_HANDLE_VALUE;
}

// Finds out now, and not after all the work, that a file is read-only or open in a spreadsheet.
static bool may_replace(const char *path) {
    HANDLE older = handle_open(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
    return older == INVALID_HANDLE_VALUE ? errno == ENOENT && path_name(path)[0] : CloseHandle(older);
}

// Windows would take a colon, but what follows it would name a hidden stream.
static bool has_allowed_name(draft *file, const char *path) {
    if (!strpbrk(path_name(path), "<>:\"|?*"))
        return true;
    file->refusal = "on Windows, a file's name cannot contain any of < > : \" | ? *";
    errno = EINVAL;
    return false;
}

static HANDLE open_temporary(draft *file) {
    file->temporary = file->target ? draft_name(file->target) : NULL;
    return file->temporary ? handle_open(file->temporary, GENERIC_WRITE, CREATE_NEW) : INVALID_HANDLE_VALUE;
}

static HANDLE open_handle(draft *file, const char *path) {
    if (strcmp(path, "-") == 0)
        return copy_standard_output();
    const file_kind kind = file_inspect(path).kind;
    if (kind == FILE_PIPE || kind == FILE_DEVICE)
        return handle_open(path, GENERIC_WRITE, OPEN_EXISTING);
    errno = EISDIR;
    if (kind == FILE_FOLDER || !has_allowed_name(file, path) || !may_replace(path))
        return INVALID_HANDLE_VALUE;
    file->target = kind == FILE_REGULAR ? path_resolve(path) : _strdup(path);
    return open_temporary(file);
}

bool draft_open(draft *file, const char *path) {
    *file = (draft){0};
    file->stream = stream_from_handle(open_handle(file, path), "wb");
    return file->stream != NULL;
}

bool draft_open_scratch(draft *file) {
    *file = (draft){0};
    file->target = path_in_temporary_folder("scratch");
    file->stream = stream_from_handle(open_temporary(file), "wb");
    return file->stream != NULL;
}

bool draft_ensure_temporary(draft *file) {
    return file->temporary != NULL;
}

bool draft_replace_target(const draft *file) {
    return file_move(file->temporary, file->target, MOVEFILE_REPLACE_EXISTING);
}
