#include "os/files.h"

#include "os/path.h"
#include "os/windows/system.h"

#include <errno.h>
#include <stdlib.h>
#include <wchar.h>

static file_info describe(HANDLE handle) {
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR)
        return (file_info){.kind = type == FILE_TYPE_PIPE ? FILE_PIPE : FILE_DEVICE};
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(handle, &found) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times))
        return (file_info){0};
    return (file_info){.kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
                       .volume = found.dwVolumeSerialNumber,
                       .number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                       .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                       .written = (uint64_t)times.LastWriteTime.QuadPart,
                       .changed = (uint64_t)times.ChangeTime.QuadPart};
}

// Pipes and devices are known by their names, since opening a pipe would connect to it.
static file_kind kind_by_name(const char *path) {
    wchar_t *wide = wide_path(path);
    file_kind kind = FILE_MISSING;
    if (wide && wcsncmp(wide, DEVICE_PREFIX, 4) == 0 && !(wide[4] && wide[5] == L':'))
        kind = _wcsnicmp(wide + 4, L"pipe\\", 5) == 0 ? FILE_PIPE : FILE_DEVICE;
    free(wide);
    return kind;
}

file_info file_inspect(const char *path) {
    const file_kind kind = kind_by_name(path);
    HANDLE handle = kind ? INVALID_HANDLE_VALUE : handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE)
        return (file_info){.kind = kind};
    const file_info found = describe(handle);
    CloseHandle(handle);
    return found;
}

file_info stream_inspect(FILE *stream) {
    return describe(stream_handle(stream));
}

FILE *file_open_to_read(const char *path) {
    if (file_inspect(path).kind != FILE_FOLDER)
        return stream_from_handle(handle_open(path, GENERIC_READ, OPEN_EXISTING), "rb");
    errno = EISDIR;
    return NULL;
}

bool file_is_readable(const char *path) {
    HANDLE handle = handle_open(path, GENERIC_READ, OPEN_EXISTING);
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

// A virus scanner or the search indexer may hold a new file for a moment.
bool file_move(const char *from, const char *to, DWORD flags) {
    enum { TRIES = 20, PAUSE_MS = 50 };
    wchar_t *source = wide_path(from);
    wchar_t *target = wide_path(to);
    bool moved = false;
    for (int tries = 0; source && target && tries < TRIES; tries++) {
        moved = MoveFileExW(source, target, flags) || fail_with_last_error();
        if (moved || errno != EACCES)
            break;
        Sleep(PAUSE_MS);
    }
    free(source);
    free(target);
    return moved;
}

bool file_rename_if_free(const char *from, const char *to) {
    return file_move(from, to, 0);
}

void file_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    if (wide)
        DeleteFileW(wide);
    free(wide);
}

static HANDLE find_first(const char *folder, WIN32_FIND_DATAW *entry) {
    char *pattern = NULL;
    if (asprintf(&pattern, "%s%s*", folder, path_name(folder)[0] ? "/" : "") < 0)
        return INVALID_HANDLE_VALUE;
    wchar_t *wide = wide_path(pattern);
    HANDLE search = wide ? FindFirstFileW(wide, entry) : INVALID_HANDLE_VALUE;
    if (wide && search == INVALID_HANDLE_VALUE)
        fail_with_last_error();
    free(wide);
    free(pattern);
    return search;
}

bool folder_visit(const char *path, void (*visit)(void *user, const char *name), void *user) {
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(path, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    do {
        char *name = utf8_from_wide(entry.cFileName);
        if (name)
            visit(user, name);
        free(name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}
